// The course from the single file, presented with a real mouse and keyboard in the other two engines.
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { withFirefox } from "./firefox.js";
import { course, faults } from "./lessons-support.js";
import { expect, root, scratch, test } from "./support.js";
import { withWebKit } from "./webkit.js";

const screen = `document.querySelector("catscan-app")?.shadowRoot?.querySelector("catscan-course")?.shadowRoot`;
const slide = `${screen}?.querySelector("catscan-lesson")?.shadowRoot?.querySelector("article")`;

/** Copies the single file away from its neighbours, and gives the means to use the lessons in it. */
function lessonsIn(page) {
  const file = join(scratch(), "catscan.html");
  copyFileSync(join(root, "dist/catscan.html"), file);
  const evaluate = (expression) => page.evaluate(new Function(`return ${expression}`));
  return {
    evaluate,
    open: (fragment = "") => page.goto(`${pathToFileURL(file).href}#screen=lessons${fragment}`),
    at: (step) => expect.poll(() => evaluate(`${slide}?.dataset.step`), { intervals: [20] }).toBe(step),
    async click(element) {
      const { x, y, width, height } = await evaluate(`${element}.getBoundingClientRect().toJSON()`);
      await page.click({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) });
    },
  };
}

for (const [name, withBrowser] of [
  ["FIREFOX", (use) => withFirefox(use, { offline: true })],
  ["WEBKIT", withWebKit],
]) {
  test.describe(name.toLowerCase(), () => {
    test.skip(!process.env[`CATSCAN_${name}`] && !process.env.CI, `needs CATSCAN_${name}`);

    test("a reload right after two quick steps shows the second", () =>
      withBrowser(async (page) => {
        const { evaluate, open, at } = lessonsIn(page);
        await open("&lesson=3");
        await at("lesson-3-step-1");
        await evaluate(`void setTimeout(async () => {
          for (let i = 0; i < 2; i++) {
            dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
            await new Promise((resolve) => setTimeout(resolve));
          }
          location.reload();
        })`);
        const reloaded = () => evaluate(`performance.getEntriesByType("navigation")[0].type`);
        await expect(async () => expect(await reloaded()).toBe("reload")).toPass({ timeout: 20_000 });
        await at("lesson-3-step-3");
      }));

    test("the space bar runs through the course, and every slide fits", () =>
      withBrowser(async (page) => {
        const { evaluate, open, at } = lessonsIn(page);
        await open("&present=1");
        for (const step of course) {
          await at(step);
          await evaluate(`${slide}.getAnimations({ subtree: true }).forEach((animation) => animation.finish())`);
          // These windows have sizes of their own, which decide how large the type is.
          const found = await evaluate(`(${faults})(${slide})`);
          const misplaced = found.filter((fault) => !/^[\d.]+px/.test(fault));
          expect.soft(misplaced, step).toEqual([]);
          await page.press(" ");
        }
        await at("end");
      }));

    test("Present takes Space after a click and a letter for a choice, and the file reopens there", () =>
      withBrowser(async (page) => {
        const { evaluate, open, at, click } = lessonsIn(page);
        await open("&lesson=4&step=2");
        await at("lesson-4-step-2");
        await click(`${screen}.querySelector(".actions > :last-child")`);
        await expect.poll(() => evaluate(`${slide}.getRootNode().host.slide`)).toBe(true);
        // Going full screen moves the buttons, so the click may have to be made again.
        await expect(async () => {
          await click(`${slide}.querySelector(".dots button")`);
          expect(await evaluate(`document.querySelector("catscan-app").state.step`)).toBe(1);
        }).toPass();
        await at("lesson-4-step-1");
        await page.press(" ");
        await at("lesson-4-step-2");
        await page.press("b");
        await at("lesson-4-step-3");

        await page.goto("about:blank");
        await open();
        await at("lesson-4-step-3");
        expect(await evaluate(`${slide}.querySelector(".yours").textContent`)).toContain("V1");
      }));
  });
}
