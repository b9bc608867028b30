// The course keeps the reader's place and answers, and links lead back to a step.
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test } from "./hosts.js";
import { article, at, course, lesson } from "./lessons-support.js";
import { button, drop, expect, fileURL, fixture, heading, root, visit } from "./support.js";

const done = (page) => page.getByRole("navigation").getByRole("button", { name: /Done$/ });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test("the place and the answers outlast another screen, and closing the file", async ({ page, context }) => {
  await lesson(page, "&lesson=4&step=2");
  await button(page, "B V1").click();
  await at(page, "lesson-4-step-3");
  await button(page, "Playground").click();
  await button(page, "Lessons").click();
  await at(page, "lesson-4-step-3");
  await expect(page).toHaveURL(/lesson=4&step=3$/);
  await page.close();

  const reopened = await context.newPage();
  await visit(reopened, "", fileURL("dist/catscan.html"));
  await button(reopened, "Lessons").click();
  await at(reopened, "lesson-4-step-3");
  await expect(article(reopened).locator(".yours")).toContainText("V1");
  await button(reopened, "Back").click();
  await expect(article(reopened).locator(".earlier")).toContainText("V1");
  await expect(article(reopened).locator(".answer, .yours")).toHaveCount(0);
});

test("the place lasts for the visit where storage is denied", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(window, "localStorage", { value: undefined }));
  await lesson(page, "&lesson=4&step=3");
  await at(page, "lesson-4-step-3");
  await button(page, "Playground").click();
  await button(page, "Lessons").click();
  await at(page, "lesson-4-step-3");
});

test("stored progress that makes no sense starts the course", async ({ page }) => {
  await lesson(page);
  for (const stored of ["{", "null", '{"place":{"lesson":"x"},"done":7}', '{"place":{"lesson":99,"step":3}}']) {
    await at(page, course[0]);
    await button(page, "Playground").click();
    await page.evaluate((stored) => localStorage.setItem("catscan.lessons", stored), stored);
    await page.reload();
    await button(page, "Lessons").click();
  }
  await at(page, course[0]);
});

test("the contents mark what is done, and the course has an end", async ({ page }) => {
  await lesson(page, "&lesson=4&step=4");
  await expect(done(page)).toHaveCount(0);
  await button(page, "B V1").click();
  await expect(done(page)).toHaveText([/Who answers/]);

  const [, last, step] = course.at(-1).match(/(\d+)-step-(\d+)/);
  await page.evaluate((hash) => location.assign(hash), `#screen=lessons&lesson=${last}&step=${step}`);
  await button(page, "Finish").click();
  await at(page, "end");
  await expect(page.locator("catscan-course section")).toContainText(`2 of ${last} lessons done`);
  await expect(page.locator("catscan-course section")).toContainText("1 of 1 predictions right");
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  await button(page, "Back").click();
  await at(page, course.at(-1));
  await button(page, "Finish").click();
  await button(page, /start again/).click();
  await at(page, course[0]);
  await expect(done(page)).toHaveCount(0);
});

test("with the user's file open, the address keeps the step, and an example survives a reload", async ({ page }) => {
  await visit(page);
  await drop(page, fixture("whoami/armv7/swapped"));
  await button(page, "Lessons").click();
  await button(page, /newer runtimes/).click();
  await at(page, "lesson-9-step-1");
  await button(page, "Step 3").click();
  await expect(page).toHaveURL(/#screen=lessons&lesson=9&step=3$/);
  await button(page, "Open this example").click();
  await expect(heading(page)).toHaveText("Animal");
  await page.reload();
  await expect(heading(page)).toHaveText("Animal");
  await expect(page.locator("catscan-stage")).toContainText("new[i] = addedLists[i]");
});

test("Copy link gives the step and the language, and never a local path", async ({ page, context, browser, serve }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const fragment = "#screen=lessons&lesson=4&step=3&language=zh";
  const hosted = await serve(join(root, "dist"));
  await lesson(page, "&lesson=4&step=3");
  await button(page, "中文").click();
  await button(page, "复制链接").click();
  await expect.poll(() => clipboard(page)).toBe(fragment);
  await page.getByLabel("catscan 页面的地址").fill(hosted);
  await button(page.getByRole("dialog"), "复制链接").click();
  await expect.poll(() => clipboard(page)).toBe(hosted + fragment);

  const reader = await browser.newPage({ locale: "en-US" });
  await visit(reader, fragment, hosted);
  await at(reader, "lesson-4-step-3");
  await button(reader, "复制链接").click();
  await expect(reader.getByLabel("链接", { exact: true })).toHaveValue(hosted + fragment);
  await reader.close();
});

for (const presses of [1, 2, 58]) {
  test(`a reload right after step ${presses} of a quick run shows that step`, async ({ page }) => {
    await lesson(page, "&lesson=1");
    await at(page, course[0]);
    const reloaded = page.waitForEvent("load");
    await page.evaluate(async (presses) => {
      for (let i = 0; i < presses; i++) {
        dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        await new Promise((resolve) => setTimeout(resolve));
      }
      setTimeout(() => location.reload());
    }, presses);
    await reloaded;
    await expect(article(page)).toHaveAttribute("data-step", course[presses]);
  });
}

test("a held key stays within Safari's limit on history writes", async ({ page }) => {
  await lesson(page, "&lesson=3");
  await at(page, "lesson-3-step-1");
  const writes = await page.evaluate(async () => {
    let writes = 0;
    const write = history.replaceState.bind(history);
    history.replaceState = (...args) => ++writes && write(...args);
    for (let i = 0; i < 151; i++) {
      dispatchEvent(new KeyboardEvent("keydown", { key: i % 2 ? "ArrowLeft" : "ArrowRight" }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    return writes;
  });
  expect(writes).toBeLessThan(100);
  await expect(page).toHaveURL(/lesson=3&step=2$/);
});

test("Forward returns to a step that Back left before the address had it", async ({ page }) => {
  await visit(page, "", fileURL("dist/catscan.html"));
  await button(page, "Lessons").click();
  await at(page, course[0]);
  // With the clock set back, the steps' write to the history is still waiting when Back comes.
  await page.evaluate(() => {
    performance.now = () => -1e6;
  });
  for (const step of course.slice(1, 3)) {
    await page.keyboard.press("ArrowRight");
    await at(page, step);
  }
  await page.goBack();
  await expect(article(page)).toHaveCount(0);
  await page.goForward();
  await at(page, course[2]);
  await expect(page).toHaveURL(/step=3$/);
});
