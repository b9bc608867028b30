// The single file and the embed in the other two engines. build.sh names the browsers.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withFirefox } from "./firefox.js";
import { article, test } from "./hosts.js";
import { expect, fileURL, fixture, root, scratch } from "./support.js";
import { withWebKit } from "./webkit.js";

/** Runs in the page: the text of all that is laid out, through every shadow root. */
function visibleText() {
  const textOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node instanceof Element && getComputedStyle(node).display === "none") return "";
    const children = node.assignedNodes?.() ?? (node.shadowRoot ?? node).childNodes;
    return [...children].map(textOf).join("");
  };
  return textOf(document.body);
}

const shows = (page, text) => expect.poll(() => page.evaluate(visibleText)).toContain(text);

/** Copies the single file away from its neighbours, opens it, and uses it. */
async function useSingleFile(page) {
  const file = join(scratch(), "catscan.html");
  copyFileSync(join(root, "dist/catscan.html"), file);
  await page.goto(pathToFileURL(file).href);
  await shows(page, "After memmove");
  await shows(page, "-[TestObject whoami]");

  await page.evaluate(() => dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", composed: true })));
  await shows(page, "Step 4 of 4");

  const input = () => document.querySelector("catscan-app").shadowRoot.querySelector("input#files");
  await page.upload(input, fixture("whoami/armv7/swapped"));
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

  test("runs the embed from another origin and from file://", ({ serve }) =>
    withFirefox((page) => useEmbed(page, serve)));
});

test.describe("WebKit", () => {
  test.skip(!process.env.CATSCAN_WEBKIT && !process.env.CI, "needs CATSCAN_WEBKIT");

  test("runs the single file", () => withWebKit(useSingleFile));
  test("runs the embed from another origin and from file://", ({ serve }) =>
    withWebKit((page) => useEmbed(page, serve)));
});
