// Writes the page into dist/: index.html with catscan.js, the same as one file, catscan.html,
// and the embed: embed.js, its types, and embed.html for iframes.
//
// Only a classic script that carries the module as text and starts its worker from a Blob URL
// works both from file:// and from another origin, so every script here is built that way.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { pack } from "./pack.js";
import { joinSegments } from "./segments.js";

const root = join(import.meta.dirname, "..");
const write = (name, content) => writeFileSync(join(root, "dist", name), content);

function go(args, env) {
  return execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" }).trim();
}

/** The packages that run for each method or byte. Inlining the others too would add 350 kB to the page. */
const inlinedPackages = [
  "runtime internal/... sync/... math/... hash/... unicode/utf8 encoding/binary",
  "bufio bytes cmp io iter maps slices sort strconv strings",
  "github.com/klauspost/compress/... github.com/blacktop/go-macho/types github.com/blacktop/go-macho/pkg/fixupchains",
  "catscan/core/objc catscan/core/read/... catscan/core/launch/... catscan/core/check",
].flatMap((line) => line.split(" "));

function compileModule() {
  const file = join(root, ".tools", "catscan.wasm");
  const inlining = ["-gcflags=all=-l", ...inlinedPackages.map((pattern) => `-gcflags=${pattern}=`)];
  go(["build", "-trimpath", "-ldflags=-s -w", ...inlining, "-o", file, "./wasm"], { GOOS: "js", GOARCH: "wasm" });
  return pack(gzipSync(joinSegments(readFileSync(file)), { level: 9 }));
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

const worker = bundle("engine/worker.ts", {
  alias: { "go-runtime": join(go(["env", "GOROOT"]), "lib/wasm/wasm_exec.js") },
});
const packed = compileModule();

/** The module goes in after bundling, as esbuild would escape some of its digits. */
function bundleWithWorker(entry) {
  const define = { WORKER_SCRIPT: JSON.stringify(worker) };
  return bundle(entry, { define }).replace("WORKER_MODULE", () => packed);
}

const script = bundleWithWorker("main.ts");

const page = readFileSync(join(root, "index.html"), "utf8");
const tag = '<script src="dist/catscan.js"></script>';
const hash = (inline) => `sha256-${createHash("sha256").update(inline).digest("base64")}`;

mkdirSync(join(root, "dist"), { recursive: true });
write("catscan.js", script);
write("index.html", page.replace(tag, '<script src="catscan.js"></script>'));
write(
  "catscan.html",
  page.replace("script-src 'self'", `script-src '${hash(script)}'`).replace(tag, () => `<script>${script}</script>`),
);

// The guard makes it harmless to load the embed twice, or to import it on a server.
const guard = 'if (globalThis.customElements && !customElements.get("catscan-view")) {';
const embedSource = (name) => readFileSync(join(root, "site/src/embed", name), "utf8");
const frame = bundle("embed/frame.ts");

write("embed.js", `${guard}\n${bundleWithWorker("embed/view.ts")}}\n`);
write("embed.d.ts", embedSource("types.d.ts"));
write(
  "embed.html",
  embedSource("frame.html")
    .replace("FRAME_HASH", hash(frame))
    .replace("FRAME_SCRIPT", () => frame),
);
