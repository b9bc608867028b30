import { html, nothing, type PropertyValues } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import { Engine, type Source } from "../engine/engine.ts";
import { Preview } from "../engine/preview.ts";
import type { Explorer } from "../panes/explorer.ts";
import "../panes/explorer.ts";
import { Pane } from "../panes/pane.ts";
import { prefersDark, type Theme } from "../shared/element.ts";
import { base } from "../shared/styles.ts";
import { theme } from "../shared/theme.ts";
import { type Language, languageTag, matchLanguage } from "../shared/words.ts";
import { appStyles } from "./app-styles.ts";
import { banners } from "./banners.ts";
import { openInPlayground } from "./playground-screen.ts";
import "./dropzone.ts";
import { loadPreference, savePreference } from "../shared/preferences.ts";
import type { AppContext, Purpose, Screen, Shown } from "./context.ts";
import type { Dropped } from "./dropzone.ts";
import { header } from "./header.ts";
import { screens } from "./screens.ts";
import { Session } from "./session.ts";
import { fromPicker } from "./sources.ts";
import { warmUp } from "./warm-up.ts";

/** The whole page. It alone knows of the URL, the window's keys and drops, and the user's preferences. */
@customElement("catscan-app")
export class App extends Pane implements AppContext {
  @property({ reflect: true }) theme = (loadPreference("theme") ?? "auto") as Theme;
  override language = matchLanguage(loadPreference("language") ?? navigator.language);

  // A link asks for another view than the one that was recorded.
  readonly session = new Session(this, new Engine(location.hash ? undefined : new Preview(PREVIEW)));
  readonly summary = this.ask("summary", () => ({}));

  /** What the open picker's files are for. */
  private pickerPurpose: Purpose = "open";
  @query("catscan-explorer") private explorer!: Explorer | null;

  constructor() {
    super();
    this.addEventListener("catscan-change", ({ detail }) => this.session.change(detail.state, detail.minor));
    this.addEventListener("catscan-error", ({ detail }) => this.session.report(detail));
    this.addEventListener("catscan-add", () => this.showPicker("add", "files"));
    addEventListener("keydown", (event) => this.explorer?.handleKey(event));
    addEventListener("hashchange", ({ newURL }) => this.followLinkLanguage(newURL));
    this.followLinkLanguage(location.href);
    void this.start();
  }

  private async start(): Promise<void> {
    const { session } = this;
    const shown = await session.start();
    const { scan, engine } = session;
    await engine.painted();
    if (!shown) return;
    performance.mark("catscan:ready");
    await scan?.previewEnded;
    await engine.painted();
    performance.mark("catscan:started");
    // If the worker ends meanwhile, whoever needs it next is told.
    await warmUp(engine, this.language, () => !session.reading && !session.failure && !session.files.sources).catch(
      () => {},
    );
  }

  /** What the explorer shows, for exports and links. */
  get shown(): Shown | undefined {
    const { scan, state } = this.screen?.shown?.(this) ?? {
      scan: this.scan,
      state: this.explorer?.shown ?? this.state,
    };
    return scan && { scan, state, language: this.language, theme: this.dark ? "dark" : "light" };
  }

  get screen(): Screen | undefined {
    return screens.find(({ name }) => name === this.state.screen);
  }

  get dark(): boolean {
    return this.theme === "auto" ? prefersDark.matches : this.theme === "dark";
  }

  /** The size of the worker's WebAssembly memory in bytes, for benchmarks. */
  memory(): Promise<number> {
    return this.session.engine.ask("memory", {});
  }

  showPicker(purpose: Purpose, what: "files" | "folder"): void {
    this.pickerPurpose = purpose;
    this.renderRoot.querySelector<HTMLElement>(`#${what}`)?.click();
  }

  async openSources(purpose: Purpose, sources: Promise<Source[]> | Source[]): Promise<void> {
    const start = performance.now();
    const opened = await this.session[purpose](sources);
    if (!opened) return;
    await this.session.engine.painted();
    performance.measure("catscan:analysis", { start });
  }

  chooseLanguage(language: Language): void {
    this.language = language;
    savePreference("language", language);
  }

  /** A link may name a language, which then counts as the reader's choice. */
  private followLinkLanguage(link: string): void {
    const tag = new URLSearchParams(new URL(link).hash.slice(1)).get("language");
    if (tag) this.chooseLanguage(matchLanguage(tag));
  }

  toggleTheme(): void {
    // Choosing the system's own theme goes back to following it.
    this.theme = this.dark !== prefersDark.matches ? "auto" : this.dark ? "light" : "dark";
    savePreference("theme", this.theme);
  }

  private onPicked(event: Event): void {
    const input = event.target as HTMLInputElement;
    const sources = fromPicker([...(input.files ?? [])]);
    input.value = "";
    if (sources.length > 0) void this.openSources(this.pickerPurpose, sources);
    this.pickerPurpose = "open";
  }

  override willUpdate(changed: PropertyValues): void {
    this.scan = this.session.scan;
    this.state = this.session.state;
    this.dataset.screen = this.state.screen ?? "";
    // Setting it restyles the whole page, even if it stays the same.
    if (changed.has("language")) document.documentElement.lang = languageTag(this.language);
    document.title = [!this.session.files.sources && this.state.class, "catscan"].filter(Boolean).join(" · ");
  }

  override render() {
    const { scan, state, language, theme, session, screen } = this;
    const dropped = ({ detail }: CustomEvent<Dropped>) => this.openSources(detail.purpose, detail.sources);
    return html`
      ${screen && state.present ? nothing : header(this)}
      <main aria-busy=${!!session.reading}>
        ${banners(this)}
        ${screen?.render(this) ?? html`<catscan-explorer .scan=${scan} .state=${state} .language=${language} .theme=${theme} canAdd>${openInPlayground(this)}</catscan-explorer>`}
        ${!scan && session.reading ? html`<p class="starting muted">${this.say("starting")}</p>` : nothing}
        <input id="files" type="file" multiple hidden @change=${this.onPicked}>
        <input id="folder" type="file" webkitdirectory hidden @change=${this.onPicked}>
        <catscan-dropzone .language=${language} .canAdd=${!!session.files.sources} @dropped=${dropped}></catscan-dropzone>
      </main>`;
  }

  static override styles = [theme, base, appStyles];
}
