// A finding's card as a newcomer uses it.
import { analysed, button, chosen, drop, expect, fixture, heading, pick, settled, test, visit } from "./support.js";

test.beforeEach(({ page }) => visit(page));

test("evidence that was given is not asked for, and a stripped framework is named as the owner", async ({ page }) => {
  await drop(page, fixture("shop/Shop.app"), fixture("shop/Shop.app.dSYM"));
  await analysed(page, () => pick(page, fixture("shop/Shop-LinkMap.txt")));
  for (const method of [/\+\[UIColor colorWithHex:\]/, /-\[Cart total\]/, /-\[UIView left\]/]) {
    await button(page.locator(".finding h3"), method).click();
    await expect(chosen(page).locator("h3")).toContainText(method);
    await settled(page);
    await expect(button(page, "Name the owners")).toHaveCount(0);
    await expect(page.locator("catscan-explorer").getByText(/add (the|a|its) (dSYM|link map)/i)).toHaveCount(0);
  }
  await expect(chosen(page).locator(".runs")).toContainText("Layout.framework");
});

test("an open finding closes, keeps its class on screen, and opens again", async ({ page }) => {
  const title = button(page.locator(".finding h3"), /whoami/);
  await title.click();
  await expect(chosen(page)).toHaveCount(0);
  await expect(title).toHaveAttribute("aria-expanded", "false");
  await expect(title).toBeFocused();
  await expect(heading(page)).toHaveText("TestObject");
  await title.click();
  await expect(chosen(page)).toHaveCount(1);
});
