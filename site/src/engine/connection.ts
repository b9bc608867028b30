import type { Progress } from "../protocol/generated.ts";
import { type Language, LocalizedError } from "../shared/words.ts";
import type { Checksums, DroppedFile, FileNews } from "./dropped.ts";
import type { Packed } from "./unpack.ts";

/** What the worker posts. A reply and a progress report carry JSON as bytes, which is ten times as fast as objects. */
export type Incoming =
  | FileNews
  | { type: "compiled"; module: WebAssembly.Module; readsBlobs: boolean }
  | { type: "ready" }
  | { type: "died"; reason: string }
  | { type: "reply" | "progress" | "failed"; id: number; json: Uint8Array };

/** One of the user's files. It gets its checksums as it is read, so that any later worker can tell a change. */
export interface GivenFile {
  path: string;
  blob: Blob;
  checksums?: Checksums;
}

export interface SendOptions {
  files?: GivenFile[];
  /** Called before the reply, with what has been learnt of one of the files that the scan was opened with. */
  onNews?: (news: FileNews) => void;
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
  files: DroppedFile[];
}

interface PendingRequest extends SendOptions {
  resolve(reply: unknown): void;
  reject(error: Error): void;
}

const decoder = new TextDecoder();
let scriptURL: string | undefined;
// A restart reuses the compiled module, and with it the code that the browser has optimised.
let module: Promise<Packed | WebAssembly.Module> = WORKER_MODULE;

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
    void module.then((source) => this.worker.postMessage(source));
  }

  send<Reply>(request: string, args: object, options: SendOptions = {}): Promise<Reply> {
    if (this.ended) return Promise.reject(this.ended);
    const files = options.files?.map(({ blob, checksums = new Map() }, index) => ({
      checksums,
      index,
      content: blob,
      size: blob.size,
    }));
    const message = { id: ++this.lastId, request, json: JSON.stringify(args), files: files ?? [] };
    return new Promise((resolve, reject) => {
      this.pending.set(message.id, { ...options, resolve, reject });
      if (this.queued) this.queued.push(message);
      else this.post(message);
    });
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
    const pending = this.pending.get(message.id);
    const readWhole = async (file: DroppedFile) => {
      try {
        return { ...file, content: await (file.content as Blob).arrayBuffer() };
      } catch (error) {
        pending?.onNews?.({ type: "changed", index: file.index });
        throw error;
      }
    };
    Promise.all(message.files.map(readWhole)).then(
      (files) =>
        this.worker.postMessage(
          { ...message, files },
          files.map((file) => file.content),
        ),
      (error) => {
        this.pending.delete(message.id);
        pending?.reject(error);
      },
    );
  }

  private receive(message: Incoming): void {
    switch (message.type) {
      case "checksums":
      case "changed":
        // The worker answers in order, so news of a file comes from the oldest request.
        this.pending.values().next().value?.onNews?.(message);
        return;
      case "compiled":
        module = Promise.resolve(message.module);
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
    else pending?.reject(new LocalizedError((language: Language) => value[language]));
  }
}
