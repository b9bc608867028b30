// site/build.js fills in these three.
/** The worker's bundled source. */
declare const WORKER_SCRIPT: string;
/** The Go module. In the page it comes after the script, so that the first screen does not wait for it. */
declare const WORKER_MODULE: Promise<import("./unpack.ts").Packed>;
/** The replies that site/preview.js recorded, and the example that they are about. */
declare const PREVIEW: { example: string; recording: import("./unpack.ts").Packed };

/** Go's wasm_exec.js, which defines the class Go. */
declare module "go-runtime";
declare class Go {
  importObject: WebAssembly.Imports;
  exit: (status: number) => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Only workers have this, and the page's own types leave it out. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
