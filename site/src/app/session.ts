import type { ReactiveControllerHost } from "lit";
import { Cancelled, WorkerDied } from "../engine/connection.ts";
import type { Engine, Scan, ScanInput, Source } from "../engine/engine.ts";
import type { Problems, Progress } from "../protocol/generated.ts";
import type { ViewState } from "../shared/state.ts";
import { type Language, say } from "../shared/words.ts";
import { History, type HistoryEntry } from "./history.ts";

export const example: ScanInput = { example: "bin/Whoami" };

/** Something that went wrong, and the dropped files that could still be added to the open ones. */
export interface ErrorBanner extends Problems {
  addable?: Source[];
}

/** What is open and what is being opened. The last result stays until the next one has been read. */
export class Session {
  files = example;
  state: ViewState = {};
  scan?: Scan;
  reading?: { listing: boolean; progress?: Progress; abort: AbortController };
  /** What is on screen is being read again, by a new worker. */
  rereading = false;
  failure?: ErrorBanner;
  private readonly history = new History(example, (entry) => {
    this.cancel();
    void this.navigate(entry);
  });

  constructor(
    private readonly host: ReactiveControllerHost & { language: Language },
    readonly engine: Engine,
  ) {}

  /** Shows what the URL says or, if that cannot be done, the example as it is. */
  async start(): Promise<boolean> {
    const opened = await this.navigate(this.history.current(), "replace");
    if (opened) return true;
    const { failure } = this;
    if (!failure) return false;
    const shown = await this.navigate({ files: example, state: {} }, "replace");
    this.update({ failure });
    return shown;
  }

  change(state: ViewState, minor = false): void {
    void this.navigate({ files: this.files, state }, minor ? "replace" : "push");
  }

  /** Replaces what is open. The sources may be a promise, because listing a dropped folder takes a while. */
  open(sources: Promise<Source[]> | Source[]): Promise<boolean> {
    return this.read(async () => ({ files: { sources: await sources }, state: {} }), "push");
  }

  /** Adds to what is open, and keeps the view. The example is replaced. */
  add(sources: Promise<Source[]> | Source[]): Promise<boolean> {
    const { files, state } = this;
    if (!files.sources) return this.open(sources);
    const kept = { ...state, categories: undefined, images: undefined };
    return this.read(
      async () => ({ files: { sources: [...(files.sources ?? []), ...(await sources)] }, state: kept }),
      "push",
    );
  }

  cancel(): void {
    this.reading?.abort.abort();
    this.update({ reading: undefined });
  }

  report(error: unknown): void {
    if (!(error instanceof Cancelled)) this.update({ failure: describe(error, this.host.language) });
  }

  dismiss(): void {
    this.update({ failure: undefined });
  }

  /** Moves to an entry, reading its files first unless they are open with the same options. */
  async navigate(entry: HistoryEntry, write?: "push" | "replace"): Promise<boolean> {
    const sameOptions = (["arch", "platform", "loader"] as const).every(
      (option) => entry.state[option] === this.state[option],
    );
    if (!this.scan || entry.files !== this.files || !sameOptions) return this.read(async () => entry, write);
    this.show(entry, write);
    return true;
  }

  private async read(wanted: () => Promise<HistoryEntry>, write?: "push" | "replace"): Promise<boolean> {
    this.cancel();
    const reading: Session["reading"] = { listing: true, abort: new AbortController() };
    const { signal } = reading.abort;
    const onProgress = (progress: Progress) => {
      reading.progress = progress;
      this.host.requestUpdate();
    };
    this.update({ reading, failure: undefined });
    let scan: Scan | undefined;
    try {
      const entry = await wanted();
      if (signal.aborted) return false;
      reading.listing = false;
      this.host.requestUpdate();
      const { arch, platform, loader } = entry.state;
      const { language } = this.host;
      scan = await this.engine.open({ ...entry.files, arch, platform, loader }, language, { signal, onProgress });
      const { counts, unread } = await scan.ask("summary", {}, language);
      if (signal.aborted) return false;
      if (!counts) {
        this.failure = unread && { ...unread, addable: this.files.sources && entry.files.sources };
        return false;
      }
      scan.onReread = (done) => this.showRereading(done);
      [this.scan, scan] = [scan, this.scan];
      this.show(entry, write);
      return true;
    } catch (error) {
      if (!signal.aborted) this.report(error);
      return false;
    } finally {
      // Closes whichever of the old and the new scan is not on screen. That takes a while, so the page is painted first.
      void this.engine.painted().then(() => scan?.close());
      if (this.reading === reading) this.update({ reading: undefined });
    }
  }

  private async showRereading(done: Promise<unknown>): Promise<void> {
    this.update({ rereading: true });
    await Promise.allSettled([done]);
    this.update({ rereading: false });
  }

  private show(entry: HistoryEntry, write?: "push" | "replace"): void {
    this.update(entry);
    if (write) this.history[write](entry);
  }

  private update(fields: Partial<Session>): void {
    Object.assign(this, fields);
    this.host.requestUpdate();
  }
}

function describe(error: unknown, language: Language): ErrorBanner {
  const reason = error instanceof Error ? error.message : String(error);
  if (error instanceof DOMException) {
    return { title: say(language, "unlisted"), lines: [say(language, "unlistedAdvice"), reason].filter(Boolean) };
  }
  if (!(error instanceof WorkerDied)) return { title: say(language, "failed"), lines: [reason] };
  const [title, advice] = error.started ? (["died", "diedAdvice"] as const) : (["blocked", "blockedAdvice"] as const);
  return { title: say(language, title), lines: [say(language, advice), reason].filter(Boolean) };
}
