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

/** The arguments of a history write. Its time tells two entries with one view apart. */
type Write = [data: { key?: string; name?: string; view: string; time: number }, unused: "", url: string];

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
  /** The writes that are waiting, by entry. One that Back or a reload overtakes is made on the return to its entry. */
  private readonly owed = keptInTab<Record<string, Write>>("history") ?? {};

  constructor(
    private readonly first: ScanInput,
    onNavigate: (entry: HistoryEntry) => void,
  ) {
    this.files = first;
    keepInTab("history", () => this.owed);
    this.catchUp();
    addEventListener("popstate", () => {
      this.cancelPending();
      this.catchUp();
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
    if (wait > 0) {
      this.pending = { entry, timer: setTimeout(write, wait) };
      this.owed[currentIdentity()] = this.writeFor(entry);
    } else write();
  }

  private catchUp(): void {
    const write = this.owed[currentIdentity()];
    delete this.owed[currentIdentity()];
    if (write) history.replaceState(...write);
  }

  private cancelPending(): void {
    clearTimeout(this.pending?.timer);
    this.pending = undefined;
  }

  private write(method: "pushState" | "replaceState", entry: HistoryEntry): void {
    this.cancelPending();
    this.files = entry.files;
    this.lastWrite = performance.now();
    delete this.owed[currentIdentity()];
    history[method](...this.writeFor(entry));
  }

  private writeFor({ files, state }: HistoryEntry): Write {
    if (files.sources && !this.keys.has(files)) this.keys.set(files, `${performance.timeOrigin}/${this.keys.size}`);
    const url = new URL(location.href);
    url.hash = this.fragmentOf(files, state);
    return [
      { key: this.keys.get(files), name: nameOf(files), view: toFragment(state), time: Date.now() },
      "",
      url.href,
    ];
  }

  private fragmentOf(files: ScanInput, state: ViewState): string {
    if (!files.example) return toFragment(withoutFileDetails(state));
    if (sameFiles(files, this.first)) return toFragment(state);
    const example = new URLSearchParams({ example: files.example.slice(exampleFolder.length) });
    return [example.toString(), toFragment(state)].filter(Boolean).join("&");
  }
}
