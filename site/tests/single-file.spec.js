import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "./hosts.js";
import { button, chosen, diagram, drop, expect, fixture, heading, root, scratch, visit } from "./support.js";

const single = join(root, "dist/catscan.html");

test("the single file is at most 5 MB", () => {
  expect(statSync(single).size).toBeLessThanOrEqual(5_000_000);
});

test("the hosted page offers the single file, which then works offline with no request", async ({ page, serve }) => {
  await visit(page, "", `${await serve(root)}dist/`);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: /one file/ }).click();
  const saved = join(scratch(), (await download).suggestedFilename());
  await (await download).saveAs(saved);
  expect(readFileSync(saved).equals(readFileSync(single))).toBe(true);

  const requests = [];
  await page.context().setOffline(true);
  page.context().on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  await visit(page, "", `file://${saved}`);
  await expect(chosen(page)).toContainText("-[TestObject whoami]");
  await expect(diagram(page)).toContainText("memmove");
  await expect(page.getByRole("link", { name: /one file/ })).toHaveCount(0);
  await drop(page, fixture("shop/Shop.app"));
  await expect(heading(page)).toHaveText("UIView");
  await button(page, "Lessons").click();
  await expect(page.locator("catscan-lesson h2")).toContainText("Lesson 1");
  await button(page, "Playground").click();
  await expect(heading(page)).toHaveText("Animal");
  await button(page, "Embed").click();
  await expect(heading(page.getByRole("dialog"))).toHaveText("Animal");
  await button(page, "PNG").click();
  await expect(page.getByRole("dialog").locator("img")).toHaveCount(2);
  await page.keyboard.press("Escape");
  await button(page, "中文").click();
  await expect(diagram(page)).toContainText(/\p{Script=Han}/u);
  expect(requests).toEqual([expect.stringMatching(/\/catscan\.html$/)]);
});
