import { initialState, Task } from "@lit/task";
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Engine } from "../engine/engine.ts";
import { Pane } from "../panes/pane.ts";
import type { Frame } from "../protocol/generated.ts";
import type { Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { isFreeKey } from "../shared/keys.ts";
import { base } from "../shared/styles.ts";
import { adjacentStep, label, letters, type Position, prose, sameStep } from "./frame.ts";
import { lessonStyles, slideStyles } from "./lesson-styles.ts";
import { Progress } from "./progress.ts";

/** The width of a figure's full layout. With more room it is only enlarged, so it need not be drawn again. */
const fullWidth = 680;

const isQuestion = ({ choices, answer }: Frame) => !!choices && !answer;

/**
 * One lesson, a step at a time. It emits `catscan-frame` for each step shown. Its `actions` slot is beside the
 * title, and its `end` slot is shown once the course is finished.
 */
@customElement("catscan-lesson")
export class Lesson extends Pane {
  @property({ attribute: false }) engine?: Engine;
  @property() theme: Theme = "auto";
  /** Stepping continues into the next and previous lessons. */
  @property({ type: Boolean }) course = false;
  /** Fills the height that it is given, in large type. */
  @property({ type: Boolean, reflect: true }) slide = false;
  @property({ attribute: false }) progress = new Progress();

  @state() frame?: Frame;
  /** The room for the figure, in CSS pixels. Only a slide limits its height. */
  @state() private width = 0;
  @state() private height = 0;
  @query(".figure") private figure!: HTMLElement;
  @query(".stepper .primary") private nextButton!: HTMLElement | null;
  /** Where Next was in the window when the reader last stepped. */
  private nextButtonTop?: number;

  private readonly resizeObserver = new ResizeObserver(([entry]) => {
    const { width = 0, height = 0 } = entry?.contentRect ?? {};
    if (!width) return;
    this.width = Math.floor(this.slide ? width : Math.min(width, fullWidth));
    this.height = this.slide ? Math.floor(height) : 0;
  });

  readonly task = new Task(this, {
    args: () =>
      [this.engine, this.at.lesson, this.at.step, this.theme, this.language, this.width, this.height] as const,
    task: ([engine, lesson, step, theme, language, width, height]) =>
      engine && width
        ? engine.ask("lesson", { lesson, step, theme, width, height, animate: true }, language)
        : initialState,
    onComplete: (frame) => {
      this.frame = frame;
      this.progress.visit(frame);
      this.emit("catscan-frame", frame);
    },
    onError: (error) => this.emit("catscan-error", error),
  });

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.handleKey(event));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.updateComplete.then(() => this.resizeObserver.observe(this.figure));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizeObserver.disconnect();
  }

  override updated(changed: PropertyValues): void {
    // A presenter's Enter then goes on, and does not press the button that ends the presentation.
    const started = changed.has("slide") || (changed.has("frame") && !changed.get("frame"));
    if (this.slide && started) this.nextButton?.focus();
    const stepped = changed.has("frame") && changed.get("frame")?.name !== this.frame?.name;
    if (stepped || this.at.finished) this.scrollTop = 0;
    if (stepped) this.keepNextInPlace();
  }

  /** An embedded lesson is as tall as its step. The host page is scrolled to keep Next under the reader's finger. */
  private keepNextInPlace(): void {
    const [before, after] = [this.nextButtonTop, this.nextButton?.getBoundingClientRect().top];
    this.nextButtonTop = undefined;
    if (before !== undefined && after !== undefined) scrollBy({ top: after - before, behavior: "instant" });
  }

  private get at(): Position {
    return { lesson: this.state.lesson ?? 1, step: this.state.step || 1, finished: this.course && this.state.finished };
  }

  /** Steps with the arrows. A slide also takes the keys that a clicker sends, and the letters of the choices. */
  handleKey(event: KeyboardEvent): void {
    if (!isFreeKey(event)) return;
    const keys: Record<string, 1 | -1> = { ArrowRight: 1, ArrowLeft: -1 };
    if (this.slide) Object.assign(keys, { " ": 1, PageDown: 1, PageUp: -1, ArrowDown: 1, ArrowUp: -1 });
    const by = keys[event.key];
    const choice = this.slide ? letters.indexOf(event.key.toUpperCase()) + 1 : 0;
    if (!by && !choice) return;
    // This also keeps the space bar from pressing whichever button was last clicked.
    event.preventDefault();
    if (by) this.go(this.adjacentStep(by));
    else this.choose(choice);
  }

  // This starts from the state, because the frame lags behind it when a key is pressed twice quickly.
  private adjacentStep(by: 1 | -1): Position | undefined {
    const to = adjacentStep(this.at, by, this.frame?.course ?? []);
    return this.course || (to?.lesson === this.at.lesson && !to.finished) ? to : undefined;
  }

  private go(to?: Position): void {
    if (to) this.change({ finished: undefined, ...to }, to.lesson === this.at.lesson);
  }

  /** Steps from a button of the stepper. */
  private press(to?: Position): void {
    if (to && !this.course) this.nextButtonTop = this.nextButton?.getBoundingClientRect().top;
    this.go(to);
  }

  private choose(choice: number): void {
    const { frame } = this;
    if (!frame?.choices?.[choice - 1] || frame.answer || !sameStep(frame, this.at)) return;
    this.progress.guess(frame, choice);
    this.go(this.adjacentStep(1));
    this.nextButton?.focus({ preventScroll: true });
  }

  // The figure's box is there from the start, as its size decides how the figure is laid out.
  override render() {
    const { frame, language } = this;
    const { finished } = this.at;
    const step = finished ? undefined : frame;
    return html`
      <article data-step=${finished ? "end" : (frame?.name ?? nothing)} class=${finished ? "finished" : ""}>
        <div class="top">${step ? this.renderHeading(step) : nothing}<slot name="actions"></slot></div>
        <div class="figure" role="group" aria-label=${label(language, "figure")}>
          ${finished ? html`<slot name="end"></slot>` : unsafeHTML(frame?.svg)}
        </div>
        ${step ? this.renderWords(step) : nothing}
        ${step && !this.slide ? this.renderMore(step) : nothing}
        ${frame ? this.renderStepper(frame) : nothing}
      </article>`;
  }

  private renderHeading({ lesson, course }: Frame) {
    const number = label(this.language, "lesson", { number: String(lesson) });
    return html`<h2><span class="muted">${number}</span> ${prose(course[lesson - 1]?.title ?? "")}</h2>`;
  }

  private renderWords(frame: Frame) {
    const tag = html`<span class="tag warning">${label(this.language, "predict")}</span> `;
    return html`
      <div class="words">
        <div class="said" aria-live="polite">
          <h3>${isQuestion(frame) ? tag : nothing}${prose(frame.title)}</h3>
          <p>${this.renderOutcome(frame)}${prose(frame.text)}</p>
        </div>
        ${this.renderChoices(frame)}
        <p class="basis muted">${frame.basis}</p>
      </div>`;
  }

  private renderOutcome(frame: Frame) {
    const guess = frame.answer && this.progress.guessAt(frame);
    return guess ? html`<b>${label(this.language, guess === frame.answer ? "right" : "wrong")}</b> ` : nothing;
  }

  private renderChoices(frame: Frame) {
    if (!frame.choices) return nothing;
    // An audience is not shown what the presenter picked in rehearsal.
    const guess = this.slide && !frame.answer ? undefined : this.progress.guessAt(frame);
    const choice = (text: string, i: number) => {
      const picked = frame.answer ? "yours" : "earlier";
      const mark = i + 1 === frame.answer ? "answer" : i + 1 === guess ? picked : undefined;
      const sign = mark && frame.answer ? icon(mark === "answer" ? "check" : "close") : undefined;
      return html`
        <button class="button ${mark ?? ""}" aria-disabled=${!!frame.answer} @click=${() => this.choose(i + 1)}>
          ${sign ?? html`<b class="muted">${letters[i]}</b>`}
          <span>${prose(text)}</span>${mark ? html`<span class=${sign ? "unseen" : "small muted"}>${label(this.language, mark)}</span>` : nothing}
        </button>`;
    };
    return html`<div class="choices" role="group" aria-label=${label(this.language, "choices")}>${frame.choices.map(choice)}</div>`;
  }

  private nextLabel(frame: Frame, next?: Position) {
    if (!next) return "next";
    if (isQuestion(frame)) return "reveal";
    if (next.finished) return "finish";
    return next.lesson === frame.lesson ? "next" : "nextLesson";
  }

  private renderStepper(frame: Frame) {
    const { language } = this;
    const { lesson, step, course } = frame;
    const [previous, next] = [this.adjacentStep(-1), this.adjacentStep(1)];
    const dot = (_: unknown, i: number) => html`
      <button aria-label=${label(language, "step", { number: String(i + 1) })} aria-current=${i + 1 === step ? "step" : nothing}
        @click=${() => this.press({ lesson, step: i + 1 })}></button>`;
    return html`
      <div class="stepper" role="group" aria-label=${label(language, "steps")}>
        <button class="button" aria-disabled=${!previous} @click=${() => this.press(previous)}>${icon("left")}${label(language, "previous")}</button>
        <div class="dots">${this.at.finished ? nothing : Array.from({ length: course[lesson - 1]?.steps ?? 0 }, dot)}</div>
        <button class="button primary" aria-disabled=${!next} @click=${() => this.press(next)}>${label(language, this.nextLabel(frame, next))}${icon("right")}</button>
      </div>`;
  }

  private renderMore({ sources, description }: Frame) {
    return html`
      <div class="more">
        <details ?open=${this.course}>
          <summary>${label(this.language, "source")}</summary>
          <div class="sources">${sources.map(({ name, code }) => html`<div class="card"><b class="mono">${name}</b><pre>${code}</pre></div>`)}</div>
        </details>
        <details>
          <summary>${label(this.language, "inWords")}</summary>
          ${description.map((paragraph) => html`<p>${paragraph}</p>`)}
        </details>
      </div>`;
  }

  static override styles = [base, lessonStyles, slideStyles];
}
