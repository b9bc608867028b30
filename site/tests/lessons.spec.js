import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { article, at, clickThrough, course, faults, lesson } from "./lessons-support.js";
import { button, catscan, expect, heading, root, scratch, test, visit } from "./support.js";

const catalogue = (language, topic) => JSON.parse(readFileSync(join(root, `core/text/${language}/${topic}.json`)));

/** The part of an SVG's height that has something drawn in it. */
const heightUsed = (svg) =>
  svg.querySelector(":scope > g").getBoundingClientRect().height / svg.getBoundingClientRect().height;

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
        await clickThrough(page, async (name) => {
          expect.soft(await article(page).evaluate(faults), name).toEqual([]);
          expect.soft(await article(page).locator(".figure > svg").evaluate(heightUsed), name).toBeGreaterThan(0.5);
        });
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
      expect(asked.size).toBe(11);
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
  await lesson(page, "&lesson=12&step=2");
  await expect(page.getByRole("alert")).toContainText("There is no lesson 12");
  await at(page, course[0]);
});

test("a link to a step that does not exist opens that lesson", async ({ page }) => {
  await lesson(page, "&lesson=6&step=99");
  await expect(page.getByRole("alert")).toContainText("Lesson 6 has no step 99");
  await at(page, "lesson-6-step-1");
  await button(page, "Next").click();
  await expect(page.getByRole("alert")).toHaveText("");
});

test("on a slide Space goes on whatever was clicked, and a letter picks a choice", async ({ page }) => {
  await lesson(page, "&lesson=4&step=2&present=1");
  for (const click of [button(page, "Back"), button(page, "Step 1"), article(page).locator(".figure")]) {
    await button(page, "Step 2").click();
    await at(page, "lesson-4-step-2");
    await click.click();
    const from = Number(await page.locator("catscan-app").evaluate((app) => app.state.step));
    await page.keyboard.press("Space");
    await at(page, `lesson-4-step-${from + 1}`);
  }
  await page.keyboard.press("Space");
  await at(page, "lesson-4-step-4");
  await page.keyboard.press("d"); // there are only three choices
  await page.keyboard.press("c");
  await at(page, "lesson-4-step-5");
  await expect(article(page).locator(".yours")).toContainText("V2");
});
