// Starts the Go module inside the worker. From then on wasm/main.go answers every message.
import "go-runtime";
import type { Incoming } from "./connection.ts";
import { beginRequest, type DroppedFile, readInto } from "./dropped.ts";
import { type Packed, unpack } from "./unpack.ts";

const post = (message: Incoming) => self.postMessage(message);

/**
 * Enough for a large app. Go would ask for it 4 MB at a time, and the browser collects its own garbage at each step.
 * The part that Go never touches takes up no real memory.
 */
const startingMemory = 112 << 20;

function reserve(memory: WebAssembly.Memory): void {
  try {
    memory.grow((startingMemory - memory.buffer.byteLength) >> 16);
  } catch {
    // A device that refuses so much may still have enough for a small app.
  }
}

/** In WebKit, a worker with no origin, as on file://, can read no Blob at all. */
function readsBlobs(): Promise<boolean> {
  return new Blob(["?"]).text().then(Boolean, () => false);
}

async function start(source: Packed | WebAssembly.Module): Promise<void> {
  const module = "digits" in source ? await WebAssembly.compileStreaming(unpack(source, "application/wasm")) : source;
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const wasmMemory = instance.exports.mem as WebAssembly.Memory;
  reserve(wasmMemory);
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
