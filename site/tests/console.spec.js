import { readFileSync } from "node:fs";
import { analysed, button, diagram, drop, expect, fixture, search, test, visit } from "./support.js";

const log = (name) => readFileSync(fixture(`observed/${name}.log`), "utf8");
const card = (page, name) => page.locator(".finding", { hasText: name });

/** Pastes through the real clipboard. */
async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+V");
}

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

test.beforeEach(async ({ page }) => {
  await visit(page);
  await drop(page, fixture("observed/logged.zip"));
});

test("a dropped console log joins the open app, and shows a private method being replaced", async ({ page }) => {
  await expect(card(page, "_layoutEngine")).toHaveCount(0);
  await drop(page, fixture("observed/logged.log"));
  await expect(button(page, "logged.zip + logged.log")).toBeVisible();
  await expect(card(page, "-[Cart total]")).toContainText("The console log agrees");
  await expect(card(page, "-[Bag size]")).toContainText("cannot confirm");
  await expect(card(page, "-[UIView _layoutEngine]")).toContainText("replaces private");
});

test("a pasted log says what really ran, and one of another app is refused", async ({ page }) => {
  await analysed(page, () => paste(page, log("logged-reversed")));
  await expect(card(page, "-[Cart total]")).toContainText("what really ran is Cart(B)");

  await button(page, /-\[Cart total\]/).click();
  await expect(diagram(page).locator("text").first()).toContainText("what really ran is Cart(B)");
  await expect(diagram(page)).not.toContainText("✓ runs");

  await paste(page, log("logged").replaceAll("App.app/App", "Other.app/Other"));
  await expect(page.getByText("a console log of Other, not of App")).toBeVisible();
  await expect(card(page, "-[Cart total]")).toContainText("what really ran is Cart(B)");
});

test("a log's line that is pasted into a field stays there", async ({ page }) => {
  await search(page).focus();
  await paste(page, "objc[1]: LOAD: +[Cart(HookA) load]");
  await expect(search(page)).toHaveValue("objc[1]: LOAD: +[Cart(HookA) load]");
  await expect(button(page, "logged.zip")).toBeVisible();
});
