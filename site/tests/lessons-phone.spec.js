import { article as hostPage, reaches } from "./hosts.js";
import { article, at, clickThrough, faults, lesson } from "./lessons-support.js";
import { button, expect, fileURL, test } from "./support.js";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

const next = (page) => page.locator("catscan-lesson .stepper .primary");
const scrolled = (page) => page.locator("catscan-lesson").evaluate((element) => element.scrollTop);
const scrollDown = (page) => page.locator("catscan-lesson").evaluate((element) => element.scrollTo(0, 300));

for (const locale of ["en-US", "zh-CN"]) {
  test.describe(`in ${locale}`, () => {
    test.use({ locale });

    test("the screens' buttons start the header's second row", async ({ page }) => {
      await lesson(page);
      for (const width of [320, 360, 390, 430, 510]) {
        await page.setViewportSize({ width, height: 740 });
        const title = await page.locator("header h1").boundingBox();
        const first = await page.locator("header .tools > [aria-pressed]").first().boundingBox();
        expect(first.y, `${width} px`).toBeGreaterThan(title.y + title.height);
      }
    });

    test("every figure is whole and legible, and Next stays in one place, under the question", async ({ page }) => {
      await lesson(page);
      const place = await next(page).boundingBox();
      const figure = article(page).locator(".figure");
      const look = async (name) => {
        const found = await figure.evaluate(faults, 10);
        expect.soft(found, name).toEqual([]);
        expect.soft(await next(page).boundingBox(), name).toEqual(place);
        const said = await article(page).locator(".said").boundingBox();
        expect.soft(said.y + said.height, name).toBeLessThan(place.y);
      };
      await clickThrough(page, look, "ArrowRight");
    });
  });
}

test("the contents have titles, and a step or a lesson starts at its top", async ({ page }) => {
  await lesson(page, "&lesson=3&step=4");
  await at(page, "lesson-3-step-4");
  await scrollDown(page);
  await next(page).tap();
  await at(page, "lesson-3-step-5");
  expect(await scrolled(page)).toBe(0);
  for (let visits = 0; visits < 2; visits++) {
    await scrollDown(page);
    await button(page, /^Contents/).tap();
    await button(page, /Where did my category go/).tap();
    await at(page, "lesson-5-step-1");
    expect(await scrolled(page)).toBe(0);
    await expect(page.getByRole("navigation").getByRole("list")).toBeHidden();
  }
});

test("Next stays under the finger in an embedded lesson too", async ({ page }) => {
  const filler = '<p style="height: 1000px"></p>';
  const script = `<script src="${fileURL("dist/embed.js")}"></script>`;
  await page.goto(hostPage(`${script}${filler}<catscan-view lesson="3"></catscan-view>${filler}`));
  await page.locator("catscan-view").scrollIntoViewIfNeeded();
  await reaches(page.locator("catscan-view"), "ready");
  await next(page).scrollIntoViewIfNeeded();
  const { y } = await next(page).boundingBox();
  for (const step of [2, 3, 4]) {
    await next(page).tap();
    await at(page, `lesson-3-step-${step}`);
    expect(Math.abs((await next(page).boundingBox()).y - y)).toBeLessThan(2);
  }
});

test("on its side, a phone shows Next, and the whole of a slide", async ({ page }) => {
  await page.setViewportSize({ width: 740, height: 360 });
  await lesson(page, "&lesson=8&step=4");
  await at(page, "lesson-8-step-4");
  await expect(next(page)).toBeInViewport({ ratio: 1 });
  await button(page, "Present").tap();
  for (const part of ["h2", ".figure > svg", ".choices", ".stepper .primary"]) {
    await expect(article(page).locator(part)).toBeInViewport({ ratio: 0.99 });
  }
});
