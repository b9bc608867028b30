import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { deflateSync, inflateSync } from "node:zlib";
import { add, edited, members, openPlayground, order } from "./playground-support.js";
import {
  button,
  clickInMenu,
  diagram,
  drop,
  expect,
  fileURL,
  fixture,
  heading,
  root,
  selectInMenu,
  test,
  visit,
} from "./support.js";

const frozen = readFileSync(fixture("scenes/version1.link"), "utf8").trim();
const pack = (json) => `1.${deflateSync(json).toString("base64url")}`;
const link = (page) => page.getByRole("dialog").getByLabel("Link", { exact: true });

test("a link from a hosted page holds the scene and the view, and opens elsewhere", async ({ page, context }) => {
  const server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/html" }).end(readFileSync(join(root, "dist/catscan.html")));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve).unref());
  const address = `http://127.0.0.1:${server.address().port}/tools/catscan.html`;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await openPlayground(page, address);
  await add(page, "Animal(Eat)", "-secretRecipe");
  await selectInMenu(page, "Runtime version", "818.2");
  await button(page, "Share…").click();
  await expect(page.getByRole("dialog").getByRole("row", { name: "Methods" })).toContainText("-secretRecipe");
  await button(page, "Copy link").click();
  await expect(button(page, "Copied")).toBeVisible();
  const url = await page.evaluate(() => navigator.clipboard.readText());
  expect(url.startsWith(`${address}#`)).toBe(true);
  expect(page.url()).toBe(`${address}#screen=playground`);

  const packed = new URLSearchParams(url.split("#")[1]).get("scene");
  expect(JSON.parse(inflateSync(Buffer.from(packed.slice(2), "base64url"))).catscanScene).toBe(1);
  const other = await context.newPage();
  await visit(other, "", url);
  await expect(members(other, "Animal(Eat)")).toHaveText(["-run", "-eat", "-secretRecipe"]);
  await expect(other.getByLabel("Runtime", { exact: false }).first()).toHaveValue("818.2");
  await expect(other).toHaveURL(`${address}#screen=playground`);
  server.close();
});

test("a private class's scene stays out of the address, and a local path out of its link", async ({ page }) => {
  await visit(page);
  await drop(page, fixture("shop/Shop.app"));
  await page.locator("catscan-classes").getByText("Cart", { exact: true }).click();
  await expect(heading(page)).toHaveText("Cart");
  expect(new URL(page.url()).hash + (await page.title())).toBe("catscan");
  await page.goBack();
  await page.goForward();
  await expect(heading(page)).toHaveText("Cart");
  await page.locator("catscan-classes").getByText("UIView", { exact: true }).click();
  await clickInMenu(page, "Open in the playground");
  await add(page, "UIView(Chain)", "-top");
  await button(page, "Share…").click();
  await expect(page.getByRole("dialog").getByRole("row", { name: "Images" })).toHaveText(/Chain, Debug, Layout, Shop/);
  await expect(page.getByRole("dialog")).not.toContainText("Cart");
  await expect(link(page)).toHaveValue(/^#screen=playground&begin=1&scene=1\./);
  await page.getByLabel("Address of a catscan page").fill("https://docs.example/catscan/");
  await expect(link(page)).toHaveValue(/^https:\/\/docs\.example\/catscan\/#screen=playground&begin=1&scene=1\./);
  await page.getByLabel("Address of a catscan page").fill("wiki.example/catscan/");
  await expect(link(page)).toHaveValue(/^https:\/\/wiki\.example\/catscan\/#screen=/);
  await page.getByLabel("Address of a catscan page").fill("/Users/me/catscan.html");
  await expect(page.getByRole("dialog")).toContainText("not a web address");
  await expect(link(page)).toHaveValue(/^#screen=/);
  expect(page.url()).toBe(`${fileURL("dist/index.html")}#screen=playground`);
  await page.reload();
  await expect(members(page, "UIView(Chain)")).toContainText(["-top"]);
});

test("the frozen version-1 link opens, as a step that can be undone", async ({ page }) => {
  await openPlayground(page);
  await add(page, "Animal", "-mine");
  await page.goto(`${fileURL("dist/index.html")}#screen=playground&scene=${frozen}&class=Dog&loader=dyld3`);
  await expect(heading(page)).toHaveText("Dog");
  await expect(order(page)).toHaveText([/Play/, /Eat/, /Pets at 0x7f01/]);
  await button(page, "Undo").click();
  await expect(members(page, "Animal")).toContainText(["-mine"]);
});

test("a link that is cut after its scene says so, and opens its scene", async ({ page }) => {
  await visit(page, `#screen=playground&scene=${frozen}&class=Dog&runtime=818.2`);
  await expect(heading(page)).toHaveText("Dog");
  await button(page, "Share…").click();
  const whole = await link(page).inputValue();
  await page.keyboard.press("Escape");
  const cutAfter = (text) => whole.slice(0, whole.indexOf(text) + text.length);
  const older = `#screen=playground&scene=${frozen}&class=Do`;
  const packed = new URLSearchParams(whole).get("scene");
  const cuts = [...[packed, `${packed}&`, "&class=Do", "&class=Dog", "&runtime=81", "&en"].map(cutAfter), older];
  const bare = pack('{"catscanScene": 1, "classes": [{"name": "Bare"}]}');
  const unmarked = [
    `#screen=playground&scene=${frozen}`,
    `${older}g`,
    `#screen=playground&scene=${bare}&class=Bare&mode=send`,
  ];
  for (const fragment of [...cuts, ...unmarked, whole]) {
    await page.evaluate((fragment) => location.assign(fragment), fragment);
    await expect(page).toHaveURL(/#screen=playground$/);
    await edited(page);
    await expect(page.locator(".trouble")).toHaveText(cuts.includes(fragment) ? [/cut short/] : []);
    if (!fragment.includes(bare)) await expect(diagram(page)).toBeVisible();
  }
});

test("a link that is cut before its scene says so", async ({ page }) => {
  await visit(page, "#screen=playground&begin=1&sce");
  await expect(page.locator(".trouble")).toContainText("damaged or cut short");
});

for (const [what, packed, message] of [
  ["cut off", frozen.slice(0, -9), "damaged or cut short"],
  ["garbled", "%%%", "damaged or cut short"],
  ["newer", `2${frozen.slice(1)}`, "link is of version 2"],
  ["of a newer scene", pack('{"catscanScene": 7}'), "scene of version 7"],
  ["a bomb", pack(" ".repeat(40 << 20)), "at most 2 MiB"],
]) {
  test(`a link that is ${what} says so, and leaves the playground usable`, async ({ page }) => {
    await visit(page, `#screen=playground&scene=${packed}`);
    await expect(page.locator(".trouble")).toContainText(message);
    await edited(page);
    await expect(page.locator(".trouble")).toBeVisible();
    await add(page, "Animal(Play)", "-eat");
    await expect(page.locator("catscan-findings")).toContainText("-[Animal eat]");
  });
}
