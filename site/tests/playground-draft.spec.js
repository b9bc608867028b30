// Every way of editing passes one validation, and every way out takes the one draft.
import { readFileSync } from "node:fs";
import { add, card, edited, members, openPlayground, order, preset } from "./playground-support.js";
import { button, expect, exported, heading, test } from "./support.js";

const source = (page) => page.getByLabel("The scene as JSON");
const field = (page, holder) => card(page, holder).locator(".new input");

async function editJSON(page, from, to) {
  await button(page, "JSON").click();
  await source(page).fill((await source(page).inputValue()).replaceAll(from, to));
}

test.beforeEach(({ page }) => openPlayground(page));

test("a repeat is refused whether it is dragged, typed or written as JSON", async ({ page }) => {
  await button(card(page, "Animal(Eat)"), "-run").dragTo(card(page, "Animal(Play)").getByLabel("Category name"));
  await expect(page.locator(".trouble")).toContainText("-run is here already");
  await expect(members(page, "Animal(Play)")).toHaveText(["-run", "-play"]);
  await expect(page.getByRole("switch", { name: "Merged by the linker" })).not.toBeChecked();
  for (const line of ["@property name", "<NSCopying>", "exchange -name -x_name"]) {
    await add(page, "Animal(Eat)", line);
    await add(page, "Animal(Eat)", line);
    await expect(card(page, "Animal(Eat)").getByRole("alert")).toContainText(new RegExp(`${line}"? is here already`));
  }
  await editJSON(page, '"-play"', '"-run"');
  await button(page, "Apply").click();
  await expect(page.locator(".source").getByRole("alert")).toContainText("In Animal(Play), -run is here already");
});

test("the reason for a refused drag goes when the clash is undone", async ({ page }) => {
  await add(page, "Animal(Play)", "-eat");
  await button(card(page, "Animal(Eat)"), "-eat").dragTo(card(page, "Animal(Play)").getByLabel("Category name"));
  await expect(page.locator(".trouble")).toContainText("-eat is here already");
  await button(page, "Undo").click();
  await expect(page.locator(".trouble")).toHaveCount(0);
});

test("two categories of one name can be told apart", async ({ page }) => {
  await card(page, "Animal(Play)").getByLabel("Category name").fill("Eat");
  await page.keyboard.press("Enter");
  await expect(order(page)).toHaveText([/File2\.o/, /File1\.o/, /class/]);
  await button(page, "Move Animal(Eat) · File1.o down").click();
  await expect(order(page)).toHaveText([/File1\.o/, /File2\.o/, /class/]);
});

test("a refused line is added once its clash is gone", async ({ page }) => {
  const eat = card(page, "Animal(Eat)");
  await add(page, "Animal(Eat)", "-(int)run");
  await expect(eat.getByRole("alert")).toBeVisible();
  await button(eat, "Remove -run").click();
  await expect(eat.getByRole("alert")).toHaveCount(0);
  await field(page, "Animal(Eat)").press("Enter");
  await expect(members(page, "Animal(Eat)")).toHaveText(["-eat", "-(int)run"]);
});

test("JSON that was not applied goes into Save, Share, Export and the cards", async ({ page }) => {
  await editJSON(page, '"-eat"]', '"-eat", "+load"], "swizzles": [{"method": "-run", "with": "-eat"}]');
  const download = page.waitForEvent("download");
  await button(page, "Save").click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/"catscanScene": 2.*"with": "-eat"/s);
  await editJSON(page, "Play", "Nap");
  await button(page, "Share…").click();
  await expect(page.getByRole("dialog")).toContainText("Nap");
  await page.keyboard.press("Escape");
  await editJSON(page, "Animal", "Beast");
  expect(String(await exported(page, "Diagram as SVG"))).toContain("Beast");
  await editJSON(page, "Nap", "Doze");
  await button(page, "Cards").click();
  await add(page, "Beast(Doze)", "-snore");
  await button(page, "JSON").click();
  await expect(source(page)).toHaveValue(/Doze.*-snore/s);
});

test("JSON that is refused stops every way out, and outlasts a preset and a reload", async ({ page }) => {
  await editJSON(page, '"methods"', '"method"');
  let downloads = 0;
  page.on("download", () => downloads++);
  for (const way of ["Save", "Share…", "Embed", "Cards"]) {
    await button(page, way).click();
    await edited(page);
    await expect(page.locator(".source").getByRole("alert")).toContainText('no key "method"');
    await expect(page.getByRole("dialog")).toHaveCount(0);
  }
  expect(downloads).toBe(0);
  await preset(page, "Goods with Test");
  await expect(source(page)).toHaveValue(/Goods/);
  await button(page, "Undo").click();
  await expect(heading(page)).toHaveText("Animal");
  await page.reload();
  await expect(source(page)).toHaveValue(/"method"/);
});

