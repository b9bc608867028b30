import type { Draft } from "./draft.ts";
import type { Edited, Item } from "./scenes.ts";

/** What can be moved, outermost first. Each may be dropped on its own kind, or into the kind before it. */
const levels = { image: 0, holder: 1, member: 2 };
type Level = keyof typeof levels;

const steps: Record<string, "earlier" | "later"> = {
  ArrowUp: "earlier",
  ArrowLeft: "earlier",
  ArrowDown: "later",
  ArrowRight: "later",
};

/** Turns drags and arrow keys into moves. Go decides where each one ends. */
export class Moving {
  private lifted?: { item: Item; level: Level };
  private over?: Item;

  constructor(
    private readonly draft: Draft,
    private readonly changed: () => void,
    /** Puts the focus on the control of that name, at the item's new place. */
    private readonly follow: (edit: Promise<Edited | undefined>, control: string) => Promise<void>,
  ) {}

  look(item: Item): string {
    return item === this.lifted?.item ? "lifted" : item === this.over ? "target" : "";
  }

  async step(item: Item, field: "earlier" | "later", control: string): Promise<void> {
    await this.follow(this.draft.edit({ op: "move", field }, item), control);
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
    const { lifted } = this;
    if (!lifted || ![0, 1].includes(levels[lifted.level] - levels[level])) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") {
      void this.follow(this.draft.edit({ op: "move" }, lifted.item, item), "grip");
      this.onEnd();
    } else if (this.over !== item) this.set(lifted, item);
  }

  onEnd(): void {
    this.set(undefined, undefined);
  }

  private set(lifted: Moving["lifted"], over: Item | undefined): void {
    this.lifted = lifted;
    this.over = over;
    this.changed();
  }
}
