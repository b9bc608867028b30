import AxeBuilder from "@axe-core/playwright";
import {
  button,
  chosen,
  clickInMenu,
  diagram,
  drop,
  expect,
  fixture,
  heading,
  link,
  root,
  search,
  settled,
  test,
  visit,
} from "./support.js";

/** Runs in the page. Lists the texts that overlap another, or reach outside the diagram or the window. */
function collisions(app) {
  const faults = [];
  const boxes = [];
  const visit = (node) => {
    if (node.nodeType === Node.TEXT_NODE && node.data.trim()) measure(node);
    if (node.matches?.("style, title, desc, option, details:not([open]) > :not(summary)")) return;
    for (const child of node.assignedNodes?.() ?? (node.shadowRoot ?? node).childNodes) visit(child);
  };
  const measure = (node) => {
    const range = new Range();
    range.selectNode(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its glyphs.
      const box = { text: node.data.trim(), node, left, right, top: top + height / 5, bottom: bottom - height / 5 };
      for (let at = node.parentElement; at; at = at.parentElement ?? at.getRootNode().host) {
        const { overflowX, overflowY, textOverflow, position } = getComputedStyle(at);
        // A sticky bar is meant to cover what scrolls under it.
        if (position === "sticky") box.scroller ??= at;
        if (overflowX === "visible" && at !== app) continue;
        const frame = at.getBoundingClientRect();
        const sideways = box.left < frame.left - 1 || box.right > frame.right + 1;
        const upright = box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
        if ((sideways && textOverflow !== "ellipsis") || (upright && overflowY === "hidden"))
          faults.push(`clipped: ${box.text}`);
        box.right = Math.min(box.right, frame.right);
        // What is scrolled out of view can only meet the text that scrolls with it.
        if (/auto|scroll/.test(overflowY)) box.scroller ??= at;
      }
      boxes.push(box);
    }
  };
  visit(app);
  for (const [i, a] of boxes.entries()) {
    for (const b of boxes.slice(0, i)) {
      const meet = Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 && a.top < b.bottom && b.top < a.bottom;
      if (meet && a.scroller === b.scroller && a.node !== b.node) faults.push(`overlap: ${a.text} | ${b.text}`);
    }
  }
  return boxes.length > 15 ? faults : ["the page is blank"];
}

async function expectLegible(page) {
  await settled(page);
  expect(await page.locator("catscan-app").evaluate(collisions), page.url()).toEqual([]);
}

async function show(page, fragment) {
  await page.evaluate((fragment) => location.assign(fragment), fragment);
  await settled(page);
}

const views = [
  "#class=TestObject&selector=whoami",
  "#class=TestObject&mode=overview&array=properties",
  "#class=TestObject&mode=send&selector=reset",
  "#class=TestObject&compare=818.2",
  "#class=TestObject&runtime=951.1&side=class&reorder=1",
  "#class=TestObject&view=launch",
  "#class=TestObject&view=lookup&message=whoami&query=who",
];

test("the check on text notices an overlap and a clipping", async ({ page }) => {
  await visit(page);
  await diagram(page).evaluate((svg) => {
    const [first, second] = svg.querySelectorAll("text");
    first.after(first.cloneNode(true));
    second.setAttribute("x", 5000);
  });
  expect((await page.locator("catscan-app").evaluate(collisions)).join()).toMatch(/clipped.*overlap/);
});

