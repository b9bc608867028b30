import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { withFirefox } from "./firefox.js";
import { button, catscan, expect, fileURL, heading, root, scratch, test, visit } from "./support.js";
import { withWebKit } from "./webkit.js";

const stepCounts = [5, 5, 7, 5, 5, 4, 6, 6, 6, 6];
const course = stepCounts.flatMap((count, i) =>
  Array.from({ length: count }, (_, j) => `lesson-${i + 1}-step-${j + 1}`),
);
const catalogue = (language, topic) => JSON.parse(readFileSync(join(root, `core/text/${language}/${topic}.json`)));

const article = (page) => page.locator("catscan-lesson article");
const at = (page, name) => page.locator(`catscan-lesson article[data-step="${name}"]`).waitFor();
const lesson = (page, fragment = "") => visit(page, `#screen=lessons${fragment}`, fileURL("dist/catscan.html"));

/** Presses PageDown through the whole course. */
async function clickThrough(page, look) {
  for (const name of course) {
    await at(page, name);
    await article(page).evaluate((element) => {
      for (const animation of element.getAnimations({ subtree: true })) animation.finish();
    });
    await look(name);
    await page.keyboard.press("PageDown");
  }
}

/** Lists what is out of place on a slide, by the boxes that the browser gives each run of text. */
function faults(slide) {
  const found = [];
  const inside = (a, b) =>
    a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const runs = [];
  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (!data.trim() || parent.closest("title, desc, style, .unseen")) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const scale = parent.getScreenCTM?.().a ?? 1;
    const size = Number.parseFloat(getComputedStyle(parent).fontSize) * scale;
    const least = parent.closest(".words") && !parent.closest(".basis") ? 18 : 11.5;
    if (size < least) found.push(`${size}px: ${data}`);
    if (/\w…\w/.test(data)) found.push(`shortened: ${data}`);
    for (const box of range.getClientRects()) {
      // A CJK font's box is taller than its line, so keep to the em square.
      const ink = new DOMRect(box.x, box.y + (box.height - size) / 2, box.width, size);
      if (!inside(ink, parent.closest("svg, .words, .top, .stepper").getBoundingClientRect()))
        found.push(`clipped: ${data}`);
      if (!inside(ink, new DOMRect(0, 0, innerWidth, innerHeight))) found.push(`off screen: ${data}`);
      for (const other of runs) {
        const across = Math.min(ink.right, other.ink.right) - Math.max(ink.left, other.ink.left);
        const down = Math.min(ink.bottom, other.ink.bottom) - Math.max(ink.top, other.ink.top);
        if (across > 1 && down > 1) found.push(`overlap: ${data} and ${other.data}`);
      }
      runs.push({ ink, data });
    }
  }
  for (const element of [document.documentElement, slide.getRootNode().host, slide.querySelector(".words")]) {
    if (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1)
      found.push(`${element.localName} scrolls`);
  }
  return found;
}

