import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { ClassDrawing, Drawing, Notice } from "../protocol/generated.ts";
import { inputValue, segments, select } from "../shared/controls.ts";
import type { Change, Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import "../shared/menu.ts";
import { reveal } from "../shared/reveal.ts";
import { toggled, viewOptionsOf } from "../shared/state.ts";
import { base } from "../shared/styles.ts";
import { wrapNames } from "../shared/wrap.ts";
import { captionStyles, captions } from "./caption.ts";
import { Pane } from "./pane.ts";
import "./reorder.ts";
import { stageStyles } from "./stage-styles.ts";
import type { Stepper } from "./stepper.ts";
import "./stepper.ts";

/** A name of more characters than this is set in smaller type. */
const longName = 23;

/** The width in CSS pixels at which a figure has all the room that it needs. */
const fullWidth = 880;

/** A part of a merged list opens at its first entry, and Back then leads to the whole list. */
function recordsOf({ record, image, address, entry }: DOMStringMap): string[] {
  const whole = `${record}@${image}@${address}`;
  return entry ? [whole, `${whole}@${entry}`] : [whole];
}

/** One class: its diagram, the controls for it, and the caption of the current step. */
@customElement("catscan-stage")
export class Stage extends Pane {
  @property() theme: Theme = "auto";

  @state() private width = 0;
  /** The current step is below the visible part of the figure. */
  @state() private stepIsBelow = false;
  @query("catscan-stepper") stepper!: Stepper | null;
  @query(".figure") private figure!: HTMLElement;
  @query(".narration") private narration!: HTMLElement;
  @query(".svg") private picture!: HTMLElement;

  /** The last change moved to another step, so the step's pointers are animated. */
  private stepped = false;
  private tallestStep = 0;
  private shouldRevealMarked = false;
  private shouldScrollToTop = false;
  private stepObserver?: IntersectionObserver;
  private shownSvg?: string;
  private shownClass?: string;
  private focusedId?: string;
  private readonly resizeObserver = new ResizeObserver(([entry]) => {
    this.width = Math.floor(entry?.contentRect.width ?? 0) || this.width;
    if (this.shouldScrollToTop) this.scrollToTop();
  });
  private readonly reply = this.ask("draw", () =>
    this.width
      ? { ...viewOptionsOf(this.state), theme: this.theme, width: this.drawnWidth, animate: this.stepped }
      : undefined,
  );

  /** On a large screen or a projector the figure grows, instead of only spreading out. */
  private get drawnWidth(): number {
    return Math.min(this.width, Math.max(fullWidth, Math.round(this.width / 1.3)));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.updateComplete.then(() => this.resizeObserver.observe(this.figure));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizeObserver.disconnect();
  }

  override willUpdate(changed: PropertyValues): void {
    const before: Stage["state"] | undefined = changed.get("state");
    const { track, call, step } = this.state;
    if (before && JSON.stringify(viewOptionsOf(before)) !== JSON.stringify(viewOptionsOf(this.state))) {
      this.stepped = step !== undefined && (before.track !== track || before.call !== call || before.step !== step);
    }
    this.focusedId = this.shadowRoot?.querySelector(".figure :focus")?.id;
  }

  override updated(): void {
    const { drawing, key } = this.reply.value ?? {};
    if (drawing?.svg === this.shownSvg) return;
    if (this.shownSvg && key !== this.shownClass) this.scrollToTop();
    if (this.focusedId) (this.shadowRoot?.getElementById(this.focusedId) ?? this.figure).focus({ preventScroll: true });
    if (this.stepped && this.shownSvg) this.reveal("[data-current]");
    if (this.shouldRevealMarked) this.reveal("[data-marked]");
    this.shouldRevealMarked = false;
    this.watchCurrentStep();
    this.holdHeight();
    this.shownSvg = drawing?.svg;
    this.shownClass = key;
  }

  /** While the reader steps, the picture never shrinks, so that the buttons under it stay under the pointer. */
  private holdHeight(): void {
    this.picture.style.minHeight = "";
    const { offsetHeight } = this.picture;
    this.tallestStep = this.stepped ? Math.max(this.tallestStep, offsetHeight) : offsetHeight;
    if (this.tallestStep > offsetHeight) this.picture.style.minHeight = `${this.tallestStep}px`;
  }

  /** A hidden pane cannot scroll, and comes back where it was, so there this waits until it is shown. */
  scrollToTop(): void {
    this.shouldScrollToTop = this.clientHeight === 0;
    this.scrollTop = 0;
    this.figure.scrollTop = 0;
  }

  /** Brings the marked definitions of the next picture into view. */
  revealMarked(): void {
    this.shouldRevealMarked = true;
  }

  private scrollToStep(): void {
    const top = (element: Element | null) => element?.getBoundingClientRect().top ?? 0;
    this.figure.scrollTop +=
      top(this.figure.querySelector("[data-current]")) - top(this.figure) - this.figure.clientHeight / 2.5;
    this.figure.focus({ preventScroll: true });
  }

  private watchCurrentStep(): void {
    this.stepObserver?.disconnect();
    this.stepObserver = new IntersectionObserver(
      (entries) => {
        const last = entries.at(-1);
        this.stepIsBelow =
          !!last?.rootBounds && !last.isIntersecting && last.boundingClientRect.top > last.rootBounds.top;
      },
      // A step's first pixels are only the room for its arrows.
      { root: this.figure, rootMargin: "0px 0px -40px" },
    );
    const current = this.figure.querySelector("[data-current]");
    if (current) this.stepObserver.observe(current);
    else this.stepIsBelow = false;
  }

  private reveal(selector: string): void {
    // On a phone the caption floats over the bottom of the pane.
    this.style.scrollPaddingBottom = `${this.narration.offsetHeight + 12}px`;
    reveal(this.figure.querySelector(selector), this.figure, this);
  }

  override render() {
    const reply = this.reply.value;
    const drawing = reply?.drawing;
    const notices = (above: boolean) =>
      drawing?.notices.filter((notice) => !!notice.above === above).map((notice) => this.renderNotice(notice));
    return html`
      ${reply?.drawing ? this.renderControls(reply, reply.drawing) : nothing}
      ${drawing?.order ? html`<catscan-reorder .order=${drawing.order} .state=${this.state} .language=${this.language}></catscan-reorder>` : nothing}
      <div class="figure card" tabindex="0" role="group" aria-label=${this.say("diagram")}>
        ${notices(true)}
        <div class="svg ${this.drawnWidth < this.width ? "enlarged" : ""}" @click=${this.activate} @keydown=${this.activateByKey}>${unsafeHTML(drawing?.svg)}</div>
        ${notices(false)}
        ${reply?.empty ? this.renderEmpty(reply.empty) : nothing}
        ${drawing ? this.renderDescription(drawing) : nothing}
        <div class="jump" ?hidden=${!this.stepIsBelow}>
          <button class="button primary small" @click=${this.scrollToStep}>${this.say("stepBelow")}${icon("down")}</button>
        </div>
      </div>
      <div class="narration card ${this.state.step ? "stepping" : ""}" ?hidden=${!drawing?.panels.length}>
        ${captions(drawing?.panels ?? [])}
        ${drawing?.steps.length ? html`<catscan-stepper .drawing=${drawing} .state=${this.state} .language=${this.language}></catscan-stepper>` : nothing}
      </div>`;
  }

  private renderControls({ name = "", detail, record }: ClassDrawing, drawing: Drawing) {
    const { reorder } = this.state;
    const sending = drawing.mode === "send";
    return html`
      <div class="controls">
        <div class="name">
          <h2 class=${name.length > longName ? "long" : ""} title=${name}>${name}</h2>
          <p class="muted" title=${detail ?? ""}>${detail}</p>
        </div>
        ${select(this.say("side"), drawing.sides, drawing.side, (side) => this.change(sending ? { side, selector: this.state.selector } : { side }))}
        ${segments(this.say("mode"), drawing.modes, drawing.mode, (mode) => this.chooseMode(mode, drawing))}
        <button class="button tool" aria-label=${this.say("reorderShort")} title=${this.say("reorder")} aria-pressed=${!!reorder}
          @click=${() => this.change({ reorder: !reorder })}>${icon("swap")}<span>${this.say("reorderShort")}</span></button>
        ${this.renderMenu(drawing, record)}
      </div>
      ${sending ? this.renderSelector(drawing) : nothing}`;
  }

  private renderMenu({ runtimes, runtime, arrays, array, mode }: Drawing, record?: string) {
    const { compare = "" } = this.state;
    const others = runtimes
      .filter(({ value }) => value !== runtime)
      .map(({ value }) => ({ value, label: this.say("compareWith", { version: value }) }));
    const comparisons = [{ value: "", label: this.say("compareNone") }, ...others];
    // A click closes a menu, which would take an open select with it.
    const keepOpen = (event: Event) => event.stopPropagation();
    return html`
      <catscan-menu end>
        <span slot="label">${this.say("more")}</span>
        <div class="choices" @click=${keepOpen}>
          ${select(this.say("runtime"), runtimes, runtime, (runtime) => this.change({ runtime, compare: runtime === compare ? undefined : compare }))}
          ${select(this.say("compare"), comparisons, compare, (compare) => this.change({ compare, mode: undefined }))}
          ${select(this.say("array"), arrays, array, (array) => this.change(mode === "send" ? { array, mode: undefined } : { array }))}
        </div>
        <button class="item" ?hidden=${!record} @click=${() => record && this.change({ records: [record] })}>${this.say("bytes")}</button>
        <slot name="actions"></slot>
      </catscan-menu>`;
  }

  private chooseMode(mode: string, { side, selectors }: Drawing): void {
    const message = { side, array: undefined, selector: this.state.selector ?? selectors[0] ?? "init" };
    this.change(mode === "send" ? { mode, ...message } : { mode });
  }

  private renderSelector({ selectors }: Drawing) {
    const offered = [
      { value: "", label: this.say("pickSelector") },
      ...selectors.map((value) => ({ value, label: value })),
    ];
    const send = (event: Event) => inputValue(event).trim() && this.change({ selector: inputValue(event).trim() });
    return html`
      <div class="row message">
        <label class="muted" for="selector">${this.say("selector")}</label>
        <input id="selector" class="mono" spellcheck="false" autocapitalize="off" .value=${this.state.selector ?? ""} @change=${send}>
        ${select(this.say("pickSelector"), offered, "", (selector) => this.change({ selector }))}
      </div>`;
  }

  private renderNotice({ kind, text, action }: Notice) {
    const act = () =>
      this.change(action?.runtime ? { runtime: action.runtime } : { categories: undefined, images: undefined });
    return html`
      <div class="notice small ${kind}">
        ${icon(kind === "warning" ? kind : kind === "whatif" ? "swap" : "note")}
        <p>${wrapNames(text)} ${action ? html`<button class="link" @click=${act}>${action.label}</button>` : nothing}</p>
      </div>`;
  }

  private renderEmpty(reason: string) {
    const startOver = () => this.emit<Change>("catscan-change", { state: {}, minor: false });
    return html`
      <p class="empty muted">
        ${wrapNames(reason)} <button class="link" ?hidden=${!this.state.class} @click=${startOver}>${this.say("startOver")}</button>
      </p>`;
  }

  private renderDescription({ description }: Drawing) {
    return html`
      <details class="small">
        <summary class="muted">${this.say("inWords")}</summary>
        ${description.map((paragraph) => html`<p>${wrapNames(paragraph)}</p>`)}
      </details>`;
  }

  private activate(event: Event): void {
    const data = (event.target as Element).closest<SVGElement>("[role=button]")?.dataset;
    const drawing = this.reply.value?.drawing;
    if (!data || !drawing) return;
    if (data.unfold) this.change({ unfold: toggled(this.state.unfold, data.unfold) }, true);
    else if (data.record) this.change({ records: recordsOf(data) });
    else if (data.selector) this.change({ mode: "send", side: drawing.side, selector: data.selector });
    else if (data.step) this.change({ track: data.track, call: Number(data.call), step: Number(data.step) }, true);
  }

  private activateByKey(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    this.activate(event);
  }

  static override styles = [base, captionStyles, stageStyles];
}
