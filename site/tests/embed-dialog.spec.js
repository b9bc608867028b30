import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { baseOf, elementSnippet, pictureSnippet } from "../src/embed/dialog/snippets.ts";
import { article, reaches, test } from "./hosts.js";
import { button, diagram, drop, expect, fixture, heading, root, scratch, selectInMenu, visit } from "./support.js";

async function openDialog(page, form = "Element") {
  await button(page, "Embed").click();
  const dialog = page.getByRole("dialog", { name: "Embed" });
  await button(dialog, form).click();
  return dialog;
}

/** The text to paste, once it matches. */
async function snippet(dialog, pattern) {
  await expect(dialog.getByLabel("Text to paste")).toHaveValue(pattern);
  return dialog.getByLabel("Text to paste").inputValue();
}

/** Saves one of the dialog's files into the test's folder, and gives its bytes. */
async function saved(dialog, name) {
  const download = dialog.page().waitForEvent("download");
  await button(dialog, name).click();
  const path = join(scratch(), (await download).suggestedFilename());
  await (await download).saveAs(path);
  return readFileSync(path);
}

const caption = (scope) => scope.locator(".caption h3");

test("from the playground to a link, to an embed, to the full page", async ({ page, serve }) => {
  const catscan = await serve(join(root, "dist"));
  await visit(page, "", catscan);
  await button(page, "Playground").click();
  await page.getByLabel("Category name").last().fill("Nap");
  await page.keyboard.press("Enter");
  await expect(diagram(page)).toContainText("(Nap)");
  await selectInMenu(page, "Runtime version", "781.2");
  await expect(diagram(page)).toContainText("objc4-781.2");
  await button(page, "Share…").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  await page.goto("about:blank");
  await page.goto(link);
  await expect(diagram(page)).toContainText("(Nap)");
  const dialog = await openDialog(page);
  await button(dialog.getByLabel("Preview"), "Previous step").click();
  await dialog.getByLabel("Base URL").fill(catscan);
  await expect(caption(dialog)).toContainText("Step 2 of 4");
  const element = await snippet(dialog, /step="2"/);
  await button(dialog, "iframe").click();
  article(element + (await snippet(dialog, /^<iframe/)));

  await page.goto(await serve(scratch()));
  for (const name of ["catscan-view", "iframe"]) {
    await page.locator(name).scrollIntoViewIfNeeded();
    const embed = name === "iframe" ? page.frameLocator(name) : page.locator(name);
    await expect(caption(embed)).toContainText("Step 2 of 4");
    await button(embed, "Next step").click();
    await expect(embed.getByRole("link")).toHaveAttribute("href", /scene=1\..*step=3/);
    const popup = page.waitForEvent("popup");
    await embed.getByRole("link").click();
    const full = await popup;
    await expect(full.getByLabel("Category name").last()).toHaveValue("Nap");
    await expect(diagram(full)).toContainText("objc4-781.2");
    await expect(caption(full)).toContainText("Step 3 of 4");
    await full.close();
  }
});

test("a private binary travels as a scene, whose names are listed, and no path does", async ({ page }) => {
  await visit(page);
  await drop(page, fixture("shop/Shop.app"), fixture("shop/Shop.app.dSYM"));
  const dialog = await openDialog(page);
  await expect(heading(dialog)).toHaveText("UIView");
  await expect(dialog.locator(".names")).toContainText("Chain");
  await expect(dialog.locator(".names")).not.toContainText("Cart");
  expect((await new AxeBuilder({ page }).include("catscan-app").analyze()).violations).toEqual([]);

  await expect(dialog.getByLabel("Base URL")).toHaveValue("");
  await dialog.getByLabel("Base URL").fill(join(root, "dist"));
  await expect(dialog).toContainText("A path on your disk");
  await snippet(dialog, "");
  await expect(button(dialog, "Copy")).toBeDisabled();

  await dialog.getByLabel("Base URL").fill("./catscan");
  await dialog.getByLabel("Findings").check();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(dialog, "Copy").click();
  await expect(button(dialog, "Copied")).toBeVisible();
  const text = await page.evaluate(() => navigator.clipboard.readText());
  expect(text).not.toMatch(/file:|testdata|Cart/);

  cpSync(join(root, "dist/embed.js"), join(scratch(), "catscan/embed.js"));
  await page.goto(article(text));
  await reaches(page.locator("catscan-view"), "ready");
  await expect(page.locator(".finding").first()).toContainText("-[UIView left]");
});

