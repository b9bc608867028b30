import type { ReactiveControllerHost } from "lit";
import type { Engine, Scan } from "../engine/engine.ts";
import type { Image, Item, Outcome } from "../protocol/generated.ts";
import type { Args } from "../protocol/requests.ts";
import { applyPatch, type ViewState } from "../shared/state.ts";
import { sceneInput } from "./scenes.ts";
import type { LabelKey } from "./words.ts";

type Operation = "open" | "preset" | "link" | "add" | "set" | "switch" | "move" | "remove";
type Edit = Args<"sceneEdit"> & { op: Operation };

/** The outcome of an edit that was accepted. */
export type Edited = Outcome & Required<Pick<Outcome, "scene" | "outline">>;
const accepted = (outcome: Outcome): outcome is Edited => !outcome.problem;

/** Text that was typed in a field and is not in the scene yet. */
export interface TypedText {
  value: string;
  sent?: boolean;
  problem?: Outcome["problem"];
}

interface Version {
  scene: string;
  view: ViewState;
}

interface Host extends ReactiveControllerHost {
  /** The view, with the class filled in that the explorer chose. */
  readonly shown: ViewState;
  report(error: unknown): void;
}

const storageKey = "catscan.playground";
const maxVersions = 200;

/** A patch that clears the fields which point into the picture, since an edit replaces the picture. */
const clearPosition = Object.fromEntries(
  ["track", "call", "step", "unfold", "categories", "images", "records"].map((field) => [field, undefined]),
);

const itemsOf = (outline: Image[]): Item[] =>
  outline.flatMap((image) => [image, ...[...image.classes, ...image.categories].flatMap((h) => [h, ...h.members])]);

/** The scene being edited, its history and what is typed. None of it is ever in the URL. */
export class Draft {
  scene?: string;
  outline: Image[] = [];
  /** The place of what the last edit added or moved. */
  touched?: string;
  scan?: Scan;
  view: ViewState = {};
  /** Why the last edit that had no field of its own was refused. */
  failure?: { title: LabelKey; problem: Outcome["problem"] };
  readonly past: Version[] = [];
  readonly future: Version[] = [];

  /** By an item's key, or "" for the whole scene, and then by field. */
  private typed: Record<string, Record<string, TypedText>> = {};
  /** The new key of each item that the last edit renamed, for edits that were made before its reply. */
  private renamed = new Map<string, string>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: Host,
    private readonly engine: Engine,
  ) {
    addEventListener("pagehide", () => this.saveToSession());
    this.restoreFromSession();
  }

  typedIn(item: Item | undefined, field: string): TypedText | undefined {
    return this.typed[item?.key ?? ""]?.[field];
  }

  type(item: Item | undefined, field: string, value: string | undefined): void {
    const key = item?.key ?? "";
    const { [field]: _, ...others } = this.typed[key] ?? {};
    this.typed[key] = value === undefined ? others : { ...others, [field]: { value } };
    this.host.requestUpdate();
  }

  /** Sends what is typed in a field. It stays there, with the reason, if it is refused. */
  submit(item: Item | undefined, field: string, op: Operation): Promise<Edited | undefined> {
    const typed = this.typedIn(item, field);
    if (!typed || typed.sent) return Promise.resolve(undefined);
    typed.sent = true;
    return this.enqueue(async () => {
      const edited = await this.change({ op, field, value: typed.value }, item, undefined, typed);
      if (!edited) return undefined;
      for (const fields of Object.values(this.typed)) if (fields[field] === typed) delete fields[field];
      return edited;
    });
  }

  edit(edit: Edit, item?: Item, to?: Item): Promise<Edited | undefined> {
    return this.enqueue(() => this.change(edit, item, to));
  }

  /** Replaces the scene, as a step that can be undone. */
  open(edit: Edit, view: ViewState = {}): void {
    void this.enqueue(() => this.change(edit, undefined, undefined, undefined, view));
  }

  /** Opens a preset, unless a scene is there by then. It does not clear the error from a bad link. */
  start(): void {
    void this.enqueue(async () => this.scene ?? (await this.load({ op: "preset", value: "animal" }, {})));
  }

  /** Undoes an edit ("past") or redoes one ("future"). */
  undoOrRedo(direction: "past" | "future"): void {
    void this.enqueue(async () => {
      const version = this[direction].pop();
      if (!version) return;
      this.record(direction === "past" ? this.future : this.past);
      await this.load({ op: "open", value: version.scene }, version.view);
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

  private async change(edit: Edit, item?: Item, to?: Item, typed?: TypedText, view?: ViewState) {
    const at = this.placeOf(item);
    if (item && !at) return undefined;
    const reply = await this.engine.ask("sceneEdit", { ...edit, scene: this.scene, at, to: this.placeOf(to) });
    this.failure = undefined;
    if (!accepted(reply)) {
      if (typed) typed.problem = reply.problem;
      else this.failure = { title: edit.op === "link" ? "badLink" : "failed", problem: reply.problem };
      return undefined;
    }
    if (reply.scene !== this.scene) {
      this.record(this.past);
      this.future.length = 0;
    }
    const before = this.outline;
    await this.show(reply, view ?? this.viewAfter(reply));
    if (edit.op === "set" && edit.field !== "member") this.followRenames(before);
    return reply;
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

  private record(versions: Version[]): void {
    if (this.scene) versions.push({ scene: this.scene, view: this.view });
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
    const typed = Object.entries(this.typed).filter(([, fields]) => Object.keys(fields).length > 0);
    this.typed = Object.fromEntries(typed.map(([key, fields]) => [this.renamed.get(key) ?? key, fields]));
  }

  // The tab's own storage carries the draft over a reload, or a trip to another site. It may be forbidden or full.
  private saveToSession(): void {
    try {
      sessionStorage.setItem(storageKey, JSON.stringify({ scene: this.scene, view: this.view, typed: this.typed }));
    } catch {}
  }

  private restoreFromSession(): void {
    try {
      const { scene, view, typed } = JSON.parse(sessionStorage.getItem(storageKey) ?? "");
      this.typed = typed;
      void this.enqueue(() => this.load({ op: "open", value: scene }, view));
    } catch {}
  }
}
