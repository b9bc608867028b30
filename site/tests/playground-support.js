import { button, expect, heading, settled, visit } from "./support.js";

export const card = (page, name) => page.locator(".cards").getByRole("group", { name, exact: true });
export const members = (page, name) => card(page, name).locator(".member > .mono");

/** The definitions of the first finding, in lookup order. */
export const order = (page) => page.locator(".finding").first().locator("ol > li");

/** Waits until every edit has been made and drawn. */
export async function edited(page) {
  await page.locator("catscan-playground").evaluate((playground) => playground.draft.settled().then(() => {}));
  await settled(page);
}

export async function openPlayground(page, url) {
  await visit(page, "", url);
  await button(page, "Playground").click();
  await expect(heading(page)).toHaveText("Animal");
}

export async function preset(page, name) {
  await button(page, "Presets").click();
  await button(page, name).click();
  await edited(page);
}

/** Types a line into a class or a category. */
export async function add(page, holder, line) {
  await card(page, holder).locator(".new input").fill(line);
  await page.keyboard.press("Enter");
  await edited(page);
}
