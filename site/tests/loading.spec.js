import { test } from "./hosts.js";
import {
  button,
  chosen,
  diagram,
  drag,
  drop,
  entries,
  expect,
  fileURL,
  fixture,
  heading,
  root,
  visit,
} from "./support.js";

async function worksWithoutRequests(page, url, files) {
  const requests = [];
  const refusals = [];
  page.context().on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  page.on("console", (message) => message.type() === "error" && refusals.push(message.text()));
  await visit(page, "", url);
  await expect(chosen(page)).toContainText("-[TestObject whoami]");
  await expect(diagram(page)).toContainText("memmove");

  await drop(page, fixture("shop/Shop.app"));
  await expect(heading(page)).toHaveText("UIView");
  expect(requests).toHaveLength(files);
  expect(refusals).toEqual([]);
}

test("works from a static host, under a sub-path", async ({ page, serve }) => {
  await worksWithoutRequests(page, `${await serve(root)}dist/`, 3);
});

for (const [path, files] of [
  ["index.html", 3],
  ["dist/index.html", 3],
  ["dist/catscan.html", 1],
]) {
  test(`${path} works by double-click`, ({ page }) => worksWithoutRequests(page, fileURL(path), files));
}

/** Opens the hosted page without its module. Gives a function that lets the module arrive. */
async function visitWithoutModule(page, serve) {
  const held = new Promise((resolve) => page.route("**/module.js", resolve));
  await page.goto(`${await serve(root)}dist/`, { waitUntil: "commit" });
  await expect(chosen(page)).toContainText("-[TestObject whoami]");
  await expect(diagram(page)).toContainText("memmove");
  await expect(page.locator("catscan-classes [aria-selected=true]")).toContainText("TestObject");
  return async () => (await held).continue();
}

for (const locale of ["en-US", "zh-CN"]) {
  test.describe(locale, () => {
    test.use({ locale });
    test("the first screen needs no module, and the worker then says the same", async ({ page, serve }) => {
      const release = await visitWithoutModule(page, serve);
      const card = await chosen(page).innerText();
      await release();
      await expect.poll(() => entries(page, "catscan:started")).toBe(1);
      expect(await chosen(page).innerText()).toBe(card);
    });
  });
}

test("a drop made before the module has come is kept", async ({ page, serve }) => {
  const release = await visitWithoutModule(page, serve);
  await drag(page, [fixture("shop/Shop.app")]);
  await release();
  await expect(heading(page)).toHaveText("UIView");
});

test("a click made before the module has come is kept", async ({ page, serve }) => {
  const release = await visitWithoutModule(page, serve);
  await button(page, "Lessons").click();
  await release();
  await expect(page.locator("catscan-lesson h2")).toContainText("Lesson 1");
});

test("a module that never comes is reported", async ({ page, serve }) => {
  await page.route("**/module.js", (route) => route.abort());
  await page.goto(`${await serve(root)}dist/`);
  await expect(page.getByRole("alert")).toContainText(/start/);
});

test("the policy forbids connections", async ({ page, serve }) => {
  await visit(page, "", `${await serve(root)}dist/`);
  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(location.href).catch(() => {});
      }),
  );
  expect(refused).toBe("connect-src");
});
