import { Task } from "@lit/task";
import { css, html, nothing, type PropertyValues } from "lit";
import "../lessons/lesson.ts";
import { customElement, property, state } from "lit/decorators.js";
import { WorkerDied } from "../engine/connection.ts";
import { stepLink } from "../lessons/frame.ts";
import { type PaneName, paneNames } from "../panes/explorer.ts";
import { Pane } from "../panes/pane.ts";
import { excerptViewOf, linkFragment } from "../playground/scenes.ts";
import type { Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { type ViewState, viewOptionsOf } from "../shared/state.ts";
import { base } from "../shared/styles.ts";
import { theme } from "../shared/theme.ts";
import { LocalizedError, languageTag } from "../shared/words.ts";
import { acquireScan, engine, type FigureInput, type ScanHandle } from "./scan-cache.ts";
import type { CatscanView } from "./types.d.ts";
import { say } from "./words.ts";

export type Status = CatscanView["status"];

/** What is inside a catscan-view, out of reach of the host page's styles. Its input never changes. */
@customElement("catscan-figure")
export class Figure extends Pane {
  @property() theme: Theme = "light";
  @property({ attribute: false }) input: FigureInput = {};
  /** The state that the author asked for. */
  @property({ attribute: false }) start: ViewState = {};
  @property() panes?: string;
  /** The URL of the full page. */
  @property() page?: string;

  @state() private painted = false;
  @state() private error?: unknown;
  private handle?: ScanHandle;
  private reported?: Status;
  private readonly summary = this.ask("summary", () => ({}));
  private readonly home = this.ask("home", () => (this.summary.value?.counts ? {} : undefined));
  /** A drawing of the starting state, which tells whether the author's class, side and runtime exist. */
  private readonly startCheck = this.ask(
    "draw",
    () => this.home.value && viewOptionsOf({ ...this.home.value, ...this.start }),
  );
  /** The class in view, packed into a link, because the full page may not fetch files. */
  private readonly link = new Task(this, {
    args: () => [this.painted && this.scan, this.state.process, this.shown.class] as const,
    task: async ([scan, process, key]) => {
      if (!scan) return undefined;
      const excerpt = await scan.ask("sceneOf", { process, class: key, whole: true }, this.language);
      return { ...(await engine.ask("sceneLink", { scene: excerpt.scene })), excerpt };
    },
  });

  constructor() {
    super();
    this.addEventListener("catscan-error", (event) => {
      event.stopPropagation();
      this.error = event.detail;
    });
    this.addEventListener("catscan-change", () => {
      this.error = undefined;
    });
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.input.lesson) void this.open();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.handle?.release();
    this.handle = this.scan = undefined;
  }

  private async open(): Promise<void> {
    const handle = acquireScan(this.input);
    this.handle = handle;
    this.error = undefined;
    try {
      const scan = await handle.scan;
      if (this.handle !== handle) return;
      this.scan = scan;
      await engine.painted();
      this.painted = !this.error;
    } catch (error) {
      this.error = error;
    }
  }

  private get shown(): ViewState {
    return this.state.class ? this.state : { ...this.home.value, ...this.state };
  }

  private get fragment(): string {
    if (this.input.lesson) return stepLink(this.state, this.language);
    const link = this.link.value;
    return link?.packed ? linkFragment(link.packed, excerptViewOf(this.shown, link.excerpt)) : "";
  }

  private get paneList(): string[] {
    return this.panes?.match(/[^\s,]+/g) ?? ["diagram"];
  }

  /** Why there is nothing to show, if so. */
  private get failure(): string[] | undefined {
    const pane = this.paneList.find((name) => !paneNames.includes(name as PaneName));
    if (pane) return [say(this.language, "noSuchPane", { pane })];
    if (this.error && !this.painted) return [this.explain(this.error)];
    if (this.startCheck.value?.empty) return [this.startCheck.value.empty];
    const summary = this.summary.value;
    return summary && !summary.counts ? summary.unread?.lines : undefined;
  }

  private explain(error: unknown): string {
    if (error instanceof LocalizedError) return error.messageIn(this.language);
    if (error instanceof WorkerDied && error.started) return this.say("died");
    // Some browsers refuse a worker by throwing, and others with an error event.
    if (error instanceof WorkerDied || error instanceof DOMException || error instanceof TypeError) {
      return say(this.language, "blocked");
    }
    return (error as Error).message;
  }

  override willUpdate(changed: PropertyValues): void {
    // The author may have corrected the step.
    if (changed.has("start") && this.input.lesson) this.error = undefined;
  }

  override updated(changed: PropertyValues): void {
    if (changed.has("language")) this.lang = languageTag(this.language);
    const status = this.failure ? "failed" : this.painted ? "ready" : "loading";
    if (status !== this.reported) this.dispatchEvent(new CustomEvent("progress", { detail: { status } }));
    this.reported = status;
  }

  override render() {
    const { failure, page } = this;
    const { unread } = this.summary.value ?? {};
    return html`
      ${failure ? notice(failure) : nothing}
      ${!failure && unread ? notice([unread.title, ...unread.lines]) : nothing}
      ${!failure && this.start.cut ? notice([say(this.language, "cutLink")]) : nothing}
      ${!failure && this.error ? notice([this.explain(this.error)]) : nothing}
      ${failure ? nothing : this.input.lesson ? this.renderLesson() : this.renderPanes()}
      ${page ? html`<footer class="small"><a class="link" href="${page}#${this.fragment}" target="_blank" rel="noopener">${say(this.language, "fullPage")}</a></footer>` : nothing}`;
  }

  private renderLesson() {
    const shown = (event: Event) => {
      event.stopPropagation();
      this.painted = true;
    };
    return html`
      <catscan-lesson .engine=${engine} .state=${this.state} .language=${this.language} .theme=${this.theme}
        @catscan-frame=${shown}></catscan-lesson>`;
  }

  private renderPanes() {
    const { state, language, theme } = this;
    const scan = this.home.value && this.scan;
    // Some buttons of the other panes show their result in the diagram pane, which is then added.
    const wanted = state.reorder || state.view || state.mode === "send" ? [...this.paneList, "diagram"] : this.paneList;
    const panes = paneNames.filter((name) => wanted.includes(name));
    return html`
      <catscan-explorer data-panes=${panes.join(" ")} .scan=${scan} .state=${state} .language=${language}
        .theme=${theme} .panes=${panes}></catscan-explorer>`;
  }

  static override styles = [
    theme,
    base,
    css`
      :host {
        display: flex;
        flex-direction: column;
        box-sizing: border-box;
        border: 1px solid var(--line);
        border-radius: 10px;
        overflow: hidden;
        /* Neither of these is reset by "all", or should be left to the host. */
        direction: ltr;
        isolation: isolate;
      }
      catscan-explorer { flex: 1 1 auto; display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); height: 720px; }
      catscan-explorer[data-panes="diagram"], catscan-explorer[data-panes="findings"] { height: auto; }
      catscan-lesson { flex: 1 1 auto; min-height: 0; overflow-y: auto; }
      .notice { flex: none; max-height: 9em; padding: 10px 14px; border-radius: 0; overflow-y: auto; }
      footer { flex: none; padding: 5px 14px; border-top: 1px solid var(--line); text-align: end; }
    `,
  ];
}

const notice = (lines: string[]) => html`
  <div class="notice warning" role="status">${icon("warning")}<div>${lines.map((line) => html`<p>${line}</p>`)}</div></div>`;
