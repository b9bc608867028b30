import { Task } from "@lit/task";
import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import type { Engine } from "../engine/engine.ts";
import { Pane } from "../panes/pane.ts";
import type { Frame } from "../protocol/generated.ts";
import type { Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { base } from "../shared/styles.ts";
import { adjacentStep, label, type Position, prose } from "./frame.ts";
import { lessonStyles, slideStyles } from "./lesson-styles.ts";

/** One lesson, a step at a time. Its `actions` slot is beside the title. It emits `catscan-frame` for each step shown. */
@customElement("catscan-lesson")
export class Lesson extends Pane {
  @property({ attribute: false }) engine?: Engine;
  @property() theme: Theme = "auto";
  /** Stepping continues into the next and previous lessons. */
  @property({ type: Boolean }) course = false;
  /** Fills the height that it is given, in large type. */
  @property({ type: Boolean, reflect: true }) slide = false;

  /** The reader's last prediction, and the step that answers it. */
  @state() private guess?: Position & { choice: number };
  @state() frame?: Frame;
  @query(".stepper .primary") private nextButton!: HTMLElement | null;

  readonly task = new Task(this, {
    args: () => [this.engine, this.at.lesson, this.at.step, this.theme, this.language] as const,
    task: ([engine, lesson, step, theme, language]) =>
      engine?.ask("lesson", { lesson, step, theme, animate: true }, language),
    onComplete: (frame) => {
      this.frame = frame;
      this.emit("catscan-frame", frame);
    },
    onError: (error) => this.emit("catscan-error", error),
  });

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.handleKey(event));
  }

  override updated(changed: PropertyValues): void {
    // A presenter's space bar then goes on, and does not press the button that ends the presentation.
    const started = changed.has("slide") || (changed.has("frame") && !changed.get("frame"));
    if (this.slide && started) this.nextButton?.focus();
  }

  private get at(): Position {
    return { lesson: this.state.lesson ?? 1, step: this.state.step || 1 };
  }

  /** Steps with the arrows and, on a slide, with the keys that a clicker sends. */
  handleKey(event: KeyboardEvent): void {
    const keys: Record<string, 1 | -1> = { ArrowRight: 1, ArrowLeft: -1 };
    if (this.slide) Object.assign(keys, { PageDown: 1, PageUp: -1, ArrowDown: 1, ArrowUp: -1 });
    const by = keys[event.key];
    const target = event.composedPath()[0] as Element;
    const ownsArrows = target.matches("input, select, textarea") || target.scrollWidth > target.clientWidth;
    if (!by || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || ownsArrows) return;
    event.preventDefault();
    this.go(this.adjacentStep(by));
  }

  // This starts from the state, because the frame lags behind it when a key is pressed twice quickly.
  private adjacentStep(by: 1 | -1): Position | undefined {
    const to = adjacentStep(this.at, by, this.frame?.course ?? []);
    return this.course || to?.lesson === this.at.lesson ? to : undefined;
  }

  private go(to?: Position): void {
    if (to) this.change(to, to.lesson === this.at.lesson);
  }

  private choose({ lesson, step, answer }: Frame, choice: number): void {
    if (answer) return;
    this.guess = { lesson, step: step + 1, choice };
    this.go({ lesson, step: step + 1 });
    this.nextButton?.focus({ preventScroll: true });
  }

  override render() {
    const { frame, language } = this;
    if (!frame) return nothing;
    const { title = "", steps = 0 } = frame.course[frame.lesson - 1] ?? {};
    const asking = frame.choices && !frame.answer;
    return html`
      <article data-step=${frame.name}>
        <div class="top">
          <h2><span class="muted">${label(language, "lesson", { number: String(frame.lesson) })}</span> ${prose(title)}</h2>
          <slot name="actions"></slot>
        </div>
        <div class="figure" tabindex="0" role="group" aria-label=${label(language, "figure")}>${unsafeHTML(frame.svg)}</div>
        <div class="words">
          <div aria-live="polite">
            <h3>${asking ? html`<span class="tag warning">${label(language, "predict")}</span> ` : nothing}${prose(frame.title)}</h3>
            <p>${this.renderOutcome(frame)}${prose(frame.text)}</p>
          </div>
          ${this.renderChoices(frame)}
          <p class="basis muted">${frame.basis}</p>
        </div>
        ${this.renderStepper(frame, steps, asking ? "reveal" : this.course && frame.step === steps ? "nextLesson" : "next")}
        ${this.slide ? nothing : this.renderMore(frame)}
      </article>`;
  }

  private guessed({ lesson, step }: Frame): number | undefined {
    return this.guess?.lesson === lesson && this.guess.step === step ? this.guess.choice : undefined;
  }

  private renderOutcome(frame: Frame) {
    const guess = this.guessed(frame);
    return guess ? html`<b>${label(this.language, guess === frame.answer ? "right" : "wrong")}</b> ` : nothing;
  }

  private renderChoices(frame: Frame) {
    if (!frame.choices) return nothing;
    const choice = (text: string, i: number) => {
      const mark = i + 1 === frame.answer ? "answer" : i + 1 === this.guessed(frame) ? "yours" : undefined;
      return html`
        <button class="button ${mark ?? ""}" aria-disabled=${!!frame.answer} @click=${() => this.choose(frame, i + 1)}>
          ${mark ? icon(mark === "answer" ? "check" : "close") : html`<b class="muted">${"ABCD"[i]}</b>`}
          <span>${prose(text)}</span>${mark ? html`<span class="unseen">${label(this.language, mark)}</span>` : nothing}
        </button>`;
    };
    return html`<div class="choices" role="group" aria-label=${label(this.language, "choices")}>${frame.choices.map(choice)}</div>`;
  }

  private renderStepper({ lesson, step }: Frame, steps: number, nextLabel: "next" | "reveal" | "nextLesson") {
    const { language } = this;
    const [previous, next] = [this.adjacentStep(-1), this.adjacentStep(1)];
    const dot = (_: unknown, i: number) => html`
      <button aria-label=${label(language, "step", { number: String(i + 1) })} aria-current=${i + 1 === step ? "step" : nothing}
        @click=${() => this.go({ lesson, step: i + 1 })}></button>`;
    return html`
      <div class="stepper" role="group" aria-label=${label(language, "steps")}>
        <button class="button" aria-disabled=${!previous} @click=${() => this.go(previous)}>${icon("left")}${label(language, "previous")}</button>
        <div class="dots">${Array.from({ length: steps }, dot)}</div>
        <button class="button primary" aria-disabled=${!next} @click=${() => this.go(next)}>${label(language, next ? nextLabel : "next")}${icon("right")}</button>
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
