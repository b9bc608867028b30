import type { ReactiveControllerHost } from "lit";
import type { Engine, Scan } from "../engine/engine.ts";
import type { Image, Item, Outcome } from "../protocol/generated.ts";
import type { Args } from "../protocol/requests.ts";
import { applyPatch, type ViewState, viewOptionsOf } from "../shared/state.ts";
import { keepInTab, keptInTab } from "../shared/tab-storage.ts";
import { sceneInput } from "./scenes.ts";
import { itemsOf, type TypedField, TypedFields, type TypedText, valueInScene } from "./typed.ts";
import type { LabelKey } from "./words.ts";

type Operation = "open" | "preset" | "link" | "rewrite" | "add" | "set" | "switch" | "move" | "remove";
type Edit = Args<"sceneEdit"> & { op: Operation };

/** The outcome of an edit that was accepted. */
export type Edited = Outcome & Required<Pick<Outcome, "scene" | "outline">>;
const accepted = (outcome: Outcome): outcome is Edited => !!outcome.scene;

const editFor = ({ item, field, typed }: TypedField): Edit => ({
  op: !item ? "rewrite" : field === "new" ? "add" : "set",
  field,
  value: typed.value,
});

interface EditContext {
  item?: Item;
  to?: Item;
  /** The field whose text the edit holds. */
  from?: TypedField;
  /** The view of a scene that replaces this one. */
  view?: ViewState;
}

interface Version {
  scene: string;
  view: ViewState;
  /** JSON that was typed over it and not applied. */
  source?: TypedText;
  /** All that was typed in it, where another scene took its place. */
  typed?: TypedFields["byKey"];
}

/** What outlasts a reload. */
interface Stored {
  scene?: string;
  view: ViewState;
  typed: TypedFields["byKey"];
}

interface Host extends ReactiveControllerHost {
  /** The view, with the class filled in that the explorer chose. */
  readonly shown: ViewState;
  report(error: unknown): void;
}

const maxVersions = 200;

/** A patch that clears the fields which point into the picture, since an edit replaces the picture. */
const clearPosition = Object.fromEntries(
  ["track", "call", "step", "unfold", "categories", "images", "records"].map((field) => [field, undefined]),
);

/** The scene being edited, its history and what is typed. None of it is ever in the URL. */
export class Draft {
  scene?: string;
  outline: Image[] = [];
  /** The place of what the last edit added or moved. */
  touched?: string;
  scan?: Scan;
  view: ViewState = {};
  /** Why the last edit that had no field of its own was refused. */
  failure?: { title: LabelKey; problem?: Outcome["problem"] };
  readonly past: Version[] = [];
  readonly future: Version[] = [];