for (const locale of ["en-US", "zh-CN"]) {
  test.describe(locale, () => {
    test.use({ locale, reducedMotion: "reduce" });

    for (const width of [360, 1024, 1920]) {
      test(`no text overlaps or is clipped at ${width} px`, async ({ page }) => {
        await page.setViewportSize({ width, height: 900 });
        await visit(page);
        await expect(page.locator("html")).toHaveAttribute("lang", locale === "zh-CN" ? "zh-Hans" : "en");
        for (const view of views) {
          await show(page, view);
          await expectLegible(page);
        }
        await drop(page, fixture("shop/Shop.app"));
        await expectLegible(page);
        for (const pane of await page.locator(".switch:visible button").all()) {
          await pane.click();
          await expectLegible(page);
        }
      });
    }

    test("500 categories, 5,000 methods and a 200-character selector fold, with the collision in view", async ({
      page,
    }) => {
      const long = "veryLong".repeat(25);
      const methods = (i) => [...Array(10).keys()].map((j) => `- (void)xx_m${i}_${j} {}`).join(" ");
      const category = (i) =>
        `@implementation UIView (C${i}) ${methods(i)} ${i % 200 === 50 ? `- (int)${long} { return ${i}; }` : ""} @end`;
      const program = link("Large", [...Array(500).keys()].map(category).join("\n"));
      await visit(page);
      await drop(page, program);
      await expect(chosen(page).locator(".name")).toHaveText([/C450/, /C250/, /C50/]);
      await expect(diagram(page).locator("[data-marked]")).toHaveCount(3);
      await expectLegible(page);

      const folded = await diagram(page).locator("text").count();
      expect(folded).toBeLessThan(1000);
      // The one fold opens into the first lists and further folds, and each of those into its lists.
      await diagram(page).locator("[data-unfold]").last().click();
      await diagram(page)
        .locator("[data-unfold]")
        .filter({ hasText: /\b50\b/ })
        .click();
      await expect.poll(() => diagram(page).locator("text").count()).toBeGreaterThan(folded);
      await expectLegible(page);
    });
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page }) => {
    const expectAccessible = async () => {
      await settled(page);
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))).toEqual([]);
    };
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await visit(page);
    for (const view of views) {
      await show(page, view);
      await expectAccessible();
    }
    await drop(page, fixture("shop/Shop.app"), `${root}/go.mod`);
    await button(page, /-\[Cart total\]/).click();
    await expectAccessible();
    await clickInMenu(page, "Bytes");
    await expectAccessible();
    await page.keyboard.press("Escape");
    await page.setViewportSize({ width: 360, height: 740 });
    await expectAccessible();
  });
}

test("the language and the theme can be chosen, and are remembered", async ({ page }) => {
  const background = () => page.locator("catscan-app").evaluate((app) => getComputedStyle(app).backgroundColor);
  await visit(page);
  expect(await background()).toBe("rgb(255, 255, 255)");
  await button(page, "Switch between light and dark").click();
  await button(page, "中文").click();
  await page.reload();
  for (const part of [chosen(page), diagram(page), page.locator(".caption")])
    await expect(part).toContainText(/[一-鿿]{2}/);
  expect(await background()).toBe("rgb(13, 17, 23)");
});

test("back and forward work, across a drop too, and a link opens its view", async ({ page }) => {
  await visit(page, "#class=TestObject&runtime=818.2");
  await expect(page.getByLabel("Runtime version")).toHaveValue("818.2");
  await drop(page, fixture("shop/Shop.app"));
  await page.getByRole("option", { name: /^Cart/ }).click();
  await expect(heading(page)).toHaveText("Cart");

  await page.goBack();
  await expect(heading(page)).toHaveText("UIView");
  await page.goBack();
  await expect(heading(page)).toHaveText("TestObject");
  await expect(page.getByLabel("Runtime version")).toHaveValue("818.2");
  await page.goForward();
  await expect(heading(page)).toHaveText("UIView");
  await page.goForward();
  await expect(heading(page)).toHaveText("Cart");

  await page.reload();
  await expect(heading(page)).toHaveText("TestObject");
});

test("the keyboard alone searches, chooses and opens", async ({ page }) => {
  await visit(page);
  await drop(page, fixture("shop/Shop.app"));
  await page.keyboard.press("/");
  await expect(search(page)).toBeFocused();
  await page.keyboard.type("cart");
  await page.keyboard.press("Enter");
  await expect(heading(page)).toHaveText("Cart");

  const slot = diagram(page).locator("[data-record]").first();
  await slot.focus();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await expect(slot).toBeFocused();
});
