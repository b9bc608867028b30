import type { ScanInput } from "../engine/engine.ts";
import { fromFragment, toFragment, type ViewState } from "../shared/state.ts";
import { keepInTab, keptInTab } from "../shared/tab-storage.ts";

/** A place in the browser's history: some files, and a view of them. */
export interface HistoryEntry {
  files: ScanInput;
  state: ViewState;
  /** The name of the user's files, where a reload has lost them and `files` is the example instead. */
  lost?: string;
}

export const sameFiles = (a: ScanInput, b: ScanInput) => a === b || (!!a.example && a.example === b.example);

/** Names the user's files, as the header does. */
export const nameOf = ({ sources }: ScanInput) => sources?.map(({ name }) => name).join(" + ");

/** The folder of the bundled examples, which the address leaves out. */
const exampleFolder = "bin/";

/** Safari refuses more than 100 history writes in 30 seconds, which typing would reach. Minor changes are this far apart. */
const replaceDelay = 400;

/** The arguments of a history write. */
type Write = [data: { key?: string; name?: string; view: string }, unused: "", url: string];

/** Tells the history entry that is current from any other. */
const currentIdentity = () => JSON.stringify([location.href, history.state]);

const currentFragment = (): string => history.state?.view ?? location.hash.slice(1);

/** Keeps only the fields that reveal nothing about the open files. */
const withoutFileDetails = ({ screen, lesson, step, present, finished }: ViewState): ViewState =>
  fromFragment(toFragment({ screen, lesson, step: screen === "lessons" ? step : undefined, present, finished }));

/**
 * Keeps each entry's files in memory, so that Back can cross a drop, and its view in the tab's history. Only an
 * example's view is also in the URL: addresses get copied and synced, and the user's files may be private.
 */
export class History {
  private readonly keys = new Map<ScanInput, string>();
  private files: ScanInput;
  private pending?: { timer: number; entry: HistoryEntry };
  private lastWrite = 0;

  constructor(
    private readonly first: ScanInput,
    onNavigate: (entry: HistoryEntry) => void,
  ) {
    this.files = first;
    // A write that is still waiting when a reload starts would come too late, so the next page makes it.
    keepInTab("history", () => this.pending && { over: currentIdentity(), write: this.writeFor(this.pending.entry) });
    const missed = keptInTab<{ over: string; write: Write }>("history");
    if (missed?.over === currentIdentity()) history.replaceState(...missed.write);
    addEventListener("popstate", () => {
      this.cancelPending();
      onNavigate(this.current());
    });
  }

  current(): HistoryEntry {
    const entry = this.readEntry();
    this.files = entry.files;
    return entry;
  }

  private readEntry(): HistoryEntry {
    const state = fromFragment(currentFragment());
    const example = new URLSearchParams(location.hash.slice(1)).get("example");
    if (example) return { files: { example: exampleFolder + example }, state };
    // A link or an edited fragment has no entry of ours. It is a view of the user's files, if any are open.
    if (!history.state) return { files: this.files.sources ? this.files : this.first, state };
    const { key, name } = history.state;
    if (!key) return { files: this.first, state };
    const files = [...this.keys].find(([, known]) => known === key)?.[0];
    return files ? { files, state } : { files: this.first, state: withoutFileDetails(state), lost: name };
  }

  push(entry: HistoryEntry): void {
    if (this.pending) this.write("replaceState", this.pending.entry);
    const moved = !sameFiles(entry.files, this.files) || toFragment(entry.state) !== currentFragment();
    this.write(moved ? "pushState" : "replaceState", entry);
  }

  replace(entry: HistoryEntry): void {
    this.cancelPending();
    const write = () => this.write("replaceState", entry);
    const wait = this.lastWrite + replaceDelay - performance.now();
    if (wait > 0) this.pending = { entry, timer: setTimeout(write, wait) };
    else write();
  }

  private cancelPending(): void {
    clearTimeout(this.pending?.timer);
    this.pending = undefined;
  }

  private write(method: "pushState" | "replaceState", entry: HistoryEntry): void {
    this.cancelPending();
    this.files = entry.files;
    this.lastWrite = performance.now();
    history[method](...this.writeFor(entry));
  }

  private writeFor({ files, state }: HistoryEntry): Write {
    if (files.sources && !this.keys.has(files)) this.keys.set(files, `${performance.timeOrigin}/${this.keys.size}`);
    const url = new URL(location.href);
    url.hash = this.fragmentOf(files, state);
    return [{ key: this.keys.get(files), name: nameOf(files), view: toFragment(state) }, "", url.href];
  }

  private fragmentOf(files: ScanInput, state: ViewState): string {
    if (!files.example) return toFragment(withoutFileDetails(state));
    if (sameFiles(files, this.first)) return toFragment(state);
    const example = new URLSearchParams({ example: files.example.slice(exampleFolder.length) });
    return [example.toString(), toFragment(state)].filter(Boolean).join("&");
  }
}
