import { readFileSync } from "node:fs";
import {
  analysed,
  build,
  button,
  clickInMenu,
  diagram,
  expect,
  exported,
  fixture,
  pick,
  selectInMenu,
  settled,
  test,
  visit,
} from "./support.js";

const caption = (page) => page.locator(".caption h3");
const line = (page) => page.locator(".code [aria-current]");
const calls = (page) => page.getByLabel("Call of attachLists");
const fragment = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1));

test.beforeEach(({ page }) => visit(page));

test("buttons and arrow keys step forward and back", async ({ page }) => {
  await expect(line(page)).toContainText("memmove");
  await button(page, "Next step").click();
  await expect(line(page)).toContainText("memcpy");
  await expect(button(page, "Next step")).toBeDisabled();
  await page.keyboard.press("ArrowLeft");
  await expect(line(page)).toContainText("memmove");
  await page.keyboard.press("ArrowLeft");
  await expect(line(page)).toContainText("realloc");
  await page.keyboard.press("ArrowRight");
  await expect(line(page)).toContainText("memmove");

  await calls(page).selectOption("real 1");
  await expect(button(page, "Previous step")).toBeDisabled();
});

test("play runs from the first call to the last step, and stops", async ({ page }) => {
  await button(page, "Play").click();
  await expect(calls(page)).toHaveValue("real 1");
  await expect(button(page, "Pause")).toBeVisible();
  await expect(button(page, "Play")).toBeVisible({ timeout: 60_000 });
  await expect(button(page, "Next step")).toBeDisabled();
});

test("in mid-slide a pointer is between its slots", async ({ page }) => {
  await button(page, "Previous step").click();
  await expect(line(page)).toContainText("realloc");
  // Hold every animation at its start, however slow this machine is.
  const browser = await page.context().newCDPSession(page);
  await browser.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await button(page, "Next step").click();
  await expect(line(page)).toContainText("memmove");

  const [from, middle, to] = await diagram(page)
    .locator("g.slide")
    .first()
    .evaluate((pointer) => {
      const centre = (element) => element.getBoundingClientRect().x + element.getBoundingClientRect().width / 2;
      const [slide] = pointer.getAnimations();
      slide.currentTime = 350;
      const middle = centre(pointer);
      slide.finish();
      return [centre(pointer.getRootNode().getElementById(pointer.dataset.from)), middle, centre(pointer)];
    });
  expect(middle).toBeGreaterThan(from + 5);
  expect(middle).toBeLessThan(to - 5);
});

test("nothing moves for a reader who prefers reduced motion", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await button(page, "Next step").click();
  await expect(line(page)).toContainText("memcpy");
  expect(
    await diagram(page)
      .locator("g.slide")
      .first()
      .evaluate((pointer) => getComputedStyle(pointer).animationName),
  ).toBe("none");
});

test("another runtime replaces memmove, and two can be stepped side by side", async ({ page }) => {
  await expect(page.getByLabel("Runtime version").locator("option")).toHaveCount(5);
  await selectInMenu(page, "Runtime version", "818.2");
  await expect(page.locator(".caption .code")).toContainText("malloc");
  await expect(page.locator(".caption .code")).not.toContainText("memmove");

  await selectInMenu(page, "Second version, side by side", "756.2");
  await expect(page.locator(".caption .code")).toHaveText([/malloc/, /memmove/]);
  const before = await caption(page).allTextContents();
  await button(page, "Previous step").click();
  for (const i of [0, 1]) await expect(caption(page).nth(i)).not.toHaveText(before[i]);
});

test("both sides, all three arrays, the overview and the text equivalent", async ({ page }) => {
  await selectInMenu(page, "Array", "protocols");
  await expect(diagram(page)).toContainText("Tracking");
  await selectInMenu(page, "Array", "properties");
  await expect(diagram(page)).toContainText("property_list_t");
  await selectInMenu(page, "Array", "methods");
  await page.getByLabel("Side", { exact: true }).selectOption("class");
  await expect(diagram(page)).toContainText("+startAds");

  await button(page, "Overview").click();
  await expect(diagram(page)).not.toContainText("memmove");
  await page.getByText("The diagram in words").click();
  await expect(page.locator("catscan-stage details")).toContainText(/V2.*V1/s);
});

test("a message is sent list by list, and stops at the first match", async ({ page }) => {
  await button(page, "Send").click();
  await expect(page.getByLabel("Selector to send")).toHaveValue("whoami");
  const steps = page.locator("catscan-stepper .steps button");
  const toFirstList = await steps.count();
  await page.getByLabel("Pick one…").selectOption("greet");
  await expect(steps).toHaveCount(toFirstList + 1);
  await page.getByLabel("Selector to send").fill("reset");
  await page.keyboard.press("Enter");
  await expect(steps).toHaveCount(toFirstList + 2);
  await steps.last().click();
  await expect(diagram(page).locator("[data-verdict=runs]")).toContainText("TestObject");
});

