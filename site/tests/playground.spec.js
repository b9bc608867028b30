import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { add, card, edited, members, openPlayground, order, preset } from "./playground-support.js";
import {
  button,
  catscan,
  clickInMenu,
  diagram,
  drop,
  expect,
  fixture,
  heading,
  scratch,
  test,
  visit,
} from "./support.js";

const toggle = (scope, name) => scope.getByRole("switch", { name });

test("each preset is drawn, with its collision", async ({ page }) => {
  await openPlayground(page);
  await expect(order(page)).toHaveText([/Play/, /Eat/, /class itself/]);
  await preset(page, "Goods with Test");
  await expect(heading(page)).toHaveText("Goods");
  await expect(order(page)).toHaveText([/Test/, /class itself/]);
  await preset(page, "TestObject with V1 and V2");
  await expect(order(page)).toHaveText([/V2/, /V1/, /class itself/]);
  await button(page, "Undo").click();
  await expect(heading(page)).toHaveText("Goods");
});

test("a scene built from nothing, by keyboard, saves to a file that the command line reads", async ({ page }) => {
  await openPlayground(page);
  await preset(page, "An empty scene");
  const create = async (what, label, name) => {
    await button(page, what).last().press("Enter");
    await expect(page.getByLabel(label, { exact: true }).last()).toBeFocused();
    await page.keyboard.type(name);
    await page.keyboard.press("Enter");
    await edited(page);
  };
  await create("Add class", "Class name", "Cart");
  await add(page, "Cart", "-(double)total");
  await create("Add image", "Image name", "Ads");
  await create("Add category", "Category name", "Promo");
  await add(page, "Cart(Promo)", "- (NSString *)total;");
  await expect(page.locator(".finding.chosen, .finding").first()).toContainText("types differ");
  await add(page, "Cart(Promo)", "@property (copy) NSString *code;");
  await expect(diagram(page)).toContainText("code");
  await add(page, "Cart(Promo)", "<NSCopying>");
  await expect(diagram(page)).toContainText("<NSCopying>");
  await toggle(card(page, "Cart(Promo)"), "+load").press("Space");
  await expect(members(page, "Cart(Promo)")).toHaveText([
    "- (NSString *)total",
    "+load",
    "@property code",
    "<NSCopying>",
  ]);

  const download = page.waitForEvent("download");
  await button(page, "Save").click();
  const file = join(scratch(), "scene.json");
  await (await download).saveAs(file);
  const [process] = JSON.parse(catscan("scan", "--format", "json", file)).processes;
  expect(process.loads).toEqual(["+[Cart(Promo) load]"]);
  expect(process.findings.map((f) => [f.rule, f.severity, f.selector])).toEqual([
    ["collision", "error", "-total"],
    ["missing-accessor", "note", "-code"],
  ]);

  await preset(page, "Goods with Test");
  await drop(page, file);
  await expect(heading(page)).toHaveText("Cart");
  await clickInMenu(page, "Open in the playground");
  await expect(members(page, "Cart")).toHaveText(["-(double)total"]);
});

