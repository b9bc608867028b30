// The single file and the embed in the other two engines. build.sh names the browsers.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { press, shows, visibleText } from "./driver-support.js";
import { withFirefox } from "./firefox.js";
import { article, test } from "./hosts.js";
import { expect, fileURL, fixture, patch, rebuild, root, scratch } from "./support.js";
import { withWebKit } from "./webkit.js";

const fileInput = () => document.querySelector("catscan-app").shadowRoot.querySelector("input#files");

/** Runs in the page: keeps the files that it hands to the browser's downloads, which neither driver can reach. */
function keepDownloads() {
  const blobs = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  window.saved = {};
  HTMLAnchorElement.prototype.click = async function () {
    window.saved[this.download] = await blobs.get(this.href).text();
  };
}

async function exportAs(page, item, name) {
  await press(page, /^Export$/);
  await press(page, item);
  const read = () => page.evaluate((name) => window.saved[name] ?? "", name);
  await expect.poll(read).not.toBe("");
  return read();
}

/** Opens a file, steps, reorders and exports. Then the file is rebuilt under the page. */
async function followMainPath(page) {
  const program = join(scratch(), "App");
  copyFileSync(fixture("whoami/armv7/swapped"), program);
  await page.goto(fileURL("dist/index.html"));
  await shows(page, "After memmove");
  await page.evaluate(keepDownloads);
  await page.upload(fileInput, program);
  await shows(page, "armv7 · 1 image");

  await press(page, /^Next step$/);
  await shows(page, "Step 4 of 4");
  await press(page, /^Previous step$/);
  await shows(page, "Step 3 of 4");

  await press(page, /^Try another link order$/);
  await press(page, /^Move V2 later$/);
  await shows(page, "-[TestObject whoami]: category V2, instead of category V1");

  expect(await exportAs(page, /^Diagram as SVG$/, "TestObject.svg")).toMatch(/<svg.*What if.*memmove/s);
  expect(await exportAs(page, /^Diagram as PNG$/, "TestObject.png")).toMatch(/^.PNG/);
  expect(await exportAs(page, /^Findings as Markdown$/, "App-findings.md")).toMatch(/whoami.*V1.*V2/s);
  expect(JSON.parse(await exportAs(page, /^Findings as JSON$/, "App-findings.json")).processes[0].arch).toBe("armv7");

  rebuild(program);
  await press(page, /^Load order$/);
  await press(page, /^dyld2$/);
  await shows(page, "App has changed; open it again");
  await shows(page, "-[TestObject whoami]");
}

/** Copies the single file away from its neighbours, opens it, and uses it. */
async function useSingleFile(page) {
  const file = join(scratch(), "catscan.html");
  copyFileSync(join(root, "dist/catscan.html"), file);
  await page.goto(pathToFileURL(file).href);
  await shows(page, "After memmove");
  await shows(page, "-[TestObject whoami]");

  await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", composed: true })));
  await shows(page, "Step 4 of 4");

  await page.upload(fileInput, fixture("whoami/armv7/swapped"));
  await shows(page, "armv7 · 1 image");

  for (const [screen, text] of Object.entries({ lessons: "Lesson 1", playground: "[2] Animal" })) {
    await page.evaluate((screen) => void location.assign(`#screen=${screen}`), screen);
    await shows(page, text);
  }
}

async function useEmbed(page, serve) {
  copyFileSync(fixture("whoami/arm64/unmerged"), join(scratch(), "App"));
  article(`
    <script src="${await serve(join(root, "dist"))}embed.js"></script>
    <catscan-view src="App" class-name="TestObject">Waiting</catscan-view>`);
  await page.goto(await serve(scratch()));
  await shows(page, "After memmove");
  await expect.poll(() => page.evaluate(visibleText)).not.toContain("Waiting");
  expect(await page.evaluate(() => document.querySelector("catscan-view").offsetHeight)).toBeGreaterThan(500);

  const scene = readFileSync(fixture("scenes/version1.json"));
  await page.goto(
    article(`
      <script src="${fileURL("dist/embed.js")}"></script>
      <catscan-view class-name="Dog" style="height: 200px"><script type="application/json">${scene}</script></catscan-view>
      <catscan-view lesson="3"></catscan-view>`),
  );
  await shows(page, "bark");
  await shows(page, "Lesson 3");
}

test.describe("Firefox", () => {
  test.skip(!process.env.CATSCAN_FIREFOX && !process.env.CI, "needs CATSCAN_FIREFOX");

  test("runs the single file offline, with no request", () =>
    withFirefox(
      async (page) => {
        await useSingleFile(page);
        expect(await page.evaluate(() => navigator.onLine)).toBe(false);
        expect(page.requests.filter((url) => !url.endsWith("/catscan.html"))).toEqual([]);
      },
      { offline: true },
    ));

  test("opens, steps, reorders and exports", () => withFirefox(followMainPath));
  test("notices a change that keeps a file's size and its start", () =>
    withFirefox(async (page) => {
      const program = join(scratch(), "App");
      copyFileSync(fixture("whoami/armv7/swapped"), program);
      await page.goto(fileURL("dist/index.html"));
      await shows(page, "After memmove");
      await page.upload(fileInput, program);
      await shows(page, "armv7 · 1 image");

      patch(program, "whoami", "whoisi");
      await press(page, /^Load order$/);
      await press(page, /^dyld2$/);
      await shows(page, "App has changed; open it again");
      await shows(page, "-[TestObject whoami]");
    }));
  test("runs the embed from another origin and from file://", ({ serve }) =>
    withFirefox((page) => useEmbed(page, serve)));
});

test.describe("WebKit", () => {
  test.skip(!process.env.CATSCAN_WEBKIT && !process.env.CI, "needs CATSCAN_WEBKIT");

  test("runs the single file", () => withWebKit(useSingleFile));
  test("opens, steps, reorders and exports", () => withWebKit(followMainPath));
  test("runs the embed from another origin and from file://", ({ serve }) =>
    withWebKit((page) => useEmbed(page, serve)));
});
