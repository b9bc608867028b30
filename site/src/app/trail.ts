import type { Recipe } from "../engine/engine.ts";
import { fromFragment, toFragment, type ViewState } from "../shared/state.ts";

/** A place in the browser's history: some files, and a view of them. */
export interface Entry {
  files: Recipe;
  state: ViewState;
}

/** Safari refuses more than 100 history writes in 30 seconds, which typing would reach. */
const replaceDelay = 350;

const viewed = (): string => history.state?.view ?? location.hash.slice(1);

/** The fields that say nothing of what is open. */
const anonymous = ({ screen, lesson, present }: ViewState): ViewState =>
  fromFragment(toFragment({ screen, lesson, present }));

/**
 * Keeps each entry's files in memory, so that Back can cross a drop, and its view in the tab's history. Only an
 * example's view is also in the URL: addresses get copied and synced, and the user's files may be private.
 */
export class Trail {
  private readonly keys = new Map<Recipe, string>();
  private files: Recipe;
  private waiting?: { timer: number; entry: Entry };

  constructor(
    private readonly first: Recipe,
    moved: (entry: Entry) => void,
  ) {
    this.files = first;
    this.keys.set(first, "first");
    addEventListener("popstate", () => {
      this.forget();
      moved(this.current());
    });
  }

  current(): Entry {
    // A link or an edited fragment has no key. A key from before a reload has lost its files.
    const files = history.state ? [...this.keys].find(([, key]) => key === history.state.key)?.[0] : this.files;
    this.files = files ?? this.first;
    const state = fromFragment(viewed());
    return { files: this.files, state: files ? state : anonymous(state) };
  }

  push(entry: Entry): void {
    if (this.waiting) this.write("replaceState", this.waiting.entry);
    const moved = entry.files !== this.files || toFragment(entry.state) !== viewed();
    this.write(moved ? "pushState" : "replaceState", entry);
  }

  replace(entry: Entry): void {
    this.forget();
    this.waiting = { entry, timer: setTimeout(() => this.write("replaceState", entry), replaceDelay) };
  }

  private forget(): void {
    clearTimeout(this.waiting?.timer);
    this.waiting = undefined;
  }

  private write(method: "pushState" | "replaceState", { files, state }: Entry): void {
    this.forget();
    if (!this.keys.has(files)) this.keys.set(files, `${performance.timeOrigin}/${this.keys.size}`);
    this.files = files;
    const url = new URL(location.href);
    url.hash = toFragment(files.sources ? anonymous(state) : state);
    history[method]({ key: this.keys.get(files), view: toFragment(state) }, "", url);
  }
}
