import { html, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { WorkerDied } from "../engine/connection.ts";
import type { Engine } from "../engine/engine.ts";
import { Pane } from "../panes/pane.ts";
import type { Frame } from "../protocol/generated.ts";
import { dialog } from "../shared/dialog.ts";
import type { Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { linkWord } from "../shared/link-field.ts";
import { pictureFile, save } from "../shared/save.ts";
import type { ViewState } from "../shared/state.ts";
import { base } from "../shared/styles.ts";
import { courseStyles } from "./course-styles.ts";
import { label, prose, stepLink } from "./frame.ts";
import type { Lesson } from "./lesson.ts";
import "./lesson.ts";
import { StoredProgress } from "./progress.ts";

/** This outlives the screen, so that the place is kept even where storage is denied. */
const progress = new StoredProgress();

/** The Lessons screen: the contents and one lesson, or that lesson as a slide. It takes the window's keys. */
@customElement("catscan-course")
export class Course extends Pane {
  @property({ attribute: false }) engine?: Engine;
  @property() theme: Theme = "auto";
  /** Whether the theme is dark once "auto" is resolved. Saved figures need to know. */
  @property({ type: Boolean }) dark = false;

  @state() private frame?: Frame;
  /** Whether the contents are unfolded, on a screen too narrow to have them beside the lesson. */
  @state() private contentsOpen = false;
  @state() private linkOpen = false;
  @query("catscan-lesson") private lesson!: Lesson;
  private listening?: AbortController;
  /** Full screen was entered for the presentation, and ends with it. */
  private enteredFullscreen = false;

  override connectedCallback(): void {
    super.connectedCallback();
    this.listening = new AbortController();
    const { signal } = this.listening;
    addEventListener("keydown", (event) => this.handleKey(event), { signal });
    // In full screen the browser keeps Escape for itself.
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.present(false), { signal });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.listening?.abort();
  }

  /** An address that names no lesson and no step means the place that the reader left. */
  private get resumed(): ViewState {
    const { state } = this;
    return state.lesson === undefined && !state.step ? { ...state, lesson: 1, ...progress.place } : state;
  }

  override updated(): void {
    if (this.resumed !== this.state) this.change(this.resumed, true);
    if (!this.state.present && this.enteredFullscreen) {
      this.enteredFullscreen = false;
      if (document.fullscreenElement) void document.exitFullscreen();
    }
  }

  private handleKey(event: KeyboardEvent): void {
    if (event.composedPath().some((target) => target instanceof HTMLDialogElement)) return;
    if (event.key === "Escape") void this.present(false);
    else this.lesson.handleKey(event);
  }

  private async present(on: boolean): Promise<void> {
    if (on === !!this.state.present) return;
    this.change({ present: on || undefined });
    if (!on) return;
    try {
      await document.documentElement.requestFullscreen();
      this.enteredFullscreen = true;
    } catch {
      // Where full screen is missing or refused, as in some frames, the slide still fills the window.
    }
  }

  private async saveFigure({ lesson, step }: Frame, format: "svg" | "png"): Promise<void> {
    const args = { lesson, step, theme: this.dark ? "dark" : "light", standalone: true } as const;
    try {
      const still = await this.engine?.ask("lesson", args, this.language);
      if (still) save(await pictureFile(still, still.name, format));
    } catch (error) {
      this.emit("catscan-error", error);
    }
  }

  /** After a link to a step that does not exist, the error is shown above the start of that lesson, or else of the first. */
  private recover({ detail }: CustomEvent<Error>): void {
    if (detail instanceof WorkerDied) return;
    const { lesson = 1, step } = this.resumed;
    this.change({ lesson: step ? lesson : 1, step: undefined }, true);
  }

  private open(lesson: number): void {
    this.contentsOpen = false;
    this.lesson.scrollTop = 0;
    this.change({ lesson, step: undefined, finished: undefined });
  }

  private startAgain(): void {
    progress.clear();
    this.open(1);
  }

  override render() {
    const { engine, resumed, language, theme, frame } = this;
    const shown = ({ detail }: CustomEvent<Frame>) => {
      this.frame = detail;
    };
    return html`
      ${resumed.present ? html`<h1 class="unseen">${label(language, "contents")}</h1>` : this.renderContents()}
      <catscan-lesson course ?slide=${resumed.present} .engine=${engine} .state=${resumed} .language=${language} .theme=${theme}
        .progress=${progress} @catscan-frame=${shown} @catscan-error=${this.recover}>
        <div slot="actions" class="row actions">${frame ? this.renderActions(frame) : nothing}</div>
        ${resumed.finished && frame ? this.renderEnd(frame) : nothing}
      </catscan-lesson>
      ${this.linkOpen ? this.renderLink() : nothing}`;
  }

  /** Says how many of the lessons are done. */
  private countDone(course: Frame["course"]): string {
    const done = course.filter((_, i) => progress.isDone(i + 1)).length;
    return label(this.language, "doneCount", { done: String(done), count: String(course.length) });
  }

  private renderContents() {
    const { language, frame } = this;
    if (!frame) return html`<nav aria-label=${label(language, "contents")}></nav>`;
    const done = html`${icon("check")}<span class="unseen">${label(language, "done")}</span>`;
    const entry = ({ title }: { title: string }, i: number) => html`
      <li>
        <button aria-current=${i + 1 === frame.lesson && !this.state.finished} @click=${() => this.open(i + 1)}>
          <span class="number">${i + 1}</span><span class="title">${prose(title)}</span>${progress.isDone(i + 1) ? done : nothing}
        </button>
      </li>`;
    const toggle = () => {
      this.contentsOpen = !this.contentsOpen;
    };
    return html`
      <nav aria-label=${label(language, "contents")}>
        <button class="toggle" aria-expanded=${this.contentsOpen} @click=${toggle}>
          <b>${label(language, "unfold")}</b><span class="title muted">${this.countDone(frame.course)}</span>${icon("down")}
        </button>
        <ol>${frame.course.map(entry)}</ol>
      </nav>`;
  }

  private renderActions(frame: Frame) {
    const { language } = this;
    const quiet = (text: string, act: () => unknown) =>
      html`<button class="button quiet" @click=${act}>${text}</button>`;
    const { present, finished } = this.state;
    const ofStep = html`
      ${frame.example ? quiet(label(language, "explore"), () => this.emit("explore", frame.example)) : nothing}
      ${quiet(linkWord(language, "copy"), () => Object.assign(this, { linkOpen: true }))}
      ${quiet(label(language, "saveSVG"), () => this.saveFigure(frame, "svg"))}
      ${quiet(label(language, "savePNG"), () => this.saveFigure(frame, "png"))}`;
    return html`
      ${present || finished ? nothing : ofStep}
      <button class="button ${present ? "quiet muted" : ""}" ?hidden=${finished && !present} @click=${() => this.present(!present)}>
        ${icon(present ? "close" : "play")}${label(language, present ? "end" : "present")}
      </button>`;
  }

  private renderLink() {
    const { language } = this;
    const field = html`<catscan-link eager .language=${language} .fragment=${stepLink(this.resumed, language)}></catscan-link>`;
    const close = () => Object.assign(this, { linkOpen: false });
    return dialog(label(language, "linkTitle"), this.say("close"), close, field);
  }

  private renderEnd({ course }: Frame) {
    const { language } = this;
    const { made, right } = progress.score;
    const unfinished = course.findIndex((_, i) => !progress.isDone(i + 1)) + 1;
    const score = label(language, "score", { made: String(made), right: String(right) });
    const catchUp = html`
      <button class="button" @click=${() => this.open(unfinished)}>${label(language, "catchUp", { number: String(unfinished) })}</button>`;
    return html`
      <section slot="end">
        <h2>${label(language, "endTitle")}</h2>
        <p>${this.countDone(course)}${made ? html`<br>${score}` : nothing}</p>
        <p>${label(language, "endAdvice")}</p>
        <div class="row">
          ${unfinished ? catchUp : nothing}
          <button class="button" @click=${() => this.change({ screen: "playground" })}>${label(language, "toPlayground")}</button>
          <button class="button" @click=${this.startAgain}>${label(language, "startAgain")}</button>
        </div>
      </section>`;
  }

  static override styles = [base, courseStyles];
}
