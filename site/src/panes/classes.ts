import { type VirtualizerHostElement, virtualize, virtualizerRef } from "@lit-labs/virtualizer/virtualize.js";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import type { ClassRow } from "../protocol/generated.ts";
import { badge, inputValue, segments } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import { base } from "../shared/styles.ts";
import { wrapNames } from "../shared/wrap.ts";
import { Pane } from "./pane.ts";

/** Rows are fetched in pages of this many: the visible page and one on either side. */
const pageSize = 50;

/** The search box and the list of classes or libraries under it. The worker sends only the rows that are near the visible ones. */
@customElement("catscan-classes")
export class ClassList extends Pane {
  @state() private others = false;
  @state() private offset = 0;
  /** The row that the arrow keys are on. */
  @state() private active = -1;
  @query("input") private input!: HTMLInputElement;
  @query(".list") private list!: VirtualizerHostElement;

  private indexes: number[] = [];
  private readonly reply = this.ask("classes", () => {
    const { others, offset, state } = this;
    const library = state.view === "library" ? state.library : undefined;
    const chosen = this.listsLibraries ? { libraries: true, library } : { class: state.class };
    return { query: state.query, ...chosen, others, offset, count: 3 * pageSize };
  });

  private get listsLibraries(): boolean {
    return this.state.list === "libraries";
  }

  focusSearch(): void {
    this.input.focus();
    this.input.select();
  }

  override willUpdate(changed: PropertyValues): void {
    const before: Pane["state"] = changed.get("state") ?? this.state;
    const { query, process, list } = this.state;
    if (changed.has("scan") || before.query !== query || before.process !== process || before.list !== list) {
      this.active = -1;
      this.offset = 0;
      this.list?.scrollTo(0, 0);
    }
  }

  private row(index: number): ClassRow | undefined {
    const { rows, offset = 0 } = this.reply.value ?? {};
    return rows?.[index - offset];
  }

  private choose(index: number, minor = false): void {
    const row = this.row(index);
    this.active = index;
    if (row?.kind === "others") this.others = !this.others;
    else if (row?.target) this.change({ view: undefined, ...row.target }, minor);
  }

  private async onKey(event: KeyboardEvent): Promise<void> {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (direction) {
      event.preventDefault();
      this.moveTo(this.active < 0 && !this.state.query ? (this.reply.value?.chosen ?? -1) : this.active, direction);
    } else if (event.key === "Enter" && !event.isComposing) {
      await this.reply.taskComplete;
      if (this.active < 0) this.moveTo(-1, 1);
      this.choose(this.active);
    }
  }

  private moveTo(from: number, direction: number): void {
    let index = from + direction;
    while (this.row(index)?.kind === "heading") index += direction;
    if (!this.row(index)) return;
    this.active = index;
    this.list[virtualizerRef]?.element(index)?.scrollIntoView({ block: "nearest" });
  }

  private onRange({ first }: { first: number }): void {
    this.offset = Math.max(0, Math.floor(first / pageSize) - 1) * pageSize;
  }

  override render() {
    const total = this.reply.value?.total ?? 0;
    if (this.indexes.length !== total) this.indexes = [...Array(total).keys()];
    const active = this.active < 0 ? nothing : `row-${this.active}`;
    const listed = this.listsLibraries ? "libraries" : "classes";
    const lists = (["classes", "libraries"] as const).map((value) => ({ value, label: this.say(value) }));
    const show = (list: string) => this.change({ list: list === "libraries" ? list : undefined }, true);
    return html`
      ${segments(this.say("listed"), lists, listed, show)}
      <div class="search">
        ${icon("search")}
        <input type="search" role="combobox" aria-expanded="true" aria-controls="list" aria-activedescendant=${active}
          aria-label=${this.say("searchLabel")} title=${this.say("searchLabel")} placeholder=${this.say(this.listsLibraries ? "searchLibrary" : "search")}
          spellcheck="false" autocapitalize="off" autocomplete="off" .value=${this.state.query ?? ""}
          @input=${(event: Event) => this.change({ query: inputValue(event) }, true)} @keydown=${this.onKey}>
        <kbd aria-hidden="true">/</kbd>
      </div>
      <div id="list" class="list" role="listbox" tabindex="0" aria-label=${this.say(listed)}
        aria-activedescendant=${active} @keydown=${this.onKey} @rangeChanged=${this.onRange}>
        ${virtualize({ items: this.indexes, scroller: true, renderItem: (index) => this.renderRow(index) })}
      </div>`;
  }

  private renderRow(index: number) {
    const row = this.row(index);
    const { chosen, total } = this.reply.value ?? {};
    const opener = row?.kind === "others" ? icon(this.others ? "down" : "right") : nothing;
    return html`
      <div id="row-${index}" role="option" class="option ${row?.kind} ${index === this.active ? "active" : ""}"
        aria-selected=${index === chosen} aria-disabled=${row?.kind === "heading" || nothing}
        aria-posinset=${index + 1} aria-setsize=${total ?? 0} @click=${() => this.choose(index)}>
        <div class="words"><div class="title">${row ? wrapNames(row.title, 14) : "…"}</div><div class="muted small">${wrapNames(row?.detail)}</div></div>
        ${badge(row?.badge)}${opener}
      </div>`;
  }

  static override styles = [
    base,
    css`
      :host { display: flex; flex-direction: column; }
      .segments { flex-wrap: nowrap; margin: 14px 14px 0; }
      .segments button { flex: 1; }
      .search { position: relative; display: flex; align-items: center; margin: 8px 14px 4px; color: var(--muted); }
      .search .icon { position: absolute; left: 9px; }
      input { width: 100%; padding-left: 31px; color: var(--ink); appearance: none; text-overflow: ellipsis; }
      kbd { position: absolute; right: 8px; padding: 0 5px; border-radius: 4px; background: var(--hover); font: 11px / 18px var(--mono); }
      input:is(:focus, :not(:placeholder-shown)) + kbd { display: none; }
      .list { flex: 1; outline-offset: -2px; }
      .option {
        display: flex;
        align-items: center;
        gap: 6px;
        width: 100%;
        min-height: 46px;
        padding: 4px 8px;
        border: solid transparent;
        border-width: 1px 12px;
        border-radius: 20px / 9px;
        background-clip: padding-box;
        cursor: pointer;
      }
      .option:not(.heading):hover { background-color: var(--hover); }
      .option[aria-selected="true"], .option[aria-selected="true"]:hover { background-color: var(--chosen); }
      [aria-selected="true"] .title { font-weight: 700; }
      :is(.list:focus-visible, .search:focus-within + .list) .active { box-shadow: inset 0 0 0 2px var(--accent); }
      .words { flex: 1; min-width: 0; overflow-wrap: anywhere; }
      .code .title { font: 12.5px / 1.4 var(--mono); }
      .heading, .others { min-height: 38px; font-weight: 600; }
      .heading { align-items: end; cursor: default; }
      .heading .small { font-weight: 400; }
      .action .title { color: var(--accent); }
    `,
  ];
}
