// The what-if: what it lets move, what it says where nothing can, and where the focus goes.
import { button, drop, expect, fixture, link, test, visit } from "./support.js";

const panel = (page) => page.locator("catscan-reorder");
const opener = (page) => button(page.locator("catscan-findings"), "Try another link order");

test.beforeEach(({ page }) => visit(page));

test("categories of different images move only with their images, and the executable stays first", async ({ page }) => {
  await drop(page, fixture("shop/Shop.app"));
  await opener(page).click();
  // testdata/build.sh links Layout before Chain.
  await expect(panel(page).locator("ol li .mono")).toHaveText(["Layout", "Chain"]);
  await expect(panel(page)).toContainText("Images, in load order after Shop");
  await expect(panel(page)).not.toContainText("first linked first");
  await expect(panel(page)).toContainText("moves only with it");
  await expect(button(page, "Move Layout earlier")).toBeDisabled();

  await button(page, "Move Layout later").press("Home");
  await button(page, "Move Layout later").click();
  await expect(panel(page).locator("ol li .mono")).toHaveText(["Chain", "Layout"]);
  await expect(panel(page).locator(".changes")).toContainText(/-\[UIView left\]: .*Chain, instead of .*Layout/);
});

test("where nothing can move, the panel says why", async ({ page }) => {
  const source = `@interface Cart : NSObject @end @implementation Cart - (void)total {} @end
    @implementation Cart (Ads) - (void)total {} @end`;
  await drop(page, link("App", source));
  await page.evaluate(() => location.assign("#reorder=1"));
  await expect(panel(page)).toContainText("Nothing can move");
  await expect(panel(page)).toContainText("a category is searched before the class in any order");
  await expect(panel(page).getByText("Drag")).toBeHidden();
});

test("the focus goes into the panel, and back to its button when it is closed", async ({ page }) => {
  await opener(page).press("Enter");
  await expect(button(page, "Move V1 later")).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await expect(panel(page).locator("ol li .mono")).toHaveText(["V2", "V1"]);
  await button(panel(page), "Close").press("Enter");
  await expect(opener(page)).toBeFocused();
});
