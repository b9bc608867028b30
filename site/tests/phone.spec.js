// A phone shows one pane at a time, so each tap must bring its effect into view.
import {
  analysed,
  button,
  drop,
  expect,
  fixture,
  heading,
  link,
  pick,
  search,
  settled,
  test,
  visit,
} from "./support.js";

test.use({ viewport: { width: 390, height: 720 } });
test.beforeEach(({ page }) => visit(page));

const showPane = (page, name) => button(page.getByRole("group", { name: "Pane" }), name).click();
const isCutOff = (box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;

test("the first screen shows what runs, above the stepper", async ({ page }) => {
  for (const name of ["unmerged", "merged", "stripped"]) {
    await analysed(page, () => pick(page, fixture(`whoami/arm64/${name}`)));
    const runs = await page.locator("catscan-stage .svg").getByText("✓ runs", { exact: true }).boundingBox();
    expect(runs.y + runs.height, name).toBeLessThan((await page.locator("catscan-stepper").boundingBox()).y);
  }
});

test("Load order comes to the front from any pane", async ({ page }) => {
  for (const pane of ["Findings", "Classes", "Findings"]) {
    await showPane(page, pane);
    await button(page, "Load order").click();
    await expect(page.locator("catscan-launch h2")).toBeInViewport();
  }
});

test("the current class, and a search result in it, show the diagram", async ({ page }) => {
  for (const query of ["", "", "whoami", "whoami"]) {
    await showPane(page, "Classes");
    await search(page).fill(query);
    await settled(page);
    await expect(search(page)).toBeVisible();
    await page
      .getByRole("option", { name: /^(-\[)?TestObject/ })
      .first()
      .click();
    await expect(heading(page)).toBeInViewport();
  }
});

test("the first letter of a search, and Libraries, leave the list in front", async ({ page }) => {
  for (const act of [() => search(page).fill("w"), () => button(page, "Libraries").click()]) {
    await analysed(page, () => pick(page, fixture("whoami/arm64/merged")));
    await showPane(page, "Classes");
    await act();
    await settled(page);
    await expect(search(page)).toBeVisible();
  }
});

test("Try another link order shows its panel, even one that is open already", async ({ page }) => {
  for (let i = 0; i < 2; i++) {
    await showPane(page, "Findings");
    await button(page.locator("catscan-findings"), "Try another link order").click();
    await expect(button(page, "Move V1 later")).toBeInViewport();
  }
});

test("a new file or class opens at its top", async ({ page }) => {
  const stage = page.locator("catscan-stage");
  const scrollDown = () => stage.evaluate((box) => box.scrollTo(0, 500));
  const expectTop = async (name) => {
    await expect(heading(page)).toHaveText(name);
    await settled(page);
    expect(await stage.evaluate((box) => box.scrollTop)).toBe(0);
  };
  await scrollDown();
  await analysed(page, () => pick(page, fixture("whoami/arm64/merged")));
  await expectTop("TestObject");
  await expect(stage.getByText(/replay/i).first()).toBeInViewport();

  await scrollDown();
  await drop(page, fixture("shop/Shop.app"));
  await expectTop("UIView");
  await scrollDown();
  await showPane(page, "Classes");
  await page.getByRole("option", { name: /^Cart/ }).click();
  await expectTop("Cart");
  await showPane(page, "Findings");
  await button(page, /-\[UIView left\]/).click();
  await showPane(page, "Diagram");
  await expectTop("UIView");
});

test("the captions of two runtimes do not cover the step", async ({ page }) => {
  await page.evaluate(() => location.assign("#class=TestObject&compare=818.2"));
  await expect(page.locator(".caption")).toHaveCount(2);
  for (const direction of ["Previous step", "Previous step", "Next step"]) {
    await button(page, direction).click();
    await settled(page);
    await expect(page.locator(".caption h3")).toHaveText([/^objc4-756.2/, /^objc4-818.2/]);
    const step = await page.locator("catscan-stage [data-current]").first().boundingBox();
    const captions = await page.locator(".captions").boundingBox();
    expect(step.y).toBeGreaterThan(0);
    expect(step.y + step.height).toBeLessThanOrEqual(Math.min(captions.y, 720));
  }
});

test("every column of Bytes, and the whole of an error, is in view", async ({ page }) => {
  await page.locator("catscan-stage [data-record]").first().click();
  const body = page.getByRole("dialog").locator(".body");
  await expect(body.locator("td").first()).toBeVisible();
  expect(await body.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await page.keyboard.press("Escape");

  await drop(page, fixture("whoami/arm64/stripped"));
  for (const file of [fixture("shop/Shop-LinkMap.txt"), fixture("README.md")]) {
    await pick(page, file);
    await expect(page.getByRole("alert")).toContainText(file.split("/").at(-1));
    expect(await page.getByRole("alert").locator("ul").evaluate(isCutOff)).toBe(false);
    await expect(button(page.getByRole("alert"), "Close")).toBeInViewport({ ratio: 1 });
  }
});

/** Runs in the page: the methods whose sign is on another line than the rest of their name. */
function strandedSigns() {
  const roots = (root) => [
    root,
    ...[...root.querySelectorAll("*")].flatMap((e) => (e.shadowRoot ? roots(e.shadowRoot) : [])),
  ];
  const stranded = [];
  for (const root of roots(document)) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      for (const { index } of node.data.matchAll(/[-+]\[/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + 2);
        if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) stranded.push(node.data);
      }
    }
  }
  return stranded;
}

test("a method's sign stays with its name", async ({ page }) => {
  const name = "AnInconvenientlyLongViewControllerTransitionCoordinator";
  const methods = ["whoami", "aSelectorThatIsAlsoFarLongerThanAnyLineOfAPhone"].map((s) => `- (void)${s} {}`).join(" ");
  const categories = ["A", "B"].map((category) => `@implementation ${name} (${category}) ${methods} @end`).join("\n");
  await drop(page, link("App", `@interface ${name} : NSObject @end @implementation ${name} @end ${categories}`));
  for (const [pane, fragment] of [
    ["Findings", "#"],
    ["Classes", "#query=whoami"],
    ["Diagram", `#class=${name}&reorder=1&categories=1.0`],
    ["Diagram", `#class=${name}&mode=send&selector=whoami`],
    ["Diagram", "#view=lookup&message=whoami"],
  ]) {
    await page.evaluate((fragment) => location.assign(fragment), fragment);
    await showPane(page, pane);
    await settled(page);
    expect.soft(await page.evaluate(strandedSigns), `${pane} ${fragment}`).toEqual([]);
  }
});
