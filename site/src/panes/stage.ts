import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { type Drawing, type Look, type Notice, subjectOf } from "../engine/drawing.ts";
import type { ClassDrawing } from "../engine/requests.ts";
import { iconButton, inputValue, segments, select } from "../shared/controls.ts";
import { Pane, type Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { reveal } from "../shared/reveal.ts";
import { toggled } from "../shared/state.ts";
import { base } from "../shared/styles.ts";
import { captionStyles, captions } from "./caption.ts";
import "./reorder.ts";
import type { Stepper } from "./stepper.ts";
import "./stepper.ts";

/** One class: its diagram, the controls for it, and the caption of the current step. */
@customElement("catscan-stage")
export class Stage extends Pane {
  @property() theme: Theme = "auto";
  /** Extra options for the drawing, such as compact or hideVerdicts. */
  @property({ attribute: false }) look: Look = {};
  /** Leaves out the controls above the stepper. */
  @property({ type: Boolean }) bare = false;

  @state() private width = 0;
  @query("catscan-stepper") stepper!: Stepper | null;
  @query(".figure") private figure!: HTMLElement;

  /** The last change was one of position, so its pointers slide. */
  private stepped = false;
  private shownSvg?: string;
  private shownClass?: string;
  private focusedId?: string;
  private readonly resizes = new ResizeObserver(([entry]) => {
    this.width = Math.floor(entry?.contentRect.width ?? 0) || this.width;
  });
  private readonly drawn = this.ask("draw", () =>
    this.width
      ? { ...subjectOf(this.state), theme: this.theme, width: this.width, animate: this.stepped, ...this.look }
      : undefined,
  );

  override connectedCallback(): void {
    super.connectedCallback();
    void this.updateComplete.then(() => this.resizes.observe(this.figure));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  override willUpdate(changed: PropertyValues): void {
    const before: Stage["state"] | undefined = changed.get("state");
    const { track, call, step } = this.state;
    if (before && JSON.stringify(subjectOf(before)) !== JSON.stringify(subjectOf(this.state))) {
      this.stepped = step !== undefined && (before.track !== track || before.call !== call || before.step !== step);
    }
    this.focusedId = this.shadowRoot?.querySelector(".figure :focus")?.id;
  }

  override updated(): void {
    const { drawing, key } = this.drawn.value ?? {};
    if (drawing?.svg === this.shownSvg) return;
    if (key !== this.shownClass) this.figure.scrollTop = 0;
    if (this.focusedId) (this.shadowRoot?.getElementById(this.focusedId) ?? this.figure).focus({ preventScroll: true });
    if (this.stepped && this.shownSvg) reveal(this.figure.querySelector("[data-current]"), this.figure, this);
    this.shownSvg = drawing?.svg;
    this.shownClass = key;
  }

  override render() {
    const reply = this.drawn.value;
    const drawing = reply?.drawing;
    return html`
      ${reply?.drawing && !this.bare ? this.renderControls(reply, reply.drawing) : nothing}
      ${drawing?.order ? html`<catscan-reorder .order=${drawing.order} .state=${this.state} .language=${this.language}></catscan-reorder>` : nothing}
      ${drawing?.steps.length ? html`<catscan-stepper .drawing=${drawing} .state=${this.state} .language=${this.language}></catscan-stepper>` : nothing}
      <div class="figure card" tabindex="0" role="group" aria-label=${this.say("diagram")}>
        ${drawing?.notices.map((notice) => this.renderNotice(notice))}
        <div class="svg" @click=${this.activate} @keydown=${this.activateByKey}>${unsafeHTML(drawing?.svg)}</div>
        ${reply?.empty ? html`<p class="empty muted">${reply.empty}</p>` : nothing}
        ${drawing ? this.renderDescription(drawing) : nothing}
      </div>
      ${captions(drawing?.panels ?? [])}`;
  }

  private renderControls({ name, detail, record }: ClassDrawing, drawing: Drawing) {
    const { compare = "", reorder } = this.state;
    const others = drawing.runtimes.filter(({ value }) => value !== drawing.runtime);
    const comparisons = [{ value: "", label: this.say("compareNone") }, ...others];
    return html`
      <div class="row">
        <div class="name"><h2>${name}</h2><span class="muted small">${detail}</span></div>
        <div class="row end">
          ${select(this.say("runtime"), drawing.runtimes, drawing.runtime, (runtime) =>
            this.change({ runtime, compare: runtime === compare ? undefined : compare }),
          )}
          <span class="compare">${select(this.say("compare"), comparisons, compare, (compare) => this.change({ compare, mode: undefined }))}</span>
        </div>
      </div>
      <div class="row">
        ${segments(this.say("side"), drawing.sides, drawing.side, (side) => this.change({ side }))}
        ${select(this.say("array"), drawing.arrays, drawing.array, (array) => this.change({ array, mode: undefined }))}
        ${segments(this.say("mode"), drawing.modes, drawing.mode, (mode) => this.chooseMode(mode, drawing))}
        <div class="row end">
          <button class="button square" aria-label=${this.say("reorder")} title=${this.say("reorder")} aria-pressed=${!!reorder}
            @click=${() => this.change({ reorder: !reorder })}>${icon("swap")}</button>
          ${record ? iconButton("bytes", this.say("bytes"), () => this.change({ records: [record] })) : nothing}
        </div>
      </div>
      ${drawing.mode === "send" ? this.renderSelector(drawing) : nothing}`;
  }

  private chooseMode(mode: string, { side, selectors }: Drawing): void {
    const message = { side, array: undefined, selector: this.state.selector ?? selectors[0] ?? "init" };
    this.change(mode === "send" ? { mode, ...message } : { mode });
  }

  private renderSelector({ selectors }: Drawing) {
    const send = (event: Event) => inputValue(event).trim() && this.change({ selector: inputValue(event).trim() });
    return html`
      <label class="row">
        <span class="muted">${this.say("selector")}</span>
        <input class="mono" list="selectors" spellcheck="false" autocapitalize="off" .value=${this.state.selector ?? ""} @change=${send}>
        <datalist id="selectors">${selectors.map((selector) => html`<option value=${selector}></option>`)}</datalist>
      </label>`;
  }

  private renderNotice({ kind, text, action }: Notice) {
    const act = () =>
      this.change(action?.runtime ? { runtime: action.runtime } : { categories: undefined, images: undefined });
    return html`
      <div class="notice small ${kind}">
        ${icon(kind === "warning" ? kind : kind === "whatif" ? "swap" : "note")}
        <p>${text} ${action ? html`<button class="link" @click=${act}>${action.label}</button>` : nothing}</p>
      </div>`;
  }

  private renderDescription({ description }: Drawing) {
    return html`
      <details class="small">
        <summary class="muted">${this.say("inWords")}</summary>
        ${description.map((paragraph) => html`<p>${paragraph}</p>`)}
      </details>`;
  }

  private activate(event: Event): void {
    const data = (event.target as Element).closest<SVGElement>("[role=button]")?.dataset;
    const drawing = this.drawn.value?.drawing;
    if (!data || !drawing) return;
    if (data.unfold) this.change({ unfold: toggled(this.state.unfold, data.unfold) }, true);
    else if (data.record) this.change({ records: [`${data.record}@${data.image}@${data.address}`] });
    else if (data.selector) this.change({ mode: "send", side: drawing.side, selector: data.selector });
    else if (data.step) this.change({ track: data.track, call: Number(data.call), step: Number(data.step) }, true);
  }

  private activateByKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.activate(event);
  }

  static override styles = [
    base,
    captionStyles,
    css`
      :host {
        display: flex;
        flex-direction: column;
        gap: 10px;
        padding: 14px 18px 16px;
        container-type: inline-size;
        overflow-y: auto;
      }
      :host > * { flex: none; }
      .name { flex: 1 1 150px; min-width: 0; display: grid; }
      h2 { font: 700 19px / 1.25 var(--mono); }
      .compare select { width: 8.5em; }
      label input { flex: 1; min-width: 0; }
      .figure { flex: 0 1 auto; min-height: 260px; padding: 8px; overflow: hidden scroll; scroll-padding: 48px; }
      .notice { margin-bottom: 6px; }
      .notice.info, .notice.assumption { color: var(--muted); background: var(--ground); }
      .svg > svg { display: block; margin: auto; max-width: 100%; height: auto; }
      .empty { padding: 96px 24px; text-align: center; }
      details { padding: 4px 8px; }
      details p { margin-top: 6px; max-width: 80ch; }
      @container (width < 520px) {
        .figure { flex: none; padding: 4px; overflow: clip; }
        .row > .end { margin-inline-start: 0; }
        catscan-stepper { position: sticky; top: -14px; z-index: 1; padding: 6px 0; background: var(--ground); }
      }
    `,
  ];
}
