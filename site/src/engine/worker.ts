// Starts the Go module inside the worker. From then on wasm/main.go answers every message.
import "go-runtime";
import type { Incoming } from "./connection.ts";

const post = (message: Incoming) => self.postMessage(message);

function compile(base64: string): Promise<WebAssembly.Module> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** In WebKit, a worker with no origin, as on file://, can read no Blob at all. */
function readsBlobs(): Promise<boolean> {
  return new Blob(["?"]).text().then(Boolean, () => false);
}

async function start(source: string | WebAssembly.Module): Promise<void> {
  const module = typeof source === "string" ? await compile(source) : source;
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  // go-webworkers needs the name Worker to exist, even where workers cannot nest.
  Object.assign(self, { Worker: self.Worker ?? Object, wasmMemory: instance.exports.mem });
  go.exit = (status) => post({ type: "died", reason: `exit status ${status}` });
  post({ type: "compiled", module, readsBlobs: await readsBlobs() });
  await go.run(instance);
}

self.addEventListener(
  "message",
  (event) => start(event.data).catch((error) => post({ type: "died", reason: String(error) })),
  { once: true },
);
