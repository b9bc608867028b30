import type { ReactiveControllerHost } from "lit";
import { Cancelled } from "../engine/connection.ts";
import { type Engine, type Scan, type ScanInput, type Source, SourceChanged } from "../engine/engine.ts";
import type { Progress } from "../protocol/generated.ts";
import type { ViewState } from "../shared/state.ts";
import type { Language } from "../shared/words.ts";
import { describe, type Failure, unreadOf } from "./failure.ts";
import { History, type HistoryEntry, sameFiles } from "./history.ts";

export const example: ScanInput = { example: "bin/Whoami" };

type Write = "push" | "replace";

/** A read in progress. Aborting it leaves the last result. */
interface Reading {
  listing: boolean;
  progress?: Progress;
  abort: AbortController;
}

/** What is open and what is being opened. The last result stays until the next one has been read. */
export class Session {
  files = example;
  state: ViewState = {};
  scan?: Scan;
  reading?: Reading;
  /** What is on screen is being read again, by a new worker. */
  rereading = false;
  failure?: Failure;
  /** The name of the user's files, where a reload has left the example in their place. */
  lost?: string;
  private readonly history = new History(example, (entry) => {
    this.cancel();
    this.dismiss();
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
    if (!this.files.sources) return this.open(sources);
    return this.read(async () => this.entryWith(await sources), "push");
  }

  /** The open files and some more, in the same view. One that has changed on disk gives way to its namesake. */
  private entryWith(added: Source[]): HistoryEntry {
    const replaced = ({ changed, name }: Source) => changed && added.some((source) => source.name === name);
    const kept = this.files.sources?.filter((source) => !replaced(source)) ?? [];
    return {
      files: { sources: [...kept, ...added] },
      state: { ...this.state, categories: undefined, images: undefined },
    };
  }

  cancel(): void {
    this.reading?.abort.abort();
    this.update({ reading: undefined });
  }

  report(error: unknown): void {
    if (error instanceof Cancelled) return;
    // An open source that has changed has a banner of its own, for as long as it is open.
    const hasBanner = error instanceof SourceChanged && this.files.sources?.includes(error.source);
    this.update({ failure: hasBanner ? undefined : (language) => describe(error, language) });
  }

  dismiss(): void {
    this.update({ failure: undefined, lost: undefined });
  }

  /** Moves to an entry, reading its files first unless they are open with the same options. */
  async navigate(entry: HistoryEntry, write?: Write): Promise<boolean> {
    const sameOptions = (["arch", "platform", "loader"] as const).every(
      (option) => entry.state[option] === this.state[option],
    );
    if (!this.scan || !sameFiles(entry.files, this.files) || !sameOptions) return this.read(async () => entry, write);
    this.show(entry, write);
    return true;
  }

  private async read(wanted: () => Promise<HistoryEntry>, write?: Write): Promise<boolean> {
    this.cancel();
    const reading: Reading = { listing: true, abort: new AbortController() };
    const { signal } = reading.abort;
    this.update({ reading, failure: undefined, lost: undefined });
    const scans = [this.scan];
    const analyse = async ({ files, state: { arch, platform, loader } }: HistoryEntry) => {
      signal.throwIfAborted();
      const onProgress = (progress: Progress) => {
        reading.progress = progress;
        this.host.requestUpdate();
      };
      const scan = await this.engine.open({ ...files, arch, platform, loader }, this.host.language, {
        signal,
        onProgress,
        postponeCode: !!files.sources,
      });
      scans.push(scan);
      return scan;
    };
    try {
      const entry = await wanted();
      reading.listing = false;
      this.host.requestUpdate();
      const outcome = await this.outcomeOf(entry, analyse);
      if (signal.aborted) return false;
      if ("failure" in outcome) {
        this.failure = outcome.failure;
        return false;
      }
      this.scan = outcome.scan;
      this.scan.onReread = (done) => this.showRereading(done);
      this.scan.onChanged = () => this.host.requestUpdate();
      this.show(outcome.entry, write);
      return true;
    } catch (error) {
      if (!signal.aborted) this.report(error);
      return false;
    } finally {
      // Closing the scans that are not on screen takes a while, so the page is painted first.
      const unused = scans.filter((scan) => scan !== this.scan);
      void this.engine.painted().then(() => {
        for (const scan of unused) scan?.close();
        setTimeout(() => this.readCode());
      });
      if (this.reading === reading) this.update({ reading: undefined });
    }
  }

  /** Analyses an entry's files. A dSYM, link map or log holds no program, so it joins the open files if it matches them. */
  private async outcomeOf(
    entry: HistoryEntry,
    analyse: (entry: HistoryEntry) => Promise<Scan>,
  ): Promise<{ entry: HistoryEntry; scan: Scan } | { failure: Failure }> {
    const { language } = this.host;
    const scan = await analyse(entry);
    const { counts } = await scan.ask("summary", {}, language);
    if (counts) return { entry, scan };

    const evidenceIn = (scan: Scan) => scan.ask("evidence", {}, language);
    const { sources = [] } = entry.files;
    const open = this.files.sources && this.scan;
    const isNew = !sources.some((source) => this.files.sources?.includes(source));
    const { given } = await evidenceIn(scan);
    if (!open || !isNew || given === 0) return { failure: await unreadOf(scan) };

    const joined = this.entryWith(sources);
    const joinedScan = await analyse(joined);
    const unmatchedIn = (scan: Scan) => evidenceIn(scan).then((count) => count.given - count.matched);
    const matches = (await unmatchedIn(joinedScan)) < (await unmatchedIn(open)) + given;
    return matches ? { entry: joined, scan: joinedScan } : { failure: await unreadOf(joinedScan, "notAdded") };
  }

  /** Fills in what only the machine code shows, once the rest is on screen. */
  private async readCode(): Promise<void> {
    const { scan } = this;
    try {
      await scan?.readCode(this.host.language);
    } catch (error) {
      if (scan === this.scan) this.report(error);
    }
  }

  private async showRereading(done: Promise<unknown>): Promise<void> {
    this.update({ rereading: true });
    await Promise.allSettled([done]);
    this.update({ rereading: false });
  }

  private show(entry: HistoryEntry, write?: Write): void {
    this.update(entry);
    if (write) this.history[write](entry);
  }

  private update(fields: Partial<Session>): void {
    Object.assign(this, fields);
    this.host.requestUpdate();
  }
}