test("another link order, by keyboard or by drag, changes the winner, with one click back", async ({ page }) => {
  const chips = page.locator("catscan-reorder ol li");
  const whatIf = page.locator(".notice.whatif");
  await button(page.locator("catscan-findings"), "Try another link order").click();
  await expect(chips).toHaveText([/V1/, /V2/]);

  await button(page, /Move .*V1.* later/).focus();
  await page.keyboard.press("ArrowRight");
  await expect(chips).toHaveText([/V2/, /V1/]);
  await expect(button(page, /Move .*V1.* later/)).toBeFocused();
  await expect(page.locator(".changes")).toContainText("whoami");
  await whatIf.getByRole("button").click();
  await expect(chips).toHaveText([/V1/, /V2/]);
  await expect(whatIf).toHaveCount(0);

  await chips.last().dragTo(chips.first());
  await expect(chips).toHaveText([/V2/, /V1/]);
  await expect(whatIf).toBeVisible();
  expect(fragment(page).has("categories")).toBe(true);
});

test("among many categories, one is found and moved to the winning end", async ({ page }) => {
  await button(page, "Open").click();
  await button(page, "The example with 65 categories").click();
  await expect(page.locator("catscan-stage h2")).toHaveText("Crowded");
  await button(page, "Reorder").click();
  const chips = page.locator("catscan-reorder ol li");
  await expect(chips).toHaveCount(40);
  const first = await chips.first().locator(".mono").textContent();
  await page.locator("catscan-reorder input").fill(first);
  await chips.first().getByRole("button").first().press("End");
  await expect(page.locator(".notice.whatif")).toBeVisible();
  await page.locator("catscan-reorder input").fill("");
  await expect(chips.last()).toContainText(first);
});

test("records open as fields, and pointers lead on, to the IMPs that nm lists", async ({ page }) => {
  await analysed(page, () => pick(page, fixture("whoami/arm64/unmerged")));
  const [, imp] = readFileSync(fixture("whoami/arm64/unmerged.nm.txt"), "utf8").match(
    /0+(\w+) t -\[TestObject\(V1\) whoami\]/,
  );
  const dialog = page.getByRole("dialog");
  const follow = async (field, record) => {
    await dialog
      .getByRole("row")
      .filter({ has: page.getByRole("cell", { name: field, exact: true }) })
      .getByRole("button")
      .click();
    await expect(dialog.getByRole("heading")).toContainText(record);
  };
  await clickInMenu(page, "Bytes");
  await follow("bits", "class_ro_t");
  await button(dialog, "Back").click();
  await expect(dialog.getByRole("heading")).toContainText("class_t");
  await button(dialog, "Close").click();

  await button(page, "Load order").click();
  await button(page, "__objc_catlist").click();
  await follow("[0]", "category_t");
  await follow("instanceMethods", "method_list_t");
  await expect(dialog).toContainText(`0x${imp}`);
});

/** Twenty categories on a class of the app and twenty on a system class. Three of each define one long selector. */
const crowd = `@interface Cart : NSObject @end @implementation Cart - (int)total { return 0; } @end
${["Cart", "UIView"]
  .flatMap((name) =>
    Array.from({ length: 20 }, (_, i) => {
      const rival = [3, 7, 12].includes(i)
        ? `- (int)xx_priceWithTaxInCurrency:(int)a rounded:(int)b { return ${i}; }`
        : "";
      return `@implementation ${name} (CheckoutAdditions${i}) - (int)xx_a${i} { return 1; } ${rival} - (int)xx_b${i} { return 2; } @end`;
    }),
  )
  .join("\n")}`;

