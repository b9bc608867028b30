import type { Progress } from "../protocol/generated.ts";
import type { Args, Reply, RequestName } from "../protocol/requests.ts";
import { type Language, LocalizedError, say } from "../shared/words.ts";
import { Cancelled, Connection, type GivenFile, type SendOptions } from "./connection.ts";
import type { FileNews } from "./dropped.ts";
import type { Preview } from "./preview.ts";

/** One thing that the user gave: a file, or a folder with every file under it. Paths start with `name`. */
export interface Source {
  name: string;
  files: GivenFile[];
  /** Set once one of the files is found to have changed on disk. It cannot be read again. */
  changed?: boolean;
}

/** A request could not be answered, because a source has changed on disk. */
export class SourceChanged extends LocalizedError {
  constructor(readonly source: Source) {
    super((language) => say(language, "changed", { name: source.name }));
  }
}

/** The replies to these leave the page, where no banner could say that a changed file left them incomplete. */
const exportRequests: RequestName[] = ["report", "sceneOf"];

/** All that is needed to make a scan, and to make it again in a restarted worker. */
export interface ScanInput {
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
  private lastScanId = 0;
  private readonly inFlight = new Set<Promise<unknown>>();

  /** With a preview, the first scan of its example is ready at once. */
  constructor(private readonly preview?: Preview) {}

  get connection(): Connection {
    if (!this.current || this.current.ended) this.current = new Connection();
    return this.current;
  }

  /** Reads the input's files. Aborting terminates the worker; other scans read their files again at their next request. */
  async open(input: ScanInput, language: Language, options: OpenOptions = {}): Promise<Scan> {
    const scan = new Scan(this, ++this.lastScanId, input, options.postponeCode);
    const { connection, preview } = this;
    if (preview && this.lastScanId === 1 && input.example === preview.example) {
      scan.showPreview(preview, scan.load(connection, language));
      return scan;
    }
    const cancel = () => connection.end(new Cancelled());
    options.signal?.addEventListener("abort", cancel);
    try {
      await scan.load(connection, language, options.onProgress);
      return scan;
    } catch (error) {
      scan.close();
      throw error;
    } finally {
      options.signal?.removeEventListener("abort", cancel);
    }
  }

  /** Sends a request that needs no scan. */
  ask<Name extends RequestName>(name: Name, args: Args<Name>, language: Language = "en"): Promise<Reply<Name>> {
    return this.withRetry((connection) => connection.send(name, { ...args, language }));
  }

  /** Runs `work`, and repeats it in the next worker if this one is terminated to cancel another request. */
  async withRetry<T>(work: (connection: Connection) => Promise<T>, inBackground = false): Promise<T> {
    for (;;) {
      const attempt = Promise.resolve().then(() => work(this.connection));
      if (!inBackground) this.inFlight.add(attempt);
      try {
        return await attempt;
      } catch (error) {
        if (!(error instanceof Cancelled)) throw error;
      } finally {
        this.inFlight.delete(attempt);
      }
    }
  }

  /** Resolves once no request is waiting. */
  async answered(): Promise<void> {
    while (this.inFlight.size > 0) await Promise.allSettled(this.inFlight);
  }

  /** Resolves once no request is waiting and the replies have been painted. */
  async painted(): Promise<void> {
    do {
      await this.answered();
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    } while (this.inFlight.size > 0);
  }
}

export interface OpenOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Leaves the machine code for `Scan.readCode`, so that the rest can be shown first. */
  postponeCode?: boolean;
}

/** A handle on an analysis that lives in the worker. If the worker ends, the next one repeats the analysis. */
export class Scan {
  /** Called when a restarted worker has to read the files again, which takes as long as the first time. */
  onReread?: (done: Promise<unknown>) => void;
  /** Called when a request finds that a source has changed. What the scan has read already is still good. */
  onChanged?: () => void;
  /** The source that this scan could not read all it wanted from. */
  changed?: Source;
  /** The elements that show replies from the preview, or from before the code was read. */
  readonly awaitingMore = new Set<{ requestUpdate(): void }>();
  /** Settles once the worker's own replies take the preview's place. */
  previewEnded?: Promise<void>;
  private preview?: Preview;
  private closed = false;
  private loadedIn?: { connection: Connection; loaded: Promise<unknown> };