test("a pasted @interface or list adds its methods, and hands back the rest", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const paste = async (holder, text) => {
    await field(page, holder).focus();
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+v");
  };
  await paste("Animal(Eat)", "@interface Animal (Eat)\n// Chews.\n- (uint32_t)teeth;\n- (void)run;\n@end\n");
  await expect(members(page, "Animal(Eat)")).toHaveText(["-run", "-eat", "- (uint32_t)teeth"]);
  await expect(field(page, "Animal(Eat)")).toHaveValue("- (void)run");
  await expect(card(page, "Animal(Eat)").getByRole("alert")).toContainText("-run is here already");

  await paste("Animal(Play)", Array.from({ length: 200 }, (_, i) => `- (void)game${i};`).join("\n"));
  await expect(members(page, "Animal(Play)").last()).toHaveText("- (void)game199");
  await expect(field(page, "Animal(Play)")).toHaveValue("");
});

test("a double-click removes one card", async ({ page }) => {
  await button(page, "Remove Animal(Eat)").hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await edited(page);
  }
  await expect(order(page)).toHaveText([/Play/, /class/]);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, isMobile: true });

  async function middle(element) {
    const { x, y, width, height } = await element.boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Puts a finger on a handle and moves it sideways a little. It gives the functions that move it on and lift it. */
  async function grab(page, handle) {
    const from = await middle(handle);
    const browser = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    await touch("touchMove", { ...from, x: from.x + 30 });
    const moveTo = async (to) => {
      for (const point of [{ ...to, y: to.y - 2 }, to]) await touch("touchMove", point);
    };
    return { moveTo, lift: () => touch("touchEnd") };
  }

  async function dragByTouch(page, handle, target) {
    const finger = await grab(page, handle);
    await finger.moveTo(await middle(target));
    await expect(target).toHaveClass(/target/);
    await finger.lift();
  }

  test("a finger at the edge scrolls the cards, in both directions, until it is lifted", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 664 });
    for (let i = 0; i < 4; i++) {
      await button(page, "Add category").click();
      await edited(page);
    }
    const [cards, names] = [page.locator(".cards"), page.getByLabel("Category name")];
    const { y, height } = await cards.boundingBox();
    const room = () =>
      cards.evaluate((list) => [list.scrollTop, list.scrollHeight - list.clientHeight - list.scrollTop]);
    for (const [edge, side, target, lands] of [
      [y + height - 10, 1, "Animal(Extra4)", names.last()],
      [y + 10, 0, "Animal(Play)", names.first()],
    ]) {
      await button(page, "Move Animal(Eat)").scrollIntoViewIfNeeded();
      expect((await room())[side]).toBeGreaterThan(100);
      const finger = await grab(page, button(page, "Move Animal(Eat)"));
      await finger.moveTo({ x: 200, y: edge });
      await expect.poll(async () => (await room())[side]).toBeLessThan(1);
      await finger.moveTo(await middle(card(page, target)));
      await finger.lift();
      await expect(lands).toHaveValue("Eat");
    }
  });

  test("a finger drags a category and a method", async ({ page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await dragByTouch(page, button(page, "Move Animal(Eat)"), card(page, "Animal(Play)"));
    await expect(page.getByLabel("Category name").last()).toHaveValue("Eat");
    await dragByTouch(page, button(card(page, "Animal(Eat)"), "-eat"), card(page, "Animal(Play)"));
    await expect(members(page, "Animal(Play)")).toHaveText(["-run", "-play", "-eat"]);
  });
});

test("text that was not added stays with its scene", async ({ page }) => {
  await add(page, "Animal(Play)", "-nap");
  await field(page, "Animal(Eat)").fill("-chew");
  await preset(page, "Animal with Eat and Play");
  await expect(field(page, "Animal(Eat)")).toHaveValue("");
  await field(page, "Animal(Eat)").fill("-bite");
  await button(page, "Undo").click();
  await expect(field(page, "Animal(Eat)")).toHaveValue("-chew");
  await button(page, "Redo").click();
  await expect(field(page, "Animal(Eat)")).toHaveValue("-bite");
});
