import { execFileSync } from "node:child_process";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchOptions } from "./playwright.config.js";
import {
  analysed,
  button,
  chosen,
  diagram,
  drag,
  drop,
  expect,
  exported,
  fixture,
  heading,
  link,
  needsToolchain,
  pick,
  scratch,
  search,
  settled,
  test,
  visit,
} from "./support.js";

const file = (name, buffer) => ({ name, buffer, mimeType: "application/octet-stream" });
const memory = (page) => page.locator("catscan-app").evaluate((app) => app.memory());

/** The worker starts with more memory than it needs, so this finds the last byte that Go has written. */
const memoryTouched = (page) =>
  page.workers()[0].evaluate(() => 4 * new Uint32Array(self.wasmMemory.buffer).findLastIndex(Boolean));

/** Makes this worker's next read of a file last for ever. */
const stall = (page) =>
  page
    .workers()
    .at(-1)
    .evaluate(() => {
      FileReaderSync.prototype.readAsArrayBuffer = () => {
        for (;;);
      };
    });

async function shopStillAnswers(page) {
  await expect(heading(page)).toHaveText("UIView");
  await page.getByRole("option", { name: /^Cart/ }).click();
  await expect(heading(page)).toHaveText("Cart");
}

test("cancelling leaves the last result, and it still answers", async ({ page }) => {
  await visit(page);
  await drop(page, fixture("shop/Shop.app"));
  await stall(page);
  await drag(page, [fixture("whoami/arm64/merged")]);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Cancel").click();
  await shopStillAnswers(page);
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("a second drop during the first shows only the second", async ({ page }) => {
  await visit(page);
  await stall(page);
  await drag(page, [fixture("whoami/arm64/swapped")]);
  await expect(page.getByRole("progressbar")).toBeVisible();
  await drop(page, fixture("shop/Shop.app"));
  await expect(button(page, "Shop.app")).toBeVisible();
  await shopStillAnswers(page);
  await expect(page.getByRole("alert")).toBeEmpty();
});

test("a worker that runs out of memory is reported and restarted", async ({ playwright }) => {
  needsToolchain();
  // A compressed zip inside a zip is inflated whole, and this one needs more than the browser is allowed.
  const cwd = scratch();
  writeFileSync(join(cwd, "zeros"), "");
  truncateSync(join(cwd, "zeros"), 100 << 20);
  execFileSync("sh", ["-c", "zip -qm0 inner.ipa zeros && zip -qm1 -n none outer.zip inner.ipa"], { cwd });

  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: ["--js-flags=--wasm-max-mem-pages=1024"],
  });
  const page = await browser.newPage();
  await visit(page);
  await drop(page, fixture("shop/Shop.app"));
  await drag(page, [join(cwd, "outer.zip")]);
  await expect(page.getByRole("alert")).toContainText(/lack of memory.*catscan scan/s);
  await shopStillAnswers(page);
  await browser.close();
});

test("memory stops growing over fifty files", async ({ page }) => {
  const methods = [...Array(20).keys()].map((i) => `- (void)method${i} {}`).join("\n");
  const classes = [...Array(1000).keys()].map(
    (i) => `@interface C${i} : NSObject @end @implementation C${i} ${methods} @end`,
  );
  const program = link("Many", classes.join("\n"));
  await visit(page);
  const sizes = [];
  for (let i = 0; i < 50; i++) {
    await drop(page, program);
    if (i === 4 || i === 49) sizes.push(await memoryTouched(page));
  }
  // The heap grows in steps of 4 MiB, and fragmentation may take one more.
  expect(sizes[1] - sizes[0]).toBeLessThanOrEqual(4 << 20);
});

test("seeded corruptions end in a result or a message, and never kill the worker", async ({ page }) => {
  const count = Number(process.env.CATSCAN_CORRUPTIONS ?? 24);
  test.setTimeout(60_000 + count * 2000);
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  const originals = ["whoami/arm64/unmerged", "whoami/armv7/merged", "shop/Shop.app/Shop", "shop/libAds.a"];
  await visit(page);
  const [worker] = page.workers();

  for (let i = 0; i < count; i++) {
    let bytes = readFileSync(fixture(originals[i % originals.length]));
    // Most of a small binary is padding, where damage would change nothing.
    const used = [...bytes.keys()].filter((at) => bytes[at] !== 0);
    if (i % 5 === 0) bytes = bytes.subarray(0, used[below(used.length)]);
    else for (let n = 1 + below(12); n > 0; n--) bytes[used[below(used.length)]] = below(256);

    await pick(page, file(`damaged-${i}`, bytes));
    await expect(page.getByText(`damaged-${i}`).first()).toBeVisible();
    await settled(page);
    await expect(page.getByRole("alert")).not.toContainText("did not work");
  }
  expect(page.workers()).toEqual([worker]);
  expect(await memory(page)).toBeLessThan(128 << 20);
});

test("hostile names stay text", async ({ page }) => {
  const hostile = readFileSync(fixture("whoami/arm64/unmerged"), "latin1")
    .replaceAll("TestObject", "<img id=x>")
    .replaceAll("whoami", '"><\x1b\xff&');
  await visit(page);
  await analysed(page, () => pick(page, file("<img id=x>#&.bin", Buffer.from(hostile, "latin1"))));

  const method = '-[<img id=x> "><\\x1b\\xff&]';
  await expect(heading(page)).toHaveText("<img id=x>");
  await expect(chosen(page)).toContainText(method);
  await expect(diagram(page).locator("[data-marked]")).toHaveCount(3);
  await search(page).fill("img");
  await page
    .getByRole("option", { name: /^<img id=x>/ })
    .first()
    .click();
  await expect(page.locator("img")).toHaveCount(0);

  const svg = (await exported(page, "Diagram as SVG")).toString();
  const parsed = await page.evaluate((svg) => {
    const image = new DOMParser().parseFromString(svg, "image/svg+xml");
    return { foreign: image.querySelectorAll("parsererror, img").length, text: image.documentElement.textContent };
  }, svg);
  expect(parsed.foreign).toBe(0);
  expect(parsed.text).toContain("<img id=x>");
});

test("a fragment that makes no sense gets a message, and the page still works", async ({ page }) => {
  await visit(page, "#class=TestObject&runtime=9&step=1e99&categories=7.x.-1&records=%3Cb%3E&process=%FF&arch=vax");
  await expect(page.getByRole("alert")).toContainText("vax");
  await expect(heading(page)).toHaveText("TestObject");

  await page.evaluate(() => location.assign("#class=TestObject&runtime=9&step=1e99&categories=7.x.-1"));
  await button(page, "Start over").click();
  await expect(heading(page)).toHaveText("TestObject");
  await drop(page, fixture("shop/Shop.app"));
  await shopStillAnswers(page);
});
