import type { Progress } from "../protocol/generated.ts";

/** What the worker posts. A reply and a progress report carry JSON as bytes, which is ten times as fast as objects. */
export type Incoming =
  | { type: "compiled"; module: WebAssembly.Module; readsBlobs: boolean }
  | { type: "ready" }
  | { type: "died"; reason: string }
  | { type: "reply" | "progress" | "failed"; id: number; json: Uint8Array };

export interface SendOptions {
  files?: Blob[];
  onProgress?: (progress: Progress) => void;
}

/** The worker was stopped on purpose before it answered. */
export class Cancelled extends Error {}

/** The worker crashed or ran out of memory (`started` is true), or could not start at all. */
export class WorkerDied extends Error {
  constructor(
    reason: string,
    readonly started: boolean,
  ) {
    super(reason);
  }
}

interface Outgoing {
  id: number;
  request: string;
  json: string;
  files: Blob[];
}

interface PendingRequest extends SendOptions {
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

const decoder = new TextDecoder();
let scriptURL: string | undefined;
// A restart reuses the compiled module, and with it the code that the browser has optimised.
let module: typeof WORKER_MODULE | WebAssembly.Module = WORKER_MODULE;

/** The connection to one worker, from its start to its end. It matches replies to requests by number. */
export class Connection {
  /** Why this worker is gone, once it is. */
  ended?: Error;
  private readonly worker: Worker;
  private readonly pending = new Map<number, PendingRequest>();
  /** Messages that wait until Go is listening, because it would lose them before then. */
  private queued?: Outgoing[] = [];
  private readsBlobs = true;
  private lastId = 0;

  constructor() {
    scriptURL ??= URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
    this.worker = new Worker(scriptURL, { name: "catscan" });
    this.worker.onmessage = (event) => this.receive(event.data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.receive({ type: "died", reason: event.message ?? "" });
    };
    this.worker.postMessage(module);
  }

  send<Reply>(request: string, args: object, options: SendOptions = {}): Promise<Reply> {
    if (this.ended) return Promise.reject(this.ended);
    const message = { id: ++this.lastId, request, json: JSON.stringify(args), files: options.files ?? [] };
    if (this.queued) this.queued.push(message);
    else this.post(message);
    return new Promise((resolve, reject) => this.pending.set(message.id, { ...options, resolve, reject }));
  }

  /** Terminates the worker, which is the only way to interrupt Go, and fails what it had not answered. */
  end(why: Error): void {
    this.ended ??= why;
    this.worker.terminate();
    for (const { reject } of this.pending.values()) reject(this.ended);
    this.pending.clear();
  }

  /** A worker that cannot read files is sent their whole contents. */
  private post(message: Outgoing): void {
    if (this.readsBlobs || message.files.length === 0) {
      this.worker.postMessage(message);
      return;
    }
    Promise.all(message.files.map((file) => file.arrayBuffer())).then(
      (files) => this.worker.postMessage({ ...message, files }, files),
      (error) => this.pending.get(message.id)?.reject(new Error(error.message)),
    );
  }

  private receive(message: Incoming): void {
    switch (message.type) {
      case "compiled":
        module = message.module;
        this.readsBlobs = message.readsBlobs;
        return;
      case "ready":
        for (const held of this.queued ?? []) this.post(held);
        this.queued = undefined;
        return;
      case "died":
        this.end(new WorkerDied(message.reason, !this.queued));
        return;
    }
    const pending = this.pending.get(message.id);
    const value = JSON.parse(decoder.decode(message.json));
    if (message.type === "progress") {
      pending?.onProgress?.(value);
      return;
    }
    this.pending.delete(message.id);
    if (message.type === "reply") pending?.resolve(value);
    else pending?.reject(new Error(value));
  }
}
