// Writes the page into dist/: index.html with catscan.js and module.js, the same as one file, catscan.html,
// and the embed: embed.js, its types, and embed.html for iframes.
//
// Only a classic script that carries the module as text and starts its worker from a Blob URL
// works both from file:// and from another origin, so every script here is built that way.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expressionFor, pack } from "./pack.js";
import { recordPreview } from "./preview.js";
import { joinSegments } from "./segments.js";

const root = join(import.meta.dirname, "..");
const write = (name, content) => writeFileSync(join(root, "dist", name), content);

function go(args, env) {
  return execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" }).trim();
}

/** The packages that run for each method or byte. Inlining the others too would add 350 kB to the page. */
const inlinedPackages = [
  "runtime internal/... sync/... math/bits hash/... unicode/utf8 encoding/binary",
  "bufio bytes cmp io iter maps slices strings",
  "github.com/klauspost/compress/... github.com/blacktop/go-macho/types github.com/blacktop/go-macho/pkg/fixupchains",
  "catscan/core/objc catscan/core/read/macho catscan/core/read/code catscan/core/read/sdk",
  "catscan/core/launch/dyld catscan/core/launch/attach",
].flatMap((line) => line.split(" "));

function compileModule() {
  const file = join(root, ".tools", "catscan.wasm");
  const inlining = ["-gcflags=all=-l", ...inlinedPackages.map((pattern) => `-gcflags=${pattern}=`)];
  go(["build", "-trimpath", "-ldflags=-s -w", ...inlining, "-o", file, "./wasm"], { GOOS: "js", GOARCH: "wasm" });
  return joinSegments(readFileSync(file));
}

function bundle(entry, options) {
  const { outputFiles } = buildSync({
    entryPoints: [join(root, "site/src", entry)],
    target: ["safari16.4", "chrome111", "firefox115"],
    bundle: true,
    minify: true,
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}

const runtime = join(go(["env", "GOROOT"]), "lib/wasm/wasm_exec.js");
const worker = bundle("engine/worker.ts", { alias: { "go-runtime": runtime } });
const module = compileModule();
const packed = pack(module);
const example = "bin/Whoami";
const recording = pack(JSON.stringify(await recordPreview(module, runtime, example)));

/** What is packed goes in after bundling, as esbuild would escape some of its digits. */
function bundleWithWorker(entry, promisedModule) {
  const define = { WORKER_SCRIPT: JSON.stringify(worker) };
  const values = {
    WORKER_MODULE: promisedModule,
    PREVIEW: `({example:"${example}",recording:${expressionFor(recording)}})`,
  };
  return bundle(entry, { define }).replace(/WORKER_MODULE|PREVIEW/g, (name) => values[name]);
}

/** The page's script runs before the module's text has been read, so it is told where that will be. */
function pageScript(where) {
  const parsed = 'new Promise(resolve=>addEventListener("DOMContentLoaded",resolve))';
  return bundleWithWorker("main.ts", `${parsed}.then(()=>${expressionFor(packed, where)})`);
}

const page = readFileSync(join(root, "index.html"), "utf8");
const hash = (inline) => `sha256-${createHash("sha256").update(inline).digest("base64")}`;

mkdirSync(join(root, "dist"), { recursive: true });
write("catscan.js", pageScript("self.catscanModule"));
write("module.js", `self.catscanModule="${packed.text}"`);
write("index.html", page.replaceAll('src="dist/', 'src="'));

// As a data block, the module is neither parsed as JavaScript nor hashed.
const inline = pageScript('document.getElementById("module").text');
write(
  "catscan.html",
  page
    .replace("script-src 'self'", `script-src '${hash(inline)}'`)
    .replace(
      /<script src.*<\/script>/s,
      () => `<script>${inline}</script><script id="module" type="text/plain">${packed.text}</script>`,
    ),
);

// The guard makes it harmless to load the embed twice, or to import it on a server.
const guard = 'if (globalThis.customElements && !customElements.get("catscan-view")) {';
const embedSource = (name) => readFileSync(join(root, "site/src/embed", name), "utf8");
const frame = bundle("embed/frame.ts");

const embed = bundleWithWorker("embed/view.ts", `Promise.resolve(${expressionFor(packed)})`);
write("embed.js", `${guard}\n${embed}}\n`);
write("embed.d.ts", embedSource("types.d.ts"));
write(
  "embed.html",
  embedSource("frame.html")
    .replace("FRAME_HASH", hash(frame))
    .replace("FRAME_SCRIPT", () => frame),
);
