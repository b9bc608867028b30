import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { chosen, diagram, drop, expect, fileURL, fixture, heading, root, test, visit } from "./support.js";

/** A static host that has dist/ under a sub-path. */
async function host() {
  const server = createServer(({ url }, response) => {
    const name = url.endsWith("/") ? "index.html" : basename(url);
    response.setHeader("Content-Type", name.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(readFileSync(join(root, "dist", name)));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}/tools/catscan/`, close: () => server.close() };
}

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

test("works from a static host, under a sub-path", async ({ page }) => {
  const { url, close } = await host();
  await worksWithoutRequests(page, url, 2).finally(close);
});

for (const [path, files] of [
  ["index.html", 2],
  ["dist/index.html", 2],
  ["dist/catscan.html", 1],
]) {
  test(`${path} works by double-click`, ({ page }) => worksWithoutRequests(page, fileURL(path), files));
}

test("the policy forbids connections", async ({ page }) => {
  const { url, close } = await host();
  await visit(page, "", url).finally(close);
  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(location.href).catch(() => {});
      }),
  );
  expect(refused).toBe("connect-src");
});