for (const [name, script] of Object.entries({
  crowded: `exe App a.o "\${UNMERGED[@]}"`,
  merged: "exe App a.o",
  stripped: `exe App a.o; "\${LLVM}llvm-strip" App`,
})) {
  test(`the first screen of a ${name} class shows its whole collision`, async ({ page }) => {
    await page.setViewportSize({ width: 1280, height: 720 });
    await analysed(page, () => pick(page, `${build(crowd, `occ a.o source.m; ${script}`)}/App`));
    for (const [className, call] of [
      ["Cart", "call 14 of 21 decides"],
      ["UIView", "call 13 of 20 decides"],
    ]) {
      await page.locator("catscan-classes").getByText(className, { exact: true }).click();
      await expect(page.locator("catscan-stage h2")).toHaveText(className);
      const part = (selector) => diagram(page).locator(selector);
      await expect(part("[id$=-heading]")).toContainText(call);
      if (name !== "crowded") await expect(part("[id$=-heading]")).toContainText(/really happens: .*merged.*Replay/s);
      await expect(part("[id$=-step-3]")).toContainText("After memmove");
      await expect(part("[data-verdict]")).toHaveText([/✓ runs/, /shadowed/, /shadowed/]);
      const parts = await part("[id$=-heading], [id$=-step-1], [id$=-step-3], [id$=-step-4], [data-verdict]").all();
      for (const each of [...parts, line(page), button(page, "Next step")])
        await expect(each).toBeInViewport({ ratio: 0.99 });
      expect((await page.locator("catscan-stage .controls").boundingBox()).height).toBeLessThan(40);
    }
  });
}

test("every runtime, and a comparison, has the rivals on the first screen", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await analysed(page, () => pick(page, `${build(crowd, "occ a.o source.m; exe App a.o")}/App`));
  for (const [label, version] of [
    ["Runtime version", "781.2"],
    ["Runtime version", "818.2"],
    ["Runtime version", "951.1"],
    ["Second version, side by side", "756.2"],
  ]) {
    await selectInMenu(page, label, version);
    await expect(diagram(page)).toContainText(`objc4-${version}`);
    await expect(diagram(page).locator("[data-verdict]")).toHaveCount(3);
    for (const verdict of await diagram(page)
      .getByText(/^(✓ runs|shadowed)$/)
      .all())
      await expect(verdict).toBeInViewport({ ratio: 0.99 });
  }
});

test("twelve rivals have a slot and a verdict each on the first screen", async ({ page }) => {
  const categories = Array.from({ length: 24 }, (_, i) => {
    const selector = i % 2 ? "xx_left" : `xx_other${i}`;
    return `@implementation UIView (Layout${i}) - (int)${selector} { return ${i}; } @end`;
  });
  await page.setViewportSize({ width: 1280, height: 720 });
  await analysed(page, () => pick(page, `${build(categories.join("\n"), "occ a.o source.m; exe App a.o")}/App`));
  await expect(diagram(page).locator("[id*=-step-4-slot-][data-slot]")).toContainText([..."ABCDEFGHIJKL"]);
  const verdicts = diagram(page).locator("[data-verdict]");
  await expect(verdicts).toHaveCount(12);
  await expect(verdicts.first()).toHaveText(/✓ runs.*A \[0\] \(Layout23\)/s);
  await expect(verdicts.last()).toBeInViewport({ ratio: 0.99 });
});

test("a slot opens its list's bytes, where entries have the numbers that the picture gives", async ({ page }) => {
  await analysed(page, () => pick(page, fixture("whoami/arm64/stripped")));
  const [, index, imp] = (await diagram(page).locator("[data-verdict=shadowed]").first().textContent()).match(
    /#(\d+) (0x\w+)/,
  );
  await diagram(page).locator("#catscan-replay-step-4-slot-1").click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("heading")).toContainText("method_list_t");
  await expect(dialog.getByRole("row").filter({ hasText: imp })).toContainText(`[${index}]`);
  await expect(dialog).toContainText("from entry 3 on");
  await expect(dialog.getByRole("row").nth(1)).toContainText("[3]");
  await button(page, "Back").click();
  await expect(dialog.getByRole("row").filter({ hasText: "[0]" })).toHaveCount(3);
});

test("what really happens is one click from the replay", async ({ page }) => {
  await analysed(page, () => pick(page, fixture("whoami/arm64/merged")));
  await button(page, "Show what really happens").click();
  await expect(diagram(page)).toContainText("TestObject · merged");
  await calls(page).selectOption("replay 3");
  await expect(diagram(page)).toContainText("After memmove");
});

test("a step below the fold is announced, one click away", async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 460 });
  await page.goto("about:blank");
  await visit(page, "#runtime=818.2&step=5");
  await button(page, "This step is below").click();
  await expect(diagram(page).locator("[data-current]")).toBeInViewport();
  await expect(button(page, "This step is below")).toBeHidden();
});

test("the view exports as SVG and PNG", async ({ page }) => {
  await button(page, "Next step").click();
  await settled(page);
  const svg = (await exported(page, "Diagram as SVG")).toString();
  expect(svg).toContain((await caption(page).textContent()).trim());

  const png = await exported(page, "Diagram as PNG");
  expect(png.subarray(1, 4).toString()).toBe("PNG");
  expect(png.readUInt32BE(16)).toBe(2 * Number(svg.match(/ width="(\d+)"/)[1]));
});
