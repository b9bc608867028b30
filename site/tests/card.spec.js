// A finding's card as a newcomer uses it.
import {
  analysed,
  button,
  chosen,
  drop,
  expect,
  fixture,
  heading,
  link,
  pick,
  settled,
  test,
  visit,
} from "./support.js";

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

test("a name that is too long for its line breaks between its words", async ({ page }) => {
  const name = "IBGPickerCollectionViewController";
  const definition = (result) => `- (int)xx_preheat { return ${result}; } @end`;
  const source = `@interface ${name} : NSObject @end @implementation ${name} ${definition(1)} @implementation ${name} (A) ${definition(2)}`;
  await analysed(page, () => pick(page, link("App", source)));
  const linesOfEachText = (title) => {
    const texts = document.createTreeWalker(title, NodeFilter.SHOW_TEXT);
    const lines = {};
    while (texts.nextNode()) {
      const range = new Range();
      range.selectNode(texts.currentNode);
      lines[texts.currentNode.data] = range.getClientRects().length;
    }
    return lines;
  };
  const lines = await chosen(page).locator("h3 .mono").evaluate(linesOfEachText);
  expect(lines).toMatchObject({ Picker: 1, Collection: 1, View: 1, Controller: 1 });
});

test("a class whose collision has the same code on each side opens with that card", async ({ page }) => {
  const source = ["A", "B"].map((name) => `@implementation UIView (${name}) - (int)xx_left { return 1; } @end`);
  await analysed(page, () => pick(page, link("App", source.join("\n"))));
  await page.locator("catscan-classes").getByText("UIView", { exact: true }).click();
  await expect(chosen(page).locator("h3")).toContainText("xx_left");
});
