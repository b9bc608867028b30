import { css, html, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { WorkerDied } from "../engine/connection.ts";
import type { Engine } from "../engine/engine.ts";
import { Pane } from "../panes/pane.ts";
import type { Frame } from "../protocol/generated.ts";
import type { Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { pictureFile, save } from "../shared/save.ts";
import { base } from "../shared/styles.ts";
import { label, prose } from "./frame.ts";
import type { Lesson } from "./lesson.ts";
import "./lesson.ts";

/** The Lessons screen: the contents and one lesson, or that lesson as a slide. It takes the window's keys. */
@customElement("catscan-course")
export class Course extends Pane {
  @property({ attribute: false }) engine?: Engine;
  @property() theme: Theme = "auto";
  /** Whether the theme is dark once "auto" is resolved. Saved figures need to know. */
  @property({ type: Boolean }) dark = false;

  @state() private frame?: Frame;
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

  override updated(): void {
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

  /** After a link to a step that does not exist, the error is shown above the first lesson. */
  private recover({ detail }: CustomEvent<Error>): void {
    if (!(detail instanceof WorkerDied)) this.change({ lesson: undefined, step: undefined }, true);
  }

  override render() {
    const { engine, state, language, theme, frame } = this;
    const shown = ({ detail }: CustomEvent<Frame>) => {
      this.frame = detail;
    };
    return html`
      ${state.present ? html`<h1 class="unseen">${label(language, "contents")}</h1>` : this.renderContents()}
      <catscan-lesson course ?slide=${state.present} .engine=${engine} .state=${state} .language=${language} .theme=${theme}
        @catscan-frame=${shown} @catscan-error=${this.recover}>
        <div slot="actions" class="row">${frame ? this.renderActions(frame) : nothing}</div>
      </catscan-lesson>`;
  }

  private renderContents() {
    const entry = ({ title }: { title: string }, i: number) => html`
      <li>
        <button aria-current=${i + 1 === this.frame?.lesson} @click=${() => this.change({ lesson: i + 1, step: undefined })}>
          <span class="number">${i + 1}</span><span class="title">${prose(title)}</span>
        </button>
      </li>`;
    return html`<nav aria-label=${label(this.language, "contents")}><ol>${this.frame?.course.map(entry)}</ol></nav>`;
  }

  private renderActions(frame: Frame) {
    const { language } = this;
    const quiet = (text: string, act: () => unknown) =>
      html`<button class="button quiet" @click=${act}>${text}</button>`;
    const { present } = this.state;
    return html`
      ${frame.example && !present ? quiet(label(language, "explore"), () => this.emit("explore", frame.example)) : nothing}
      ${present ? nothing : quiet(label(language, "saveSVG"), () => this.saveFigure(frame, "svg"))}
      ${present ? nothing : quiet(label(language, "savePNG"), () => this.saveFigure(frame, "png"))}
      <button class="button ${present ? "quiet muted" : ""}" @click=${() => this.present(!present)}>
        ${icon(present ? "close" : "play")}${label(language, present ? "end" : "present")}
      </button>`;
  }

  static override styles = [
    base,
    css`
      :host { flex: 1; min-height: 0; display: flex; }
      catscan-lesson { flex: 1; min-width: 0; overflow-y: auto; }
      .row { gap: 2px; font-size: 13.5px; }
      nav { flex: 0 0 264px; padding: 14px 10px; overflow-y: auto; background: var(--ground); border-right: 1px solid var(--line); }
      nav button { display: flex; align-items: baseline; gap: 10px; width: 100%; padding: 9px 10px; border-radius: 8px; font-size: 14px; }
      nav button:hover { background: var(--hover); }
      nav button[aria-current="true"] { background: var(--chosen); box-shadow: inset 3px 0 var(--accent); }
      .number { flex: 0 0 1.3em; color: var(--muted); font-weight: 600; text-align: end; }
      @media (width < 900px) {
        :host { flex-direction: column; }
        nav { flex: none; padding: 6px 10px; border-right: 0; border-bottom: 1px solid var(--line); }
        nav ol { display: grid; grid-template-columns: repeat(10, 1fr); }
        nav button { position: relative; justify-content: center; padding: 6px 0; }
        nav button[aria-current="true"] { box-shadow: inset 0 -3px var(--accent); }
        .number { text-align: center; }
        .title { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
      }
    `,
  ];
}
