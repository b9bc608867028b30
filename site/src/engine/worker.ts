// Starts the Go module inside the worker. From then on wasm/main.go answers every message.
import "go-runtime";
import type { Incoming } from "./connection.ts";
import { beginRequest, type DroppedFile, readInto } from "./dropped.ts";

const post = (message: Incoming) => self.postMessage(message);

/** Decodes the text that site/pack.js wrote. */
function decode({ digits, length, text }: typeof WORKER_MODULE): ArrayBuffer {
  const values = Uint8Array.from({ length: 128 }, (_, code) => digits.indexOf(String.fromCharCode(code)));
  const bytes = new DataView(new ArrayBuffer((text.length / 7) * 6));
  for (let from = 0, to = 0; from < text.length; to += 6) {
    let value = 0;
    for (const end = from + 7; from < end; from++) value = value * digits.length + (values[text.charCodeAt(from)] ?? 0);
    bytes.setUint16(to, value / 2 ** 32);
    bytes.setUint32(to + 2, value);
  }
  return bytes.buffer.slice(0, length);
}

function compile(packed: typeof WORKER_MODULE): Promise<WebAssembly.Module> {
  const stream = new Response(decode(packed)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

/** In WebKit, a worker with no origin, as on file://, can read no Blob at all. */
function readsBlobs(): Promise<boolean> {
  return new Blob(["?"]).text().then(Boolean, () => false);
}

async function start(source: typeof WORKER_MODULE | WebAssembly.Module): Promise<void> {
  const module = "digits" in source ? await compile(source) : source;
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const wasmMemory = instance.exports.mem as WebAssembly.Memory;
  const readFile = (address: number, length: number, file: DroppedFile, offset: number) =>
    readInto(new Uint8Array(wasmMemory.buffer, address, length), file, offset, post);
  // go-webworkers needs the name Worker to exist, even where workers cannot nest.
  Object.assign(self, { Worker: self.Worker ?? Object, wasmMemory, readFile });
  go.exit = (status) => post({ type: "died", reason: `exit status ${status}` });
  post({ type: "compiled", module, readsBlobs: await readsBlobs() });
  self.addEventListener("message", beginRequest);
  await go.run(instance);
}

self.addEventListener(
  "message",
  (event) => start(event.data).catch((error) => post({ type: "died", reason: String(error) })),
  { once: true },
);
