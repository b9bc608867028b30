import { test } from "./hosts.js";
import { chosen, diagram, drop, expect, fileURL, fixture, heading, root, visit } from "./support.js";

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
  await worksWithoutRequests(page, `${await serve(root)}dist/`, 2);
});

for (const [path, files] of [
  ["index.html", 2],
  ["dist/index.html", 2],
  ["dist/catscan.html", 1],
]) {
  test(`${path} works by double-click`, ({ page }) => worksWithoutRequests(page, fileURL(path), files));
}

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
