// A scene goes from the playground to a link, and from the link to an embed on another origin, in the other two engines.
import { join } from "node:path";
import { press, shows, visibleText } from "./driver-support.js";
import { withFirefox } from "./firefox.js";
import { article, test } from "./hosts.js";
import { expect, root, scratch } from "./support.js";
import { withWebKit } from "./webkit.js";

/** Runs in the page: gives the value of the last field that matches, through every shadow root. It may first fill it. */
function useField(selector, typed) {
  const all = (root) => [...root.querySelectorAll("*")].flatMap((e) => (e.shadowRoot ? [e, ...all(e.shadowRoot)] : e));
  const field = all(document).findLast((element) => element.matches(selector));
  if (field && typed) Object.assign(field, { value: typed }).dispatchEvent(new Event("input"));
  return field?.value ?? "";
}

async function shareAndEmbed(page, serve) {
  const fieldMatching = async (selector, pattern, typed = "") => {
    await expect.poll(() => page.evaluate(useField, selector, typed)).toMatch(pattern);
    return page.evaluate(useField, selector, "");
  };
  const catscan = await serve(join(root, "dist"));
  await page.goto(`${catscan}#screen=playground`);
  await shows(page, "After memmove");
  await fieldMatching('[aria-label="Category name"]', /Nap/, "Nap");
  await fieldMatching(".new input", /exchange/, "exchange -run -nap_run");
  await press(page, /^Share…$/);
  const link = await fieldMatching("#link", /scene=1\..*&end=1$/);

  // Another origin has none of this tab's storage.
  await page.goto(link.replace(catscan, await serve(join(root, "dist"))));
  await shows(page, "exchange -run -nap_run");
  await shows(page, "+[Animal(Nap) load]");
  await press(page, /^Embed$/);
  await fieldMatching("#base", /^http/, catscan);
  const element = await fieldMatching("textarea[readonly]", /^<script.*nap_run/s);

  await press(page, /^iframe$/);
  const frame = await fieldMatching("textarea[readonly]", /^<iframe/);

  article(`<table><tr><td>${element}</table><table><tr><td>${frame}</table>`);
  await page.goto(await serve(scratch()));
  await shows(page, "+[Animal(Nap) load]");
  await shows(page, "Open in catscan");
  const gaps = () => [...document.querySelectorAll("catscan-view, iframe")].map((e) => innerWidth - e.offsetWidth);
  expect((await page.evaluate(gaps)).map((gap) => gap > 0 && gap < 60)).toEqual([true, true]);
  expect(await page.evaluate(visibleText)).not.toContain("cut short");

  await page.goto(link.replace(/(scene=[^&]*).*/, "$1"));
  await shows(page, "This link is cut short");
}

for (const [name, withBrowser] of Object.entries({ FIREFOX: withFirefox, WEBKIT: withWebKit })) {
  test(`a share link and its embed open on other origins in ${name.toLowerCase()}`, async ({ serve }) => {
    test.skip(!process.env[`CATSCAN_${name}`] && !process.env.CI, `needs CATSCAN_${name}`);
    await withBrowser((page) => shareAndEmbed(page, serve));
  });
}