for (const [language, locale, colorScheme] of [
  ["en", "en-US", "light"],
  ["zh", "zh-CN", "dark"],
]) {
  test.describe(`in ${language}, ${colorScheme}`, () => {
    test.use({ locale, colorScheme });

    for (const viewport of [
      { width: 1024, height: 768 },
      { width: 1280, height: 720 },
    ]) {
      test(`every slide fits ${viewport.width}x${viewport.height}, in large type`, async ({ page }) => {
        await page.setViewportSize(viewport);
        await lesson(page, "&present=1");
        await clickThrough(page, async (name) => expect.soft(await article(page).evaluate(faults), name).toEqual([]));
      });
    }

    test("every step passes axe, and none gives a verdict before its reveal", async ({ page }) => {
      test.slow();
      const { runs, shadowed } = catalogue(language, "diagram");
      const verdict = new RegExp(["data-verdict", "line-through", 'class="button answer', runs, shadowed].join("|"));
      const { predict, answer } = catalogue(language, "course");
      await lesson(page);
      const asked = new Set();
      let asking = false;
      for (const name of course) {
        await at(page, name);
        const [number, markup] = [name.split("-")[1], await article(page).innerHTML()];
        expect(markup.includes(answer), name).toBe(asking);
        const revealed = asked.has(number);
        asking = markup.includes(predict);
        if (asking) asked.add(number);
        if (asking || !revealed) expect(markup, name).not.toMatch(verdict);
        expect(markup, name).toContain("@implementation");
        const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
        expect(
          violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`)),
          name,
        ).toEqual([]);
        await page.keyboard.press("ArrowRight");
      }
      expect(asked.size).toBe(10);
    });
  });
}

test("the measure of a slide notices one that does not fit", async ({ page }) => {
  await lesson(page, "&lesson=4&step=3&present=1");
  await article(page)
    .locator(".words")
    .evaluate((words) => words.style.setProperty("font-size", "70px"));
  await article(page)
    .locator("svg text")
    .first()
    .evaluate((text) => text.setAttribute("y", "48"));
  expect(String(await article(page).evaluate(faults))).toMatch(/overlap: .*off screen: .*scrolls/);
});

for (const [name, withBrowser] of [
  ["FIREFOX", withFirefox],
  ["WEBKIT", withWebKit],
]) {
  test(`a clicker runs through the course in ${name.toLowerCase()}, and every slide fits`, async () => {
    test.skip(!process.env[`CATSCAN_${name}`] && !process.env.CI, `needs CATSCAN_${name}`);
    const slide = `["catscan-app", "catscan-course", "catscan-lesson"]
      .reduce((root, tag) => root?.querySelector(tag)?.shadowRoot, document)?.querySelector("article")`;
    await withBrowser(async (page) => {
      const evaluate = (expression) => page.evaluate(new Function(`return ${expression}`));
      await page.goto(`${fileURL("dist/catscan.html")}#screen=lessons&present=1`);
      for (const step of course) {
        await expect.poll(() => evaluate(`${slide}?.dataset.step`), { intervals: [20] }).toBe(step);
        await evaluate(`${slide}.getAnimations({ subtree: true }).forEach((animation) => animation.finish())`);
        // These windows have sizes of their own, which decide how large the type is.
        const found = await evaluate(`(${faults})(${slide})`);
        expect
          .soft(
            found.filter((fault) => !/^[\d.]+px/.test(fault)),
            step,
          )
          .toEqual([]);
        await evaluate(`document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }))`);
      }
    });
  });
}

test("a prediction is taken, and marked against the answer", async ({ page }) => {
  await visit(page);
  await button(page, "Lessons").click();
  await button(page, /Who answers/).click();
  await at(page, "lesson-4-step-1");
  await button(page, "Next").click();
  await button(page, "B V1").click();
  await expect(article(page).locator(".answer")).toContainText("V2");
  await expect(article(page).locator(".yours")).toContainText("V1");
  await expect(article(page).locator("[data-verdict=runs]")).toHaveCount(1);
  await button(page, "Next").click();
  await button(page, "B V1").click();
  await expect(article(page)).toContainText("You had it.");

  await expect(page).toHaveURL(/#screen=lessons&lesson=4&step=5$/);
  await page.reload();
  await at(page, "lesson-4-step-5");
  await page.goBack();
  await at(page, "lesson-1-step-1");
});

test("a clicker's quick presses all count, in both directions, and Escape ends the presentation", async ({ page }) => {
  await lesson(page);
  await button(page, "Present").click();
  await expect(page.locator("header")).toHaveCount(0);
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  await page.keyboard.press("Space");
  await at(page, course[1]);
  await page.keyboard.press("PageUp");
  for (const [key, end] of [
    ["PageDown", course.at(-1)],
    ["PageUp", course[0]],
  ]) {
    for (const _ of course.slice(1)) await page.keyboard.press(key);
    await at(page, end);
  }
  await page.keyboard.press("Escape");
  await expect(page.locator("header")).toBeVisible();
  await expect.poll(() => page.evaluate(() => document.fullscreenElement)).toBeNull();
});

test("a figure is saved as the command line draws it, and as a PNG of twice its size", async ({ page }) => {
  await lesson(page, "&lesson=7&step=5");
  const saved = async (name) => {
    const download = page.waitForEvent("download");
    await button(page, name).click();
    expect((await download).suggestedFilename()).toMatch(/^lesson-7-step-5\./);
    return readFileSync(await (await download).path());
  };
  const [svg, png] = [String(await saved("Save SVG")), await saved("Save PNG")];
  expect(svg).toBe(catscan("draw", "--lesson", "7", "--step", "5", "--theme", "light"));
  const [, width, height] = svg.match(/width="(\d+)" height="(\d+)"/);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([2 * width, 2 * height]);

  const file = join(scratch(), "automatic.svg");
  writeFileSync(file, catscan("draw", "--lesson", "7", "--step", "5"));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(`file://${file}`);
  await expect(page.locator("rect").first()).toHaveCSS("fill", "rgb(13, 17, 23)");
});

test("lesson 9 leads to the class that grows an array in every runtime, and Back returns", async ({ page }) => {
  await lesson(page, "&lesson=9&step=6");
  await button(page, "Open this example").click();
  await expect(heading(page)).toHaveText("Crowded");
  await page.goBack();
  await at(page, "lesson-9-step-6");
});

test("a link to a lesson that does not exist says so, and shows the first", async ({ page }) => {
  await lesson(page, "&lesson=11");
  await expect(page.getByRole("alert")).toContainText("There is no lesson 11");
  await at(page, course[0]);
});