  constructor(
    readonly engine: Engine,
    private readonly id: number,
    readonly input: ScanInput,
    /** While this is set, replies lack what only the machine code shows. */
    public codePostponed = false,
  ) {}

  /** Whether a reply will have to be asked for again. */
  get provisional(): boolean {
    return this.codePostponed || !!this.preview;
  }

  /** Answers from a preview until the worker has the scan. If it could not start, the next request says why. */
  showPreview(preview: Preview, loaded: Promise<unknown>): void {
    this.preview = preview;
    this.previewEnded = Promise.allSettled([loaded]).then(() => {
      this.preview = undefined;
      this.updateElements();
    });
  }

  /** Reads the postponed code, and then updates the elements that show this scan. */
  async readCode(language: Language): Promise<void> {
    if (!this.codePostponed || this.closed) return;
    while (await this.ask("readCode", {}, language)) {
      await this.engine.painted();
      if (this.closed) return;
    }
    this.codePostponed = false;
    this.updateElements();
  }

  private updateElements(): void {
    for (const host of this.awaitingMore) host.requestUpdate();
    this.awaitingMore.clear();
  }

  ask<Name extends RequestName>(name: Name, args: Args<Name>, language: Language): Promise<Reply<Name>> {
    const work = async (connection: Connection) => {
      const recorded = this.preview && (await this.preview.find(name, { ...args, language }));
      if (recorded) return recorded as Reply<Name>;
      if (this.closed) throw new Error("the scan is closed");
      const restarted = this.loadedIn?.connection !== connection;
      const loaded = this.load(connection, language);
      if (restarted) this.onReread?.(loaded);
      await loaded;
      const reply = await this.send<Reply<Name>>(connection, name, { ...args, language });
      if (exportRequests.includes(name)) this.refuseIfChanged();
      return reply;
    };
    return this.engine.withRetry(work, name === "readCode");
  }

  private send<T>(connection: Connection, name: RequestName, args: object, options?: SendOptions): Promise<T> {
    return connection.send(name, { ...args, scan: this.id }, { ...options, onNews: (news) => this.receiveNews(news) });
  }

  private receiveNews(news: FileNews): void {
    let { index } = news;
    for (const source of this.input.sources ?? []) {
      const file = source.files[index];
      index -= source.files.length;
      if (!file) continue;
      if (news.type === "checksums") {
        file.checksums ??= new Map();
        for (const [piece, checksum] of news.checksums) file.checksums.set(piece, checksum);
      } else {
        source.changed = true;
        this.changed = source;
        this.onChanged?.();
      }
      return;
    }
  }

  private refuseIfChanged(): void {
    if (this.changed) throw new SourceChanged(this.changed);
  }

  /** Frees the worker's memory. */
  close(): void {
    this.closed = true;
    // A worker that has ended has freed it already.
    this.loadedIn?.connection.send("close", { scan: this.id }).catch(() => {});
  }

  load(connection: Connection, language: Language, onProgress?: SendOptions["onProgress"]): Promise<unknown> {
    if (this.loadedIn?.connection !== connection) {
      const { sources = [], ...options } = this.input;
      const listed = sources.map(({ name, files }) => ({ name, paths: files.map((file) => file.path) }));
      const files = sources.flatMap((source) => source.files);
      const args = { ...options, postponeCode: this.codePostponed, sources: listed, language };
      const opened = this.send(connection, "open", args, { files, onProgress });
      // What is left without the changed file would be another program, with other winners.
      this.loadedIn = { connection, loaded: opened.finally(() => this.refuseIfChanged()) };
    }
    return this.loadedIn.loaded;
  }
}
