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

const root = join(import.meta.dirname, "..");
const write = (name, content) => writeFileSync(join(root, "dist", name), content);

/** Printable ASCII, less what a string literal or a script element would have to escape. */
const digits = String.fromCharCode(...Array(127).keys())
  .slice(35)
  .replace(/['`\\<$>&]/g, "");

function go(args, env) {
  return execFileSync("go", args, { cwd: root, env: { ...process.env, ...env }, encoding: "utf8" }).trim();
}

function compileModule() {
  const file = join(root, ".tools", "catscan.wasm");
  go(["build", "-trimpath", "-ldflags=-s -w", "-o", file, "./wasm"], { GOOS: "js", GOARCH: "wasm" });
  return base85(gzipSync(readFileSync(file), { level: 9 }));
}

/** Base64 would add 260 kB to the single file. engine/worker.ts decodes this. */
function base85(bytes) {
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const text = Buffer.alloc((padded.length / 4) * 5);
  for (let i = 0; i < text.length; i++) {
    const word = padded.readUInt32BE(Math.floor(i / 5) * 4);
    text[i] = digits.charCodeAt(Math.floor(word / 85 ** (4 - (i % 5))) % 85);
  }
  return { digits, length: bytes.length, text: text.toString() };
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
const define = { WORKER_SCRIPT: JSON.stringify(worker), WORKER_MODULE: JSON.stringify(compileModule()) };
const script = bundle("main.ts", { define });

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

write("embed.js", `${guard}\n${bundle("embed/view.ts", { define })}}\n`);
write("embed.d.ts", embedSource("types.d.ts"));
write(
  "embed.html",
  embedSource("frame.html")
    .replace("FRAME_HASH", hash(frame))
    .replace("FRAME_SCRIPT", () => frame),
);
