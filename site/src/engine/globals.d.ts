/** The worker's bundled source, and the gzipped Go module as site/pack.js writes it. site/build.js fills both in. */
declare const WORKER_SCRIPT: string;
declare const WORKER_MODULE: { digits: string; length: number; text: string };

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