test("SVGs are light and dark, still or playing, and their markup finds them", async ({ page }) => {
  await visit(page);
  const dialog = await openDialog(page, "SVG");
  const still = String(await saved(dialog, "TestObject-3-light.svg"));
  expect(still).toContain("Step 3 of 4");
  expect(still).not.toMatch(/@keyframes|\/src\//);

  await dialog.getByLabel("Self-playing").check();
  for (const name of ["TestObject-light.svg", "TestObject-dark.svg"]) {
    const svg = String(await saved(dialog, name));
    expect(svg).toContain("@keyframes");
    expect(svg).not.toMatch(/<script|foreignObject|@font-face|@import/);
  }
  const picture = await snippet(dialog, /^<picture>/);
  await button(dialog, "Dark").click();
  await snippet(dialog, /^!\[.*TestObject.*\]\(TestObject\.svg\)$/);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto(article(picture));
  const [source, width] = await page.locator("img").evaluate((image) => [image.currentSrc, image.naturalWidth]);
  expect([source.split("/").at(-1), width]).toEqual(["TestObject-dark.svg", 860]);
});

test("any step of a lesson is a live figure, an SVG, and a PNG of twice its size", async ({ page }) => {
  await visit(page, "#screen=lessons&lesson=7&step=2");
  const dialog = await openDialog(page);
  await dialog.getByLabel("Base URL").fill("https://example.com/catscan/index.html");
  await button(dialog, "Next step").first().click();
  await snippet(dialog, /src="https:\/\/example.com\/catscan\/embed.js".*\n<catscan-view lesson="7" step="3"/);
  await expect(dialog.locator("catscan-lesson h2")).toContainText("Lesson 7");

  await button(dialog, "Light").click();
  await button(dialog, "SVG").click();
  const [width, height] = String(await saved(dialog, /\.svg$/))
    .match(/width="(\d+)" height="(\d+)"/)
    .slice(1);
  await button(dialog, "PNG").click();
  const png = await saved(dialog, /\.png$/);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([width * 2, height * 2]);
  const image = await snippet(dialog, new RegExp(`^<img src=".*png" alt=".+" width="${width}">$`));
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(article(image));
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test("a base URL is a web address or a folder of a site, and never a local path", () => {
  const base = (typed) => baseOf(typed, "file:///data/me/catscan.html");
  const local = ["", "file:///a/dist/", "/Users/a/dist", "~/dist", "C:\\dist", "C:/dist", ".\\dist", "\\\\host\\a"];
  for (const typed of [...local, "/data/me", "javascript:1", "https://"]) expect(base(typed), typed).toBeUndefined();
  for (const [typed, folder] of Object.entries({
    " https://me:secret@example.com/a b/embed.js?v=1#x ": "https://example.com/a%20b/",
    "https://example.com": "https://example.com/",
    "example.com/catscan": "https://example.com/catscan/",
    "//cdn.example.com/x/": "https://cdn.example.com/x/",
    "localhost:8000": "http://localhost:8000/",
    "/catscan/": "/catscan/",
    "catscan/": "catscan/",
    "v1.2/embed.js": "v1.2/",
    "embed.js": "./",
    "/": "/",
    ".": "./",
    "../a": "../a/",
  })) {
    expect(base(typed), typed).toBe(folder);
  }
});

for (const [file, mover, winner] of [
  ["whoami/arm64/unmerged", "V1", /category V1, instead of category V2/],
  ["whoami/arm64/merged", "V1", /category V1, instead of category V2/],
  ["shop/Shop.app", "Layout", /-\[UIView left\]: .*Chain, instead of .*Layout/],
]) {
  for (const where of ["page", "preview"]) {
    test(`an order of ${file} that is tried in the ${where} is previewed and published`, async ({ page }) => {
      await visit(page);
      await drop(page, fixture(file));
      const reorder = async (scope) => {
        await button(scope.locator("catscan-stage"), "Reorder").click();
        await button(scope, `Move ${mover} later`).click();
        await expect(scope.locator(".changes")).toContainText(winner);
      };
      if (where === "page") await reorder(page);
      const dialog = await openDialog(page);
      if (where === "preview") await reorder(dialog);
      await dialog.getByLabel("Base URL").fill("catscan/");
      const text = await snippet(dialog, /(categories|images)=/);
      await expect(dialog.locator(".changes")).toContainText(winner);
      await button(dialog, "SVG").click();
      expect(String(await saved(dialog, /light\.svg$/))).toContain("What if");

      cpSync(join(root, "dist/embed.js"), join(scratch(), "catscan/embed.js"));
      await page.goto(article(text));
      await expect(page.locator(".changes")).toContainText(winner);
    });
  }
}

test("an embed from the playground holds one class, under the name that was just typed", async ({ page }) => {
  await visit(page, "#screen=playground");
  await button(page, "Add class").click();
  await page.getByLabel("Image name").fill("<b>x</b>");
  await page.getByLabel("Class name").first().click();
  await page.getByLabel("Class name").first().fill("Beast");
  // A tap on a phone leaves the focus in the field.
  await button(page, "Embed").dispatchEvent("click");
  const dialog = page.getByRole("dialog", { name: "Embed" });
  await dialog.getByLabel("Base URL").fill("/catscan/");
  const text = await snippet(dialog, /src="\/catscan\/embed.js".*class-name="Beast"/s);
  expect(text).not.toMatch(/Animal|MyClass/);
  await expect(dialog.locator("catscan-stage .name")).toContainText("<b>x</b>");
});

test("names full of markup stay text in a snippet", async ({ page }) => {
  const name = '</script><!--<script>"&amp;<img>';
  const scene = JSON.stringify({ name });
  await page.goto(article(elementSnippet("./", { "class-name": name }, name, scene)));
  await expect(page.locator("catscan-view")).toHaveAttribute("class-name", name);
  await expect(page.locator("p")).toHaveText(name);
  expect(JSON.parse(await page.locator("catscan-view script").textContent())).toEqual({ name });
  expect(pictureSnippet(["a.svg"], "-[A b](c) <i>")).toBe("![-\\[A b\\](c) \\<i\\>](a.svg)");
});