test("categories, members and images move by key, button and drag, and undo goes back", async ({ page }) => {
  await openPlayground(page);
  const [eat, play] = [
    [/Eat/, /Play/, /class/],
    [/Play/, /Eat/, /class/],
  ];
  await button(page, "Move Animal(Eat)").press("ArrowDown");
  await expect(order(page)).toHaveText(eat);
  await expect(button(page, "Move Animal(Eat)")).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(order(page)).toHaveText(play);
  await page.keyboard.press("Control+Shift+z");
  await expect(order(page)).toHaveText(eat);
  await button(page, "Move Animal(Eat)").dragTo(card(page, "Animal(Play)"));
  await expect(order(page)).toHaveText(play);

  await button(card(page, "Animal(Eat)"), "-eat").press("ArrowLeft");
  await expect(members(page, "Animal(Eat)")).toHaveText(["-eat", "-run"]);
  await button(card(page, "Animal(Eat)"), "-eat").dragTo(card(page, "Animal(Play)").getByLabel("Category name"));
  await expect(members(page, "Animal(Play)")).toHaveText(["-run", "-play", "-eat"]);

  await button(page, "Add image").click();
  await button(page, "Move Animal(Play) down").click();
  await expect(card(page, "Kit").locator(".holder")).toHaveCount(1);
  await expect(order(page)).toHaveText(eat);
  await button(page, "Add image").click();
  await button(page, "Move Animal(Eat) down").click();
  await edited(page);
  await button(page, "Move Animal(Play) down").click();
  await expect(card(page, "Kit2").locator(".holder")).toHaveCount(1);
  await expect(order(page)).toHaveText(eat);
  await button(page, "Move Kit2").press("ArrowUp");
  await expect(order(page)).toHaveText(play);
  await button(page, "Remove Kit2").click();
  await expect(order(page)).toHaveText([/Eat/, /class/]);
});

test("the two switches change what the runtime does", async ({ page }) => {
  await openPlayground(page);
  const notices = page.locator("catscan-stage .figure");
  const realSteps = page.locator('catscan-stage [id^="catscan-real-step"]');
  await expect(realSteps.filter({ hasText: "After memmove" }).first()).toBeVisible();
  await toggle(page, "Already realized").click();
  await expect(notices).toContainText("No memmove runs here");
  await expect(realSteps.filter({ hasText: "After memmove" })).toHaveCount(0);
  await toggle(page, "Merged by the linker").click();
  await expect(diagram(page)).toContainText("the linker merged 3 lists into 1");
  await expect(order(page)).toHaveText([/Play/, /Eat/, /class/]);

  // Two +load keep ld64 from merging into the class, and one of its own realizes it.
  await toggle(card(page, "Animal"), "+load").click();
  await toggle(card(page, "Animal(Eat)"), "+load").click();
  await expect(diagram(page)).not.toContainText("merged");
  await expect(toggle(page, "Already realized")).toBeChecked();
  await expect(toggle(page, "Already realized")).toBeDisabled();
});

test("nothing typed is lost to a refusal, a move, a rename, the language, Back or a reload", async ({ page }) => {
  await openPlayground(page);
  await add(page, "Animal(Eat)", "-chew");
  await add(page, "Animal(Eat)", "swallow");
  await expect(card(page, "Animal(Eat)").getByRole("alert")).toContainText('"swallow" declares nothing');
  await card(page, "Animal(Play)").locator(".new input").fill("-unfinis");
  await button(page, "Move Animal(Eat) down").click();
  await card(page, "Animal").getByLabel("Class name").fill("Beast");
  await page.keyboard.press("Tab");
  await expect(heading(page)).toHaveText("Beast");
  await expect(page.getByLabel("Superclass")).toBeFocused();

  const kept = async () => {
    await expect(members(page, "Beast(Eat)")).toHaveText(["-run", "-eat", "-chew"]);
    await expect(card(page, "Beast(Eat)").locator(".new input")).toHaveValue("swallow");
    await expect(card(page, "Beast(Play)").locator(".new input")).toHaveValue("-unfinis");
    await expect(card(page, "Beast(Eat)").getByRole("alert")).toContainText("不是有效的声明");
    await expect(heading(page)).toHaveText("Beast");
  };
  await button(page, "中文").click();
  await kept();
  await page.goBack();
  await expect(heading(page)).toHaveText("TestObject");
  await page.goForward();
  await kept();
  await page.reload();
  await kept();
});

