import {
  build,
  button,
  chosen,
  diagram,
  drop,
  expect,
  exported,
  fixture,
  heading,
  link,
  search,
  test,
  visit,
} from "./support.js";

test.beforeEach(async ({ page }) => {
  await visit(page);
  await drop(page, fixture("shop"));
});

test("the finding that hurts its own sender is open first", async ({ page }) => {
  await expect(chosen(page)).toContainText("-[Cart total]");
  await expect(chosen(page)).toContainText("Your code calls it");
  await expect(heading(page)).toHaveText("Cart");
});

test("an open finding has its signatures, reason, fix and check", async ({ page }) => {
  await button(page.locator(".finding"), /-\[UIView left\]/).click();
  await expect(chosen(page)).toContainText("-[UIView left]");
  await expect(chosen(page).locator(".signature")).toHaveText([/double/, /id/]);
  await expect(chosen(page).locator(".runs")).toContainText("Layout");
  await expect(chosen(page).locator(".sentence b")).toContainText(["Code", "Sent by", "Fix", "Why it wins", "Confirm"]);
  await expect(heading(page)).toHaveText("UIView");
});

test("choosing a finding opens its class and marks its definitions", async ({ page }) => {
  await button(page.locator("catscan-findings"), /\+\[UIColor colorWithHex:\]/).click();
  await expect(heading(page)).toHaveText("UIColor");
  const marked = diagram(page).locator("[data-marked]");
  await expect(marked.first()).toContainText("+colorWithHex:");
  await expect(marked.first()).toBeInViewport();
  await expect(marked.first()).toHaveAttribute("data-verdict", "runs");
  await expect(marked.last()).toHaveAttribute("data-verdict", "shadowed");
});

test("an open finding closes, and opens again", async ({ page }) => {
  const title = button(page.locator(".finding"), /-\[Cart total\]/);
  await title.click();
  await expect(chosen(page)).toHaveCount(0);
  await expect(heading(page)).toHaveText("Cart");
  await title.click();
  await expect(chosen(page)).toContainText("-[Cart total]");
});

test("choosing a class shows its picture from the top", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 600 });
  await page.getByRole("option", { name: /UIColor/ }).click();
  await expect(diagram(page).locator("[data-marked]").first()).toContainText("+colorWithHex:");
  await expect(diagram(page).locator("[id$=-heading]")).toBeInViewport();
});

test("findings with the same owners are one group, and notes wait to be asked for", async ({ page }) => {
  const group = page.locator(".group", { hasText: "-[UIView left]" });
  await expect(group.locator(".finding")).toHaveCount(2);
  await group.getByRole("button").first().click();
  await expect(group.locator(".finding")).toHaveCount(0);

  await expect(page.locator("catscan-findings")).not.toContainText("Debug");
  await button(page, /Show \d+ note/).click();
  await expect(page.locator("catscan-findings")).toContainText("Debug");
});

test("findings are copied and exported as Markdown", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy as Markdown").click();
  await expect(button(page, "Copied")).toBeVisible();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain("-[Cart total]");
  expect(copied).not.toContain("-[UIView left]");
  expect((await exported(page, "Findings as Markdown")).toString()).toContain("-[UIView left]");
});

test("search finds classes, selectors, categories and crash lines", async ({ page }) => {
  const options = page.getByRole("listbox").getByRole("option");
  await search(page).fill("colorwith");
  await options.filter({ hasText: "+[UIColor colorWithHex:]" }).click();
  await expect(heading(page)).toHaveText("UIColor");

  await search(page).fill("AdsCart");
  await search(page).press("Enter");
  await expect(page.locator("catscan-lookup")).toContainText("libAds.a(AdsCart.o)");

  await search(page).fill("chai");
  await options.filter({ hasText: "UIView (Chain)" }).click();
  await expect(heading(page)).toHaveText("UIView");

  await search(page).fill("-[Cart total]");
  await search(page).press("Enter");
  await expect(page.locator("catscan-lookup .notice.good")).toContainText("AdsCart");
  await button(page, "Watch the search").click();
  await expect(page.getByLabel("Selector to send")).toHaveValue("total");

  await search(page).fill("reason: '-[Cart refund]: unrecognized selector sent to instance 0x600000c0'");
  await search(page).press("Enter");
  await expect(page.locator("catscan-lookup h3")).toHaveText("-[Cart refund]");
  await expect(page.locator("catscan-lookup .notice.warning")).toBeVisible();
});

test("the load order lists images, and follows the chosen loader", async ({ page }) => {
  await button(page, "Load order").click();
  const images = page.locator("catscan-launch section").first().locator("li code");
  await expect(images).toHaveText([/Shop$/, /Layout$/, /Chain$/, /Debug$/]);
  await button(page, "dyld2").click();
  await expect(button(page, "dyld2")).toHaveAttribute("aria-pressed", "true");
  expect(JSON.parse(await exported(page, "Findings as JSON")).processes[0].loader).toBe("dyld2");

  await drop(page, fixture("shop/Shop.app/Shop"));
  await button(page, "Load order").click();
  await expect(page.locator("catscan-launch section", { hasText: "not given" })).toContainText("Layout.framework");
});

test("+load calls are listed in order, and so are the swizzles that were not followed", async ({ page }) => {
  const folder = build(
    `void method_exchangeImplementations(void *, void *);
    @interface Cart : NSObject @end
    @implementation Cart (Ads) + (void)load { method_exchangeImplementations(0, 0); } @end
    @implementation Cart + (void)load {} @end`,
    "occ a.o source.m; exe Swizzler a.o -U _method_exchangeImplementations",
  );
  await drop(page, `${folder}/Swizzler`);
  await button(page, "Load order").click();
  const section = (hasText) => page.locator("catscan-launch section", { hasText });
  await expect(section("+load calls").locator("code")).toHaveText(["+[Cart load]", "+[Cart(Ads) load]"]);
  await expect(section("Swizzles that were not followed")).toContainText("load]");
});

test("a long class list is fetched as it scrolls", async ({ page }) => {
  const classes = [...Array(2000).keys()].map(
    (i) => `@interface C${1000 + i} : NSObject @end @implementation C${1000 + i} @end`,
  );
  await drop(page, link("Long", classes.join("\n")));
  await expect(page.getByRole("option", { name: /^C1000/ })).toBeVisible();
  await expect(async () => {
    await page.getByRole("listbox").evaluate((list) => list.scrollTo(0, list.scrollHeight));
    await page.getByRole("option", { name: /^C2999/ }).click({ timeout: 1000 });
  }).toPass();
  await expect(heading(page)).toHaveText("C2999");
  expect(await page.getByRole("listbox").getByRole("option").count()).toBeLessThan(100);
});
