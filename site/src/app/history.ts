import type { ScanInput } from "../engine/engine.ts";
import { fromFragment, toFragment, type ViewState } from "../shared/state.ts";

/** A place in the browser's history: some files, and a view of them. */
export interface HistoryEntry {
  files: ScanInput;
  state: ViewState;
}

/** Safari refuses more than 100 history writes in 30 seconds, which typing would reach. */
const replaceDelay = 350;

const currentFragment = (): string => history.state?.view ?? location.hash.slice(1);

/** Keeps only the fields that reveal nothing about the open files. */
const withoutFileDetails = ({ screen, lesson, present }: ViewState): ViewState =>
  fromFragment(toFragment({ screen, lesson, present }));

/**
 * Keeps each entry's files in memory, so that Back can cross a drop, and its view in the tab's history. Only an
 * example's view is also in the URL: addresses get copied and synced, and the user's files may be private.
 */
export class History {
  private readonly keys = new Map<ScanInput, string>();
  private files: ScanInput;
  private pending?: { timer: number; entry: HistoryEntry };

  constructor(
    private readonly first: ScanInput,
    onNavigate: (entry: HistoryEntry) => void,
  ) {
    this.files = first;
    this.keys.set(first, "first");
    addEventListener("popstate", () => {
      this.cancelPending();
      onNavigate(this.current());
    });
  }

  current(): HistoryEntry {
    // A link or an edited fragment has no key. A key from before a reload has lost its files.
    const files = history.state ? [...this.keys].find(([, key]) => key === history.state.key)?.[0] : this.files;
    this.files = files ?? this.first;
    const state = fromFragment(currentFragment());
    return { files: this.files, state: files ? state : withoutFileDetails(state) };
  }

  push(entry: HistoryEntry): void {
    if (this.pending) this.write("replaceState", this.pending.entry);
    const moved = entry.files !== this.files || toFragment(entry.state) !== currentFragment();
    this.write(moved ? "pushState" : "replaceState", entry);
  }

  replace(entry: HistoryEntry): void {
    this.cancelPending();
    this.pending = { entry, timer: setTimeout(() => this.write("replaceState", entry), replaceDelay) };
  }

  private cancelPending(): void {
    clearTimeout(this.pending?.timer);
    this.pending = undefined;
  }

  private write(method: "pushState" | "replaceState", { files, state }: HistoryEntry): void {
    this.cancelPending();
    if (!this.keys.has(files)) this.keys.set(files, `${performance.timeOrigin}/${this.keys.size}`);
    this.files = files;
    const url = new URL(location.href);
    url.hash = toFragment(files.sources ? withoutFileDetails(state) : state);
    history[method]({ key: this.keys.get(files), view: toFragment(state) }, "", url);
  }
}
