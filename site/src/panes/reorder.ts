import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Order, OrderItem, OrderRow, WinnerChange } from "../protocol/generated.ts";
import { iconButton, inputValue } from "../shared/controls.ts";
import { base } from "../shared/styles.ts";
import { wrapNames } from "../shared/wrap.ts";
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

const keyOf = ({ list, start }: OrderRow) => `${list} ${start}`;

/** The what-if: categories and images as chips to drag, or to move with buttons or arrow keys. */
@customElement("catscan-reorder")
export class Reorder extends Pane {
  @property({ attribute: false }) order!: Order;
  @state() private dragged?: { row: OrderRow; from: number; over?: number };
  @state() private filters: Record<string, string> = {};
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

  /** Puts the focus on the first chip that can move or, if there is none, on the button that closes the panel. */
  override focus(): void {
    const find = (selector: string) => this.renderRoot.querySelector<HTMLElement>(selector);
    (find("ol [aria-disabled=false]") ?? find("button"))?.focus();
  }

  private move(row: OrderRow, from: number, wanted: number): void {
    const list = row.list as List;
    const indexes = this.order[list].map((item) => item.index);
    const to = Math.max(row.start, Math.min(wanted, row.end - 1));
    if (to === from) return;
    this.moved = { list, index: indexes[from] };
    indexes.splice(to, 0, ...indexes.splice(from, 1));
    this.change({ [list]: indexes });
  }

  override render() {
    const { rows, fixed, summary, changes } = this.order;
    const close = () => this.change({ reorder: false, categories: undefined, images: undefined });
    const follow = (target: Omit<WinnerChange, "text">) =>
      this.change({ ...target, categories: target.class === this.state.class ? this.state.categories : undefined });
    return html`
      <div class="row head">
        <div class="row">
          <h3>${this.say("reorder")}</h3>
          <span class="muted small" ?hidden=${!rows?.length}>${this.say("reorderHint")}</span>
        </div>
        ${iconButton("close", this.say("close"), close, "quiet end")}
      </div>
      <p class="small" ?hidden=${!fixed}>${fixed}</p>
      <div class="rows">${repeat(rows ?? [], keyOf, (row) => this.renderRow(row))}</div>
      <div class="order">
      <p role="status" class="small"><b>${summary}</b></p>
      <ul class="changes small" ?hidden=${!changes?.length}>
        ${changes?.map(({ text, ...target }) => html`<li><button class="link" @click=${() => follow(target)}>${wrapNames(text)}</button></li>`)}
      </ul>
      </div>`;
  }

  private renderRow(row: OrderRow) {
    const items = [...this.order[row.list as List].entries()].slice(row.start, row.end);
    const word = this.filters[keyOf(row)]?.toLowerCase() ?? "";
    const matches = items.filter(([, item]) => item.label.toLowerCase().includes(word));
    const near = new Set(row.lastWins ? matches.slice(-maxChips) : matches.slice(0, maxChips));
    const isMoved = ({ index }: OrderItem) => this.moved?.list === row.list && this.moved.index === index;
    const shown = items.filter((entry) => near.has(entry) || isMoved(entry[1]));
    const filter = (event: Event) => {
      this.filters = { ...this.filters, [keyOf(row)]: inputValue(event) };
    };
    const find = this.say("findChip", { shown: String(near.size), total: String(items.length) });
    return html`
      <div class="order">
      <p class="muted small">
        ${row.label}<br>${this.say(row.lastWins ? "lastWins" : "firstWins")}
        ${items.length > maxChips || word ? html`<input type="search" aria-label=${find} placeholder=${find} @input=${filter}>` : nothing}
      </p>
      <ol aria-label=${row.label}>
        ${repeat(
          shown,
          ([, item]) => item.index,
          ([i, item]) => this.renderChip(row, item, i),
        )}
      </ol>
      </div>`;
  }

  private renderChip(row: OrderRow, { label, detail, rival }: OrderItem, i: number) {
    const dragged = this.dragged?.row === row ? this.dragged : undefined;
    const mover = (to: number) => (row.start <= to && to < row.end ? () => this.move(row, i, to) : undefined);
    const onKey = (event: KeyboardEvent) => {
      const shift = shifts[event.key];
      if (!shift) return;
      event.preventDefault();
      this.move(row, i, i + shift);
    };
    const onStart = (event: DragEvent) => {
      event.dataTransfer?.setData("text/plain", label);
      this.dragged = { row, from: i };
    };
    const onOver = (event: DragEvent) => {
      if (!dragged) return;
      event.preventDefault();
      if (dragged.over !== i) this.dragged = { ...dragged, over: i };
    };
    const onDrop = (event: DragEvent) => {
      event.preventDefault();
      if (dragged) this.move(row, dragged.from, i);
    };
    const onEnd = () => {
      this.dragged = undefined;
    };
    return html`
      <li draggable="true" class=${dragged?.from === i ? "lifted" : dragged?.over === i ? "target" : ""}
        @keydown=${onKey} @dragstart=${onStart} @dragenter=${onOver} @dragover=${onOver} @drop=${onDrop} @dragend=${onEnd}>
        ${iconButton("left", this.say("earlier", { name: label }), mover(i - 1), "quiet")}
        <span><span class="mono">${rival ? html`<mark>${label}</mark>` : label}</span> <span class="muted small">${detail}</span></span>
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
      .head { flex-wrap: nowrap; }
      .head > .row { gap: 0 8px; }
      /* A long list is cut through a line of chips, which shows that it goes on. */
      .rows { display: grid; gap: 2px; max-height: 134px; overflow: auto; }
      .order { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 12px; }
      .order > p { flex: 0 0 auto; min-width: 13.5em; max-width: 100%; }
      .order > :is(ol, ul) { flex: 1 1 260px; align-self: center; }
      h3 { color: var(--whatif); }
      ol { display: flex; flex-wrap: wrap; gap: 6px; padding: 2px; }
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
      mark { color: inherit; background: var(--warning-ground); font-weight: 700; }
      .lifted { opacity: 0.4; }
      .target { outline: 2px solid var(--whatif); }
      .changes { max-height: 76px; overflow: auto; }
      .changes button { min-height: 24px; }
    `,
  ];
}
