// What a person does with a large app open, each timed from the input event to the painted reply.
const repeats = 7;

const painted = (page) => page.locator("catscan-app").evaluate((app) => app.session.engine.painted());

/** Gives the times of an action that ends in a click or a key press, shortest first. It is called with 0, 1, 2… */
async function timeEach(page, eventType, act) {
  const times = [];
  for (let i = 0; i < repeats; i++) {
    await painted(page);
    await page.locator("catscan-app").evaluate((app, eventType) => {
      window.took = new Promise((resolve) => {
        const stop = async ({ timeStamp }) => {
          await app.session.engine.painted();
          resolve(performance.now() - timeStamp);
        };
        window.addEventListener(eventType, stop, { capture: true, once: true });
      });
    }, eventType);
    await act(i);
    times.push(await page.evaluate(() => window.took));
  }
  return times.sort((a, b) => a - b);
}

const median = (times) => times[times.length >> 1];
const time = async (page, eventType, act) => median(await timeEach(page, eventType, act));

/** Steps and reorders run on NSObject, which has over a thousand categories. */
export async function interactions(page) {
  const search = page.locator("catscan-classes input");
  const classes = page.locator("catscan-classes [role=option]:not(.heading, .others, .action)");
  const figures = {};
  // Each class is chosen for the first time. The first in the list have the most categories.
  const classTimes = await timeEach(page, "click", (i) => classes.nth(i + 1).click());
  figures["a class"] = median(classTimes);
  figures["the slowest class"] = classTimes.at(-1);
  await search.focus();
  figures["a search key"] = await time(page, "keydown", (i) => page.keyboard.press("Model12"[i]));

  await search.fill("NSObject");
  await painted(page);
  await classes.filter({ has: page.getByText("NSObject", { exact: true }) }).click();
  await painted(page);
  const steps = page.locator("catscan-stepper .steps button");
  figures["a step"] = await time(page, "click", (i) => steps.nth(i % 2).click());

  await page.locator("catscan-stage .controls > button[aria-pressed]").click();
  const chips = page.locator("catscan-reorder ol li");
  figures["a reorder"] = await time(page, "click", (i) => chips.nth(i).locator("button").last().click());
  return figures;
}