test("a member and the JSON can be edited, and bad JSON stays with its reason", async ({ page }) => {
  await openPlayground(page);
  await button(card(page, "Animal(Play)"), "-play").click();
  await expect(page.getByLabel("Edit -play")).toBeFocused();
  await page.keyboard.type("-eat");
  await page.keyboard.press("Enter");
  await expect(page.locator("catscan-findings")).toContainText("-[Animal eat]");
  await expect(button(card(page, "Animal(Play)"), "-eat")).toBeFocused();

  await button(page, "JSON").click();
  const source = page.getByLabel("The scene as JSON");
  const broken = '{"catscanScene": 1, "classes": [{"name": "<img src=x>", "method": []}]}';
  await source.fill(broken);
  await button(page, "Apply").click();
  await expect(page.locator(".source").getByRole("alert")).toContainText('no key "method"');
  await expect(source).toHaveValue(broken);
  await expect(heading(page)).toHaveText("Animal");
  await source.fill(broken.replace("method", "methods"));
  await source.press("Control+Enter");
  await expect(heading(page)).toHaveText("<img src=x>");
});

test("a real class opens with the same picture, and comes apart", async ({ page }) => {
  await visit(page);
  await drop(page, fixture("whoami/arm64/merged"));
  const words = page.locator("catscan-stage details p");
  const real = await words.allTextContents();
  expect(real.length).toBeGreaterThan(3);
  await clickInMenu(page, "Open in the playground");
  await expect(toggle(page, "Merged by the linker")).toBeChecked();
  await expect(words).toHaveText(real);
  await add(page, "TestObject", "-amongMany");
  await expect(members(page, "TestObject")).toContainText(["-amongMany"]);
  await toggle(page, "Merged by the linker").click();
  await button(page, "Move TestObject(V1) down").click();
  await expect(order(page)).toHaveText([/V1.*V1\.o/s, /V2.*libAds/s, /class/]);
  await page.goBack();
  await expect(order(page)).toHaveText([/V2/, /V1/, /class/]);
});

test("a scene that is too new is unread, and a large one folds", async ({ page }) => {
  await visit(page);
  const file = join(scratch(), "scene.json");
  writeFileSync(file, readFileSync(fixture("scenes/version1.json"), "utf8").replace(": 1,", ": 3,"));
  await page.locator("input#files").setInputFiles(file);
  await expect(page.getByRole("alert").first()).toContainText("scene of version 3");

  const methods = Array.from({ length: 30 }, (_, i) => `-xx_${i}`);
  const categories = Array.from({ length: 300 }, (_, i) => ({ class: "UIView", name: `C${i}`, methods }));
  writeFileSync(file, JSON.stringify({ catscanScene: 1, categories }));
  await drop(page, file);
  await clickInMenu(page, "Open in the playground");
  await expect(page.locator(".holder")).toHaveCount(41);
  await button(card(page, "UIView(C0)"), "17 more").click();
  await expect(members(page, "UIView(C0)")).toHaveCount(30);
});

for (const [locale, colorScheme, width] of [
  ["en-US", "light", 1440],
  ["zh-CN", "dark", 1440],
  ["en-US", "dark", 360],
  ["zh-CN", "light", 360],
]) {
  test.describe(`${locale}, ${colorScheme}, ${width} px`, () => {
    test.use({ locale, colorScheme, viewport: { width, height: 800 } });
    test("is accessible, and fits", async ({ page }) => {
      const check = async () => {
        const { violations } = await new AxeBuilder({ page }).analyze();
        expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      };
      const link = readFileSync(fixture("scenes/version1.link"), "utf8").trim();
      await visit(page, `#screen=playground&scene=${link}`);
      await add(page, "Dog", "notAMethod".repeat(12));
      await expect(card(page, "Dog").getByRole("alert")).toBeVisible();
      expect(await page.locator(".cards").evaluate((cards) => cards.scrollWidth - cards.clientWidth)).toBe(0);
      await check();
      await button(page, "JSON").click();
      await button(page, /^(Share|分享)…$/).click();
      await expect(page.getByRole("dialog")).toContainText("Animal");
      await check();
      await page.keyboard.press("Escape");
      if (width < 800) await button(page, /^(Result|结果)$/).click();
      await expect(diagram(page)).toBeVisible();
      await check();
    });
  });
}
