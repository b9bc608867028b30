// What is open, and what the banners say of it: files that change on disk, evidence, errors, addresses and reloads.
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  analysed,
  button,
  chosen,
  drag,
  drop,
  expect,
  fixture,
  heading,
  pick,
  rebuild,
  scratch,
  settled,
  test,
  visit,
} from "./support.js";

const alert = (page) => page.getByRole("alert");
const winner = (page) => chosen(page).locator(".runs");
const linkMap = fixture("shop/Shop-LinkMap.txt");
const addByStrip = (page, file) => drag(page, [file], { x: 1380, y: 400 });
const png = { name: "photo.png", mimeType: "image/png", buffer: Buffer.from("\x89PNG\r\n\x1a\n", "latin1") };

async function openCopyOfShop(page) {
  const app = join(scratch(), "Shop.app");
  cpSync(fixture("shop/Shop.app"), app, { recursive: true });
  await drop(page, app);
  await expect(winner(page)).toContainText("Layout");
  return app;
}

async function expectChanged(page) {
  await expect(alert(page)).toContainText("Shop.app has changed; open it again");
  await settled(page);
  await expect(alert(page)).not.toContainText("FileReader");
}

test.beforeEach(({ page }) => visit(page));

test("adding to an app that was rebuilt says so and keeps the result, until it is opened again", async ({ page }) => {
  const app = await openCopyOfShop(page);
  rebuild(join(app, "Shop"));
  await addByStrip(page, linkMap);
  await expectChanged(page);
  await expect(winner(page)).toContainText("Layout");
  await expect(button(page, "Shop.app")).toBeVisible();

  await analysed(page, () => addByStrip(page, app));
  await expect(alert(page)).toBeEmpty();
  await expect(button(page, "Shop.app")).toBeVisible();
});

test("another loader, or Back, does not read an app that has lost a framework", async ({ page }) => {
  const app = await openCopyOfShop(page);
  rmSync(join(app, "Frameworks/Layout.framework/Layout"));
  await button(page, "Load order").click();
  await button(page, "dyld2").click();
  await expectChanged(page);
  await expect(winner(page)).toContainText("Layout");

  await drop(page, fixture("whoami/arm64/merged"));
  await expect(alert(page)).toBeEmpty();
  await page.goBack();
  await expectChanged(page);
  await expect(heading(page)).toHaveText("TestObject");
});

test("a change that is met while browsing is said, and no report is saved from what is left", async ({ page }) => {
  const app = await openCopyOfShop(page);
  // Files that are read after the app push its blocks out of the worker's cache.
  const others = Array.from({ length: 70 }, (_, i) => ({ ...png, name: `${i}.png` }));
  await pick(page, others);
  await button(alert(page), "Close").click();
  rebuild(join(app, "Shop"));
  await button(page, "Load order").click();
  await button(page, "__objc_catlist").first().click();
  await expectChanged(page);
  await expect(page.getByRole("dialog")).toContainText("Shop.app has changed");
  await page.keyboard.press("Escape");
  await page.getByRole("option", { name: /^Cart/ }).click();
  await expect(heading(page)).toHaveText("Cart");

  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await button(page, "Export").click();
  await button(page, "Findings as JSON").click();
  await settled(page);
  expect(downloads).toEqual([]);
});

test("a link map or a dSYM that is opened over its app is added to it", async ({ page }) => {
  await drop(page, fixture("shop/Shop.app"));
  await analysed(page, () => pick(page, linkMap));
  await expect(page.locator("catscan-findings")).toContainText("AdsCart");
  await drop(page, fixture("shop/Shop.app.dSYM"));
  await expect(button(page, "Shop.app + Shop-LinkMap.txt + Shop.app.dSYM")).toBeVisible();
  await expect(alert(page)).toBeEmpty();
});

test("evidence of another build is not added, and none is added to the example", async ({ page }) => {
  await pick(page, linkMap);
  await expect(alert(page)).toContainText("Shop-LinkMap.txt:");
  await drop(page, fixture("whoami/arm64/stripped"));
  await pick(page, linkMap);
  await expect(alert(page)).toContainText("does not match what is open");
  await expect(alert(page)).toContainText("Shop-LinkMap.txt:");
  await expect(button(page, "stripped")).toBeVisible();
});

test("an error offers nothing useless, follows the language, and ends with Back", async ({ page }) => {
  await drop(page, fixture("shop/Shop.app"));
  await page.getByRole("option", { name: /^Cart/ }).click();
  for (const file of [{ ...png, name: "empty", buffer: Buffer.alloc(0) }, png]) {
    await pick(page, file);
    await expect(alert(page)).toContainText(`${file.name}:`);
    await expect(alert(page).getByRole("button")).toHaveCount(1);
  }
  await button(page, "中文").click();
  await expect(alert(page)).toContainText("其中没有可以检查的内容");
  await expect(alert(page).locator("li")).toHaveText(/^photo\.png：.*\p{Script=Han}/u);
  await page.goBack();
  await expect(alert(page)).toBeEmpty();
});

test("an error that the analysis gives follows the language too", async ({ page }) => {
  await page.evaluate(() => location.assign("#arch=i386"));
  await expect(alert(page).locator("li")).toContainText("i386");
  await button(page, "中文").click();
  await expect(alert(page).locator("li")).toHaveText(/\p{Script=Han}/u);
});

test("each example's address opens that example", async ({ page, context }) => {
  await button(page, "Open").click();
  await button(page, "The example with 65 categories").click();
  await page.getByRole("option", { name: /^Crowded/ }).click();
  await expect(page).toHaveURL(/#example=Crowded&.*class=Crowded/);
  const other = await context.newPage();
  await visit(other, "", page.url());
  await expect(heading(other)).toHaveText("Crowded");

  await page.reload();
  await expect(heading(page)).toHaveText("Crowded");
  await expect(alert(page)).toBeEmpty();
  await page.evaluate(() => location.assign("#class=TestObject"));
  await expect(heading(page)).toHaveText("TestObject");
  await page.goBack();
  await expect(heading(page)).toHaveText("Crowded");
  await page.evaluate(() => location.assign("#example=Nowhere"));
  await expect(alert(page)).toContainText("Nowhere");
});

test("a reload says that it has lost the user's files, whose name is not in the address", async ({ page }) => {
  await drop(page, fixture("shop/Shop.app"));
  await page.reload();
  await expect(alert(page)).toContainText("Shop.app is no longer open");
  await expect(heading(page)).toHaveText("TestObject");
  expect(page.url()).not.toContain("Shop");
  await drop(page, fixture("shop/Shop.app"));
  await expect(alert(page)).toBeEmpty();
});

test("a report is named after what is open and names no flag, and only a diagram in view is exported", async ({
  page,
}) => {
  await drop(page, fixture("shop/Shop.app"), fixture("shop/libAds.a"));
  await button(page, "Load order").click();
  await button(page, "Export").click();
  await expect(button(page, /^Diagram as/)).toHaveCount(0);
  await page.keyboard.press("Escape");
  for (const [item, name] of [
    ["Findings as JSON", "Shop-findings.json"],
    ["Findings as Markdown", "Shop-findings.md"],
  ]) {
    const download = page.waitForEvent("download");
    await button(page, "Export").click();
    await button(page, item).click();
    expect((await download).suggestedFilename()).toBe(name);
    expect(readFileSync(await (await download).path(), "utf8")).not.toContain("--notes");
  }
});
