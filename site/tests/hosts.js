// Sites of our own, on loopback. Each has its own port, and so its own origin.
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect, scratch } from "./support.js";

const types = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** `serve(folder, headers)` starts a static site for the length of the test, and gives its URL. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern to find dependencies.
  serve: async ({}, use) => {
    const servers = [];
    await use(async (folder, headers = {}) => {
      const server = createServer(({ url }, response) => {
        const path = join(folder, new URL(url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
        if (!existsSync(path)) return response.writeHead(404).end();
        const type = types[extname(path)] ?? "application/octet-stream";
        response.writeHead(200, { "Content-Type": type, ...headers }).end(readFileSync(path));
      });
      servers.push(server.listen(0, "127.0.0.1"));
      await once(server, "listening");
      return `http://127.0.0.1:${server.address().port}/`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

/** Writes a writer's page into the test's folder as index.html, and gives its file:// URL. */
export function article(body, lang = "en") {
  const path = join(scratch(), "index.html");
  const head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Article</title>';
  writeFileSync(path, `<!doctype html><html lang="${lang}">${head}<body>${body}`);
  return pathToFileURL(path).href;
}

/** Waits for a catscan-view, or each of several, to have that status. */
export const reaches = (views, status) =>
  expect
    .poll(() => views.evaluateAll((all) => [...new Set(all.map((view) => view.status))]), { timeout: 40_000 })
    .toEqual([status]);
