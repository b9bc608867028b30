import type { Language } from "../shared/words.ts";
import { Cancelled, Connection, type Extras } from "./connection.ts";
import type { Args, Progress, Reply, RequestName } from "./requests.ts";

/** One thing that the user gave: a file, or a folder with every file under it. Paths start with `name`. */
export interface Source {
  name: string;
  files: { path: string; blob: Blob }[];
}

/** All that is needed to make a scan, and to make it again in a restarted worker. */
export interface Recipe {
  sources?: Source[];
  /** The name of a bundled example. */
  example?: string;
  arch?: string;
  platform?: string;
  loader?: string;
}

/** The worker, started on demand and again after it ends. It holds any number of scans. */
export class Engine {
  private current?: Connection;
  private lastScan = 0;
  private readonly busy = new Set<Promise<unknown>>();

  get connection(): Connection {
    if (!this.current || this.current.ended) this.current = new Connection();
    return this.current;
  }

  /** Reads the recipe's files. Aborting terminates the worker; other scans read theirs again when next asked. */
  async open(recipe: Recipe, language: Language, watch: Watch = {}): Promise<Scan> {
    const scan = new Scan(this, ++this.lastScan, recipe);
    const { connection } = this;
    const cancel = () => connection.end(new Cancelled());
    watch.signal?.addEventListener("abort", cancel);
    try {
      await scan.load(connection, language, watch.onProgress);
      return scan;
    } finally {
      watch.signal?.removeEventListener("abort", cancel);
    }
  }

  /** Sends a request that needs no scan. */
  ask<Name extends RequestName>(name: Name, args: Args<Name>, language: Language = "en"): Promise<Reply<Name>> {
    return this.persist((connection) => connection.send(name, { ...args, language }));
  }

  /** Runs `work`, and again in the next worker if someone else's cancel took this one away. */
  async persist<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    for (;;) {
      const attempt = Promise.resolve().then(() => work(this.connection));
      this.busy.add(attempt);
      try {
        return await attempt;
      } catch (error) {
        if (!(error instanceof Cancelled)) throw error;
      } finally {
        this.busy.delete(attempt);
      }
    }
  }

  /** Resolves once no request is waiting and the replies have been painted. */
  async painted(): Promise<void> {
    do {
      await Promise.allSettled(this.busy);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    } while (this.busy.size > 0);
  }
}

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A handle on an analysis that lives in the worker. It outlives the worker. */
export class Scan {
  /** Told when the files have to be read again, which takes as long as it did at first. */
  onReread?: (done: Promise<unknown>) => void;
  private closed = false;
  private home?: { connection: Connection; loaded: Promise<unknown> };

  constructor(
    readonly engine: Engine,
    private readonly id: number,
    readonly recipe: Recipe,
  ) {}

  ask<Name extends RequestName>(name: Name, args: Args<Name>, language: Language): Promise<Reply<Name>> {
    return this.engine.persist(async (connection) => {
      if (this.closed) throw new Error("the scan is closed");
      const lost = this.home?.connection !== connection;
      const loaded = this.load(connection, language);
      if (lost) this.onReread?.(loaded);
      await loaded;
      return connection.send(name, { ...args, scan: this.id, language });
    });
  }

  /** Frees the worker's memory. */
  close(): void {
    this.closed = true;
    // A worker that has ended has freed it already.
    this.home?.connection.send("close", { scan: this.id }).catch(() => {});
  }

  load(connection: Connection, language: Language, onProgress?: Extras["onProgress"]): Promise<unknown> {
    if (this.home?.connection !== connection) {
      const { sources = [], ...options } = this.recipe;
      const listed = sources.map(({ name, files }) => ({ name, paths: files.map((file) => file.path) }));
      const files = sources.flatMap((source) => source.files.map((file) => file.blob));
      const args = { ...options, sources: listed, scan: this.id, language };
      this.home = { connection, loaded: connection.send("open", args, { files, onProgress }) };
    }
    return this.home.loaded;
  }
}
