// The benchmark's browser side: `node tools/bench/page.js JOB [FILE]` runs one job in a fresh Chromium
// and prints its figures as JSON.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { interactions } from "./interactions.js";

async function entry(page, name) {
  const found = await page.evaluate(
    (name) =>
      new Promise((resolve) => {
        new PerformanceObserver((list) => {
          const [match] = list.getEntriesByName(name);
          if (match) resolve(match.toJSON());
        }).observe({ type: name === "catscan:analysis" ? "measure" : "mark", buffered: true });
      }),
    name,
  );
  return found.duration || found.startTime;
}

async function start(page, file) {
  await page.goto(pathToFileURL(file).href);
  return { ms: await entry(page, "catscan:ready") };
}

async function drop(page, file) {
  await start(page, "dist/catscan.html");
  await entry(page, "catscan:started");
  await page.waitForTimeout(1000); // the time that it takes a person to pick a file
  await page.evaluate(() => performance.clearMeasures());
  await page.locator("input#files").setInputFiles(file);
  const ms = await entry(page, "catscan:analysis");
  // The code is read after the first paint, and its memory counts too.
  await page.waitForFunction(() => !document.querySelector("catscan-app").session.scan.codePostponed);
  const bytes = await page
    .workers()
    .at(-1)
    .evaluate(() => self.wasmMemory.buffer.byteLength);
  return { ms, mb: bytes / 2 ** 20 };
}

async function interact(page, file) {
  await page.addInitScript(() => {
    window.tasks = [];
    new PerformanceObserver((list) => window.tasks.push(...list.getEntries())).observe({ type: "longtask" });
  });
  await drop(page, file);
  const figures = await interactions(page);
  // The browser reports only tasks of over 50 ms, so 0 means none.
  const longest = await page.evaluate(() => {
    const [{ startTime }] = performance.getEntriesByName("catscan:started");
    return Math.max(0, ...window.tasks.filter((task) => task.startTime > startTime).map((task) => task.duration));
  });
  return { ...figures, "longest task": longest };
}

async function exports(page, file) {
  await drop(page, file);
  const figures = {};
  for (const name of ["Diagram as SVG", "Diagram as PNG", "Findings as Markdown", "Findings as JSON"]) {
    await page.getByRole("button", { name: "Export", exact: true }).click();
    const item = page.getByRole("button", { name });
    await item.hover();
    const start = performance.now();
    await Promise.all([page.waitForEvent("download"), item.click({ force: true })]);
    figures[name] = performance.now() - start;
  }
  return figures;
}

/** From navigation to the diagram of an element that loads the file from a server on loopback. */
async function embed(page, file) {
  const content = {
    "/": '<!doctype html><script defer src="embed.js"></script><catscan-view src="App"></catscan-view>',
    "/embed.js": readFileSync("dist/embed.js"),
    "/App": readFileSync(file),
  };
  const server = createServer(({ url }, response) => response.end(content[url])).listen(0, "127.0.0.1");
  await once(server, "listening");
  server.unref();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  // A locator's own waiting backs off to half a second.
  while (!(await page.locator("catscan-stage .svg > svg").count())) await page.waitForTimeout(20);
  return { "an embed's diagram": await page.evaluate(() => performance.now()) };
}

// The bare module is carried and started in the plainest way that works from a file: gzip in base64, in a Blob-URL worker.
function bare(page) {
  const go = (...args) =>
    execFileSync("go", args, { env: { ...process.env, GOOS: "js", GOARCH: "wasm" }, encoding: "utf8" }).trim();
  go("build", "-trimpath", "-ldflags=-s -w", "-o", ".tools/bare.wasm", "./tools/bench/bare");
  const worker = `${readFileSync(`${go("env", "GOROOT")}/lib/wasm/wasm_exec.js`)}
    onmessage = async ({ data }) => {
      const binary = atob(data), bytes = new Uint8Array(binary.length), go = new Go();
      for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
      const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
      const response = new Response(stream, { headers: { "Content-Type": "application/wasm" } });
      go.run((await WebAssembly.instantiateStreaming(response, go.importObject)).instance);
    };`;
  writeFileSync(
    ".tools/bare.html",
    `<!doctype html><meta charset="utf-8"><script>
      const worker = new Worker(URL.createObjectURL(new Blob([${JSON.stringify(worker)}])));
      worker.onmessage = () => performance.mark("catscan:ready");
      worker.postMessage("${gzipSync(readFileSync(".tools/bare.wasm")).toString("base64")}");
    </script>`,
  );
  return start(page, ".tools/bare.html");
}

const [job, file] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: process.env.CATSCAN_CHROMIUM });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en-US" });
  console.log(JSON.stringify(await { start, bare, drop, interact, exports, embed }[job](page, file)));
} finally {
  await browser.close();
}
