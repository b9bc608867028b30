import { button, catscan, chosen, diagram, drop, expect, fixture, heading, search, test, visit } from "./support.js";

const rows = (page) => page.locator("catscan-classes .code .title");
const sheet = (page) => page.locator("catscan-library");
const plain = (text) => text.replace(/[\u2060\s]+/g, "");

test.beforeEach(async ({ page }) => {
  await visit(page);
  await drop(page, fixture("shop"));
});

test("a library shows what it does to other classes, as explain prints it", async ({ page }) => {
  await button(page.locator("catscan-classes"), "Libraries").click();
  await expect(rows(page)).toHaveCount(5);
  await page.getByRole("option", { name: /Chain.framework/ }).click();
  await expect(sheet(page).locator("h2")).toHaveText("Chain.framework");
  await expect(sheet(page).locator("h3")).toHaveText(["Collisions lost (2)"]);
  await expect(page.getByRole("option", { selected: true })).toContainText("Chain.framework");

  const printed = plain(catscan("explain", "Chain.framework", fixture("shop")));
  const shown = await sheet(page).locator(".summary, h3, li code, li .muted").allTextContents();
  expect(shown).toHaveLength(6);
  for (const words of shown) expect(printed).toContain(plain(words));

  await sheet(page).locator("li .link").first().click();
  await expect(heading(page)).toHaveText("UIView");
  await expect(chosen(page)).toContainText("left");
  await page.goBack();
  await expect(sheet(page).locator("h2")).toHaveText("Chain.framework");
});

test("the search box finds a static library, and still takes a method", async ({ page }) => {
  await button(page.locator("catscan-classes"), "Libraries").click();
  await search(page).fill("ads");
  await expect(rows(page)).toHaveText(["libAds.a"]);
  await search(page).press("Enter");
  await expect(sheet(page).locator(".summary")).toContainText("a static library in Shop.app");
  await search(page).fill("-[UIView left]");
  await expect(rows(page).first()).toContainText("UIView");
});

test("the search box takes a category and the runtime's line on a duplicate class", async ({ page }) => {
  await search(page).fill("UIView (Layout)");
  await expect(rows(page).first()).toHaveText("UIView (Layout)");
  await search(page).press("Enter");
  await expect(page.locator("catscan-lookup")).toContainText("UIView(Layout) has 2 methods");
  await search(page).fill("objc[7]: Class UIColor is implemented in both /a/Kit (0x1) and /a/Shop (0x2).");
  await expect(rows(page)).toHaveText(["UIColor"]);
});

test("the search box and Send take the rows of a report, and the names in them", async ({ page }) => {
  const report = catscan("scan", fixture("shop"));
  const rowsOf = (method) => report.split(`  ${method}\n`)[1].match(/^ +(runs|shadowed):.*/gm);
  const enter = async (box, query) => {
    await box.fill(query);
    await box.press("Enter");
  };
  const [runs, shadowed] = rowsOf("-[UIView width]");
  const [category] = rowsOf("-[Cart total]");
  for (const [query, answer] of [
    [runs, "-[UIView width]: runs"],
    [shadowed, "-[UIView width]: shadowed by Layout.framework"],
    [category, "-[Cart total]: runs"],
    [/\w+\.o/.exec(category)[0], "-[Cart total]: runs"],
  ]) {
    await enter(search(page), query);
    await expect(page.locator("catscan-lookup")).toContainText(answer);
  }

  await enter(search(page), "UIView");
  await button(page, "Send").click();
  for (const [query, method] of [
    [shadowed, "-[UIView width]"],
    [rowsOf("-[UIView left]")[0], "-[UIView left]"],
    [`Layout.framework at ${/0x\w+/.exec(runs)[0]}`, "-[UIView width]"],
  ]) {
    await enter(page.getByLabel("Selector to send"), query);
    await expect(diagram(page)).toHaveAccessibleName(`Sending ${method}`);
  }
});
