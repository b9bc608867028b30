import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Order, OrderItem } from "../protocol/generated.ts";
import { iconButton, inputValue } from "../shared/controls.ts";
import { base } from "../shared/styles.ts";
import { Pane } from "./pane.ts";

type List = "categories" | "images";

const shifts: Record<string, number> = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** A longer list shows only the end whose methods win, with a filter to find the rest. */
const maxChips = 40;

/** The what-if: categories and images as chips to drag, or to move with buttons or arrow keys. */
@customElement("catscan-reorder")
export class Reorder extends Pane {
  @property({ attribute: false }) order!: Order;
  @state() private dragged?: { list: List; from: number; over?: number };
  @state() private filters: { [Name in List]?: string } = {};
  /** The last chip moved, which stays in view wherever it goes. */
  private moved?: { list: List; index?: number };
  private focused?: HTMLElement;

  override willUpdate(): void {
    this.focused = this.shadowRoot?.activeElement as HTMLElement;
  }

  override updated(changed: PropertyValues): void {
    // Moving an element in the document takes its focus away.
    if (changed.has("order")) this.focused?.focus();
  }

  private move(list: List, from: number, wanted: number): void {
    const indexes = this.order[list].map((item) => item.index);
    const to = Math.max(0, Math.min(wanted, indexes.length - 1));
    if (to === from) return;
    this.moved = { list, index: indexes[from] };
    indexes.splice(to, 0, ...indexes.splice(from, 1));
    this.change({ [list]: indexes });
  }

  override render() {
    const { summary, changes } = this.order;
    const close = () => this.change({ reorder: false, categories: undefined, images: undefined });
    return html`
      <div class="row">
        <h3>${this.say("reorder")}</h3>
        <span class="muted small">${this.say("reorderHint")}</span>
        ${iconButton("close", this.say("close"), close, "quiet end")}
      </div>
      ${this.renderList("categories")} ${this.renderList("images")}
      <div class="order">
      <p role="status" class="small"><b>${summary}</b></p>
      <ul class="changes small" ?hidden=${!changes?.length}>
        ${changes?.map(({ text, ...target }) => html`<li><button class="link" @click=${() => this.change({ ...target, categories: target.class === this.state.class ? this.state.categories : undefined })}>${text}</button></li>`)}
      </ul>
      </div>`;
  }

  private renderList(list: List) {
    const items = this.order[list] ?? [];
    if (items.length < 2) return nothing;
    const label = this.say(list === "categories" ? "linkOrder" : "loadOrder");
    const word = this.filters[list]?.toLowerCase() ?? "";
    const matches = items.filter((item) => item.label.toLowerCase().includes(word));
    const near = new Set(list === "categories" ? matches.slice(-maxChips) : matches.slice(0, maxChips));
    const isMoved = ({ index }: OrderItem) => this.moved?.list === list && this.moved.index === index;
    const shown = [...items.entries()].filter(([, item]) => near.has(item) || isMoved(item));
    const filter = (event: Event) => {
      this.filters = { ...this.filters, [list]: inputValue(event) };
    };
    const find = this.say("findChip", { shown: String(near.size), total: String(items.length) });
    return html`
      <div class="order">
      <p class="muted small">
        ${label}
        ${items.length > maxChips || word ? html`<input type="search" aria-label=${find} placeholder=${find} @input=${filter}>` : nothing}
      </p>
      <ol aria-label=${label}>
        ${repeat(
          shown,
          ([, item]) => item.index,
          ([i, item]) => this.renderChip(list, item, i),
        )}
      </ol>
      </div>`;
  }

  private renderChip(list: List, { label, detail }: OrderItem, i: number) {
    const dragged = this.dragged?.list === list ? this.dragged : undefined;
    const mover = (to: number) => (this.order[list][to] ? () => this.move(list, i, to) : undefined);
    const onKey = (event: KeyboardEvent) => {
      const shift = shifts[event.key];
      if (!shift) return;
      event.preventDefault();
      this.move(list, i, i + shift);
    };
    const onStart = (event: DragEvent) => {
      event.dataTransfer?.setData("text/plain", label);
      this.dragged = { list, from: i };
    };
    const onOver = (event: DragEvent) => {
      if (!dragged) return;
      event.preventDefault();
      if (dragged.over !== i) this.dragged = { ...dragged, over: i };
    };
    const onDrop = (event: DragEvent) => {
      event.preventDefault();
      if (dragged) this.move(list, dragged.from, i);
    };
    const onEnd = () => {
      this.dragged = undefined;
    };
    return html`
      <li draggable="true" class=${dragged?.from === i ? "lifted" : dragged?.over === i ? "target" : ""}
        @keydown=${onKey} @dragstart=${onStart} @dragenter=${onOver} @dragover=${onOver} @drop=${onDrop} @dragend=${onEnd}>
        ${iconButton("left", this.say("earlier", { name: label }), mover(i - 1), "quiet")}
        <span><span class="mono">${label}</span> <span class="muted small">${detail}</span></span>
        ${iconButton("right", this.say("later", { name: label }), mover(i + 1), "quiet")}
      </li>`;
  }

  static override styles = [
    base,
    css`
      :host {
        display: grid;
        gap: 2px;
        padding: 2px 4px 6px 14px;
        border: 1px dashed var(--whatif);
        border-radius: 10px;
        background: var(--surface);
      }
      .order { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 12px; }
      .order > p { flex: 0 0 auto; min-width: 13.5em; max-width: 100%; }
      .order > :is(ol, ul) { flex: 1 1 260px; }
      h3 { color: var(--whatif); }
      ol { display: flex; flex-wrap: wrap; gap: 6px; max-height: 96px; padding: 2px; overflow: auto; }
      ol li {
        display: flex;
        align-items: center;
        border: 1px solid var(--edge);
        border-radius: 8px;
        background: var(--ground);
        cursor: grab;
      }
      ol .button.square { width: 24px; }
      input { display: block; width: 100%; margin-top: 4px; }
      .lifted { opacity: 0.4; }
      .target { outline: 2px solid var(--whatif); }
      .changes { max-height: 76px; overflow: auto; }
      .changes button { min-height: 24px; }
    `,
  ];
}
