import type { Item } from "../protocol/generated.ts";
import type { Draft, Edited } from "./draft.ts";
import { followTouch } from "./touch.ts";
import { itemsOf } from "./typed.ts";

/** What can be moved, outermost first. Each may be dropped on its own kind, or into the kind before it. */
const levels = { image: 0, holder: 1, member: 2 };
type Level = keyof typeof levels;

const landsOn = (dragged: Level, target: Level) => [0, 1].includes(levels[dragged] - levels[target]);

const steps: Record<string, "earlier" | "later"> = {
  ArrowUp: "earlier",
  ArrowLeft: "earlier",
  ArrowDown: "later",
  ArrowRight: "later",
};

/** Turns drags and arrow keys into moves. Go decides where each one ends. */
export class DragController {
  private dragged?: { item: Item; level: Level };
  private over?: Item;

  constructor(
    private readonly draft: Draft,
    private readonly onChange: () => void,
    /** Puts the focus on the control of that name, at the item's new place. */
    private readonly focusAfter: (edit: Promise<Edited | undefined>, control: string) => Promise<void>,
  ) {}

  /** The CSS class that marks an item as being dragged, or as the drop target. */
  classOf(item: Item): string {
    return item === this.dragged?.item ? "lifted" : item === this.over ? "target" : "";
  }

  async step(item: Item, field: "earlier" | "later", control: string): Promise<void> {
    await this.focusAfter(this.draft.edit({ op: "move", field }, item), control);
  }

  onKey(event: KeyboardEvent, item: Item): void {
    const step = steps[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    void this.step(item, step, "grip");
  }

  onStart(event: DragEvent, item: Item, level: Level): void {
    event.stopPropagation();
    const card = (event.target as Element).closest(`.${level}`) as Element;
    const { left, top } = card.getBoundingClientRect();
    event.dataTransfer?.setData("application/x-catscan", item.at);
    event.dataTransfer?.setDragImage(card, event.clientX - left, event.clientY - top);
    this.set({ item, level }, undefined);
  }

  /** Handles dragover and drop. */
  onTarget(event: DragEvent, item: Item, level: Level): void {
    const { dragged } = this;
    if (!dragged || !landsOn(dragged.level, level)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") this.dropOn(item);
    else if (this.over !== item) this.set(dragged, item);
  }

  onTouch(event: PointerEvent, item: Item, level: Level): void {
    if (event.pointerType === "mouse") return;
    const targets = (Object.keys(levels) as Level[]).filter((target) => landsOn(level, target));
    followTouch(event, {
      over: (element) => {
        const at = element?.closest<HTMLElement>(targets.map((target) => `.${target}[data-at]`).join())?.dataset.at;
        if (this.dragged && at === this.over?.at) return;
        this.set(
          { item, level },
          itemsOf(this.draft.outline).find((other) => other.at === at),
        );
      },
      drop: () => this.dropOn(this.over),
      cancel: () => this.onEnd(),
    });
  }

  private dropOn(target?: Item): void {
    const { dragged } = this;
    if (dragged && target) void this.focusAfter(this.draft.edit({ op: "move" }, dragged.item, target), "grip");
    this.onEnd();
  }

  onEnd(): void {
    this.set(undefined, undefined);
  }

  private set(dragged: DragController["dragged"], over: Item | undefined): void {
    this.dragged = dragged;
    this.over = over;
    this.onChange();
  }
}