  private readonly typed = new TypedFields();
  private readonly sending = new Set<TypedText>();
  /** The new key of each item that the last edit renamed, for edits that were made before its reply. */
  private renamed = new Map<string, string>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly engine: Engine,
  ) {
    const stored = keptInTab<Stored>("playground");
    // A second reload may come before the stored scene has loaded.
    keepInTab("playground", () =>
      this.scene ? { scene: this.scene, view: this.view, typed: this.typed.byKey } : stored,
    );
    if (!stored?.scene) return;
    this.typed.byKey = stored.typed;
    void this.enqueue(() => this.load({ op: "open", value: stored.scene }, stored.view));
  }

  /** The JSON, where it has been edited and not applied. */
  get source(): TypedText | undefined {
    return this.typed.get(undefined, "source");
  }

  private set source(typed: TypedText | undefined) {
    this.typed.set(undefined, "source", typed);
  }

  typedIn(item: Item | undefined, field: string): TypedText | undefined {
    return this.typed.get(item, field);
  }

  type(item: Item | undefined, field: string, value: string | undefined): void {
    this.typed.set(item, field, value === undefined ? undefined : { value });
    this.host.requestUpdate();
  }

  /** Sends what is typed in a field. It stays there, with the reason, if it is refused. */
  submit(item: Item | undefined, field: string): Promise<Edited | undefined> {
    const typed = this.typedIn(item, field);
    if (!typed || this.sending.has(typed)) return Promise.resolve(undefined);
    this.sending.add(typed);
    return this.enqueue(() => this.send({ item, field, typed }).finally(() => this.sending.delete(typed)));
  }

  /**
   * Sends all that is typed. Every way out of the playground waits for this. It gives false if the JSON is refused,
   * since the scene is then not the one on screen.
   */
  async commit(): Promise<boolean> {
    const committed = await this.enqueue(async () => {
      const tried = new Set<TypedText>();
      for (;;) {
        const next = this.typed.list(this.outline).find(({ typed }) => !tried.has(typed) && !this.sending.has(typed));
        if (!next) return true;
        tried.add(next.typed);
        await this.send(next);
        if (this.source?.problem) return false;
      }
    });
    return !!committed;
  }

  edit(edit: Edit, item?: Item, to?: Item): Promise<Edited | undefined> {
    return this.enqueue(() => this.change(edit, { item, to }));
  }

  /** Replaces the scene, as a step that can be undone. */
  open(edit: Edit, view: ViewState = {}): void {
    void this.enqueue(async () => {
      const edited = await this.change(edit, { view });
      if (edited && edit.op === "link") await this.checkLinkedView();
    });
  }

  /** Launches the scene again, for a view with another loader. */
  relaunch(view: ViewState): void {
    void this.enqueue(() => this.load({ op: "open", value: this.scene }, view));
  }

  /** Opens a preset, unless a scene is there by then. It does not clear the error from a bad link. */
  start(): void {
    void this.enqueue(async () => this.scene ?? (await this.load({ op: "preset", value: "animal" }, {})));
  }

  /** Undoes an edit ("past") or redoes one ("future"). */
  undoOrRedo(direction: "past" | "future"): void {
    void this.enqueue(async () => {
      if (this.source && direction === "past") await this.send({ field: "source", typed: this.source });
      const version = this[direction].pop();
      if (!version) return;
      this.failure = undefined;
      this.record(direction === "past" ? this.future : this.past, this.source, version.typed && this.typed.byKey);
      this.typed.byKey = version.typed ?? this.typed.byKey;
      this.source = version.source;
      await this.load({ op: "open", value: version.scene }, version.view);
      await this.refreshProblems();
    });
  }

  /** Resolves once every edit so far has been made. */
  settled(): Promise<unknown> {
    return this.queue;
  }

  /** Runs `work` after the edits before it have finished. */
  private enqueue<T>(work: () => Promise<T>): Promise<T | undefined> {
    const done = this.queue
      .then(work)
      .catch((error) => void this.host.report(error))
      .finally(() => this.host.requestUpdate());
    this.queue = done;
    return done;
  }

  private async send(from: TypedField): Promise<Edited | undefined> {
    const { item, field, typed } = from;
    if (typed.value === (item ? valueInScene(item, field) : this.scene)) {
      this.typed.remove(from);
      return undefined;
    }
    return this.change(editFor(from), { item, from });
  }

  private async change(edit: Edit, { item, to, from, view }: EditContext): Promise<Edited | undefined> {
    const at = this.placeOf(item);
    if (item && !at) return undefined;
    const reply = await this.engine.ask("sceneEdit", { ...edit, scene: this.scene, at, to: this.placeOf(to) });
    this.failure = undefined;
    if (from) from.typed.problem = reply.problem;
    if (!accepted(reply)) {
      if (!from) this.failure = { title: edit.op === "link" ? "badLink" : "failed", problem: reply.problem };
      return undefined;
    }
    // Text belongs to the scene that it was typed in, and leaves with it.
    if (reply.scene !== this.scene || (view && this.typed.list(this.outline).length > 0)) {
      this.record(this.past, view && this.source, view && this.typed.byKey);
      this.future.length = 0;
    }
    const before = this.outline;
    await this.show(reply, view ?? this.viewAfter(reply));
    if (view) this.typed.byKey = {};
    if (from && reply.left) from.typed.value = reply.left;
    else if (from) this.typed.remove(from);
    if (edit.op === "set" && edit.field !== "member") this.followRenames(before);
    await this.refreshProblems(from?.typed);
    return reply;
  }

  /** An edit may have removed the cause of an earlier refusal, whose reason must then go. */
  private async refreshProblems(except?: TypedText): Promise<void> {
    for (const from of this.typed.list(this.outline)) {
      if (!from.typed.problem || from.typed === except) continue;
      const { problem } = await this.engine.ask("sceneEdit", {
        ...editFor(from),
        scene: this.scene,
        at: from.item?.at,
      });
      from.typed.problem = problem;
    }
  }

  /** Says so if the link was cut after its scene. A view that cannot be drawn is the only sign of that in an older link. */
  private async checkLinkedView(): Promise<void> {
    const { cut, ...view } = this.view;
    const key = view.class ?? (await this.scan?.ask("home", {}, "en"))?.class;
    // A class without methods has no picture of a send, and the link to it is still whole.
    const options = { ...viewOptionsOf(view), class: key, mode: view.mode === "send" ? undefined : view.mode };
    const undrawable = key && (await this.scan?.ask("draw", options, "en"))?.empty;
    this.view = undrawable ? { loader: view.loader } : view;
    if (cut || undrawable) this.failure = { title: cut ? "cutLink" : "oddLink" };
  }

  private async load(edit: Edit, view: ViewState): Promise<void> {
    const reply = await this.engine.ask("sceneEdit", edit);
    if (accepted(reply)) await this.show(reply, view);
  }

  private async show({ scene, outline, at }: Edited, view: ViewState): Promise<void> {
    const scan = await this.engine.open({ ...sceneInput(scene), loader: view.loader }, "en");
    const old = this.scan;
    Object.assign(this, { scene, outline, scan, view, touched: at });
    this.host.requestUpdate();
    // Closing collects garbage, which takes a while beside a large app. The new picture comes first.
    void this.engine.painted().then(() => old?.close());
  }

  private viewAfter({ show, classes }: Edited): ViewState {
    const { shown } = this.host;
    const gone = classes?.includes(shown.class ?? "") ? {} : { class: undefined };
    return applyPatch(shown, { ...clearPosition, ...gone, ...show, ...(show.array && { mode: undefined }) });
  }

  private record(versions: Version[], source?: TypedText, typed?: Version["typed"]): void {
    if (this.scene) versions.push({ scene: this.scene, view: this.view, source, typed });
    if (versions.length > maxVersions) versions.shift();
  }

  private placeOf(item?: Item): string | undefined {
    const items = item ? itemsOf(this.outline) : [];
    const withKey = (key?: string) => items.find((other) => other.key === key);
    return item && (withKey(item.key) ?? withKey(this.renamed.get(item.key)))?.at;
  }

  /** A rename changes keys but not places, so the old and new items pair up by index. */
  private followRenames(before: Image[]): void {
    const after = itemsOf(this.outline);
    this.renamed = new Map(itemsOf(before).map(({ key }, i) => [key, after[i]?.key ?? key]));
    this.typed.rename(this.renamed);
  }
}
