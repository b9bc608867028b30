import { html, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import "../shared/menu.ts";
import type { Engine } from "../engine/engine.ts";
import type { Explorer, PaneName } from "../panes/explorer.ts";
import type { Link } from "../protocol/generated.ts";
import { iconButton, segments } from "../shared/controls.ts";
import { type Change, LocalizedElement, type Theme } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { save } from "../shared/save.ts";
import { applyPatch, type ViewState } from "../shared/state.ts";
import { base } from "../shared/styles.ts";
import { cards } from "./cards.ts";
import { Draft, type Edited } from "./draft.ts";
import { DragController } from "./drag.ts";
import type { Editor } from "./editor.ts";
import { source } from "./fields.ts";
import { sceneFile } from "./scenes.ts";
import { shareDialog } from "./share.ts";
import { playgroundStyles } from "./styles.ts";
import { type LabelKey, say } from "./words.ts";

const presets = ["animal", "goods", "whoami", "hooks", "empty"] as const;
const panes: PaneName[] = ["diagram", "findings"];

/** A scene's editor beside its diagram and findings. The page reuses one element, so the draft survives leaving the screen. */
@customElement("catscan-playground")
export class Playground extends LocalizedElement implements Editor {
  @property() theme: Theme = "auto";
  readonly draft: Draft;
  readonly drag: DragController;
  /** How often each long list has been unfolded. */
  readonly unfolded = new Map<string, number>();

  @state() private editorMode = "form";
  /** Which of the editor and the result is shown when only one fits. */
  @state() private front = "editor";
  @state() private sharing?: Link;
  @query("catscan-explorer") private explorer!: Explorer | null;

  constructor(private readonly engine: Engine) {
    super();
    this.draft = new Draft(this, engine);
    this.drag = new DragController(
      this.draft,
      () => this.requestUpdate(),
      (edit, control) => this.focusAfter(edit, control),
    );
  }

  /** The view, with the worst finding filled in where no class was chosen. */
  get shown(): ViewState {
    const { view } = this.draft;
    return view.class || this.explorer?.state !== view ? view : this.explorer.shown;
  }

  word(word: LabelKey, args?: Record<string, string>): string {
    return say(this.language, word, args);
  }

  report(error: unknown): void {
    this.emit("catscan-error", error);
  }

  changeView(patch: ViewState): void {
    this.setView(applyPatch(this.shown, patch));
  }

  unfold(key: string): void {
    this.unfolded.set(key, (this.unfolded.get(key) ?? 0) + 1);
    this.requestUpdate();
  }

  hasFocus(id: string): boolean {
    return this.shadowRoot?.activeElement?.id === id;
  }

  /** Focuses the first of some controls that is there after the next update. */
  async focusOn(...ids: string[]): Promise<void> {
    await this.updateComplete;
    const control = ids.map((id) => this.shadowRoot?.getElementById(id)).find(Boolean);
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  }

  /** Focuses the edited item at its new place, unless the user has moved the focus meanwhile. */
  async focusAfter(edit: Promise<Edited | undefined>, ...controls: string[]): Promise<void> {
    const before = this.shadowRoot?.activeElement;
    const edited = await edit;
    const movedOn = (this.shadowRoot?.activeElement ?? before) !== before;
    if (edited && !movedOn) await this.focusOn(...controls.map((control) => `${control}-${edited.at}`));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("keydown", this.onKey);
    this.draft.start();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("keydown", this.onKey);
    this.sharing = undefined;
  }

  private readonly onKey = (event: KeyboardEvent): void => {
    // In a field that holds text, the keys undo the typing instead.
    const typing = (event.composedPath()[0] as Element).matches?.("textarea, input:not(:placeholder-shown)");
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    if (typing || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.draft.undoOrRedo(key === "y" || event.shiftKey ? "future" : "past");
  };

  override updated(): void {
    // The explorer picks a class by itself where none is chosen. The cards then mark that one.
    const { view, scan } = this.draft;
    if (scan && !view.class) void this.engine.painted().then(() => this.adoptDefaultClass());
  }

  private adoptDefaultClass(): void {
    if (!this.draft.view.class && this.shown.class) this.setView(this.shown);
  }

  private setView(view: ViewState): void {
    const relaunch = view.loader !== this.draft.view.loader;
    if (relaunch) this.draft.relaunch(view);
    else this.draft.view = view;
    this.requestUpdate();
  }

  /** Puts all that is typed into the scene, and waits for its picture. If the JSON is refused, that is shown instead. */
  async commit(): Promise<boolean> {
    const committed = await this.draft.commit();
    if (!committed) this.front = "editor";
    await this.engine.painted();
    return committed;
  }

  private async share(): Promise<void> {
    if (!(await this.commit())) return;
    this.sharing = await this.engine.ask("sceneLink", { scene: this.draft.scene ?? "" }, this.language);
  }

  private async save(): Promise<void> {
    if (await this.commit()) save(new File([this.draft.scene ?? ""], sceneFile, { type: "application/json" }));
  }

  private async chooseEditorMode(mode: string): Promise<void> {
    if (await this.draft.commit()) this.editorMode = mode;
  }

  override willUpdate(): void {
    // The cards are never shown while the JSON holds edits that they lack, as after a reload or an undo.
    if (this.draft.source) this.editorMode = "json";
  }

  override render() {
    const { draft, language, sharing } = this;
    const choices = (...words: LabelKey[]) => words.map((value) => ({ value, label: this.word(value) }));
    const changed = (event: CustomEvent<Change>) => {
      event.stopPropagation();
      this.setView(event.detail.state);
    };
    return html`
      <div class="room">${segments(this.word("room"), choices("editor", "result"), this.front, (front) => Object.assign(this, { front }))}</div>
      <section class="editor ${this.front === "editor" ? "front" : ""}" aria-label=${this.word("editor")}>
        ${this.renderTools()}
        <div role="alert">${this.renderFailure()}</div>
        ${this.editorMode === "form" ? cards(this) : source(this)}
        <div class="row foot">
          ${segments(this.word("way"), choices("form", "json"), this.editorMode, (mode) => this.chooseEditorMode(mode))}
        </div>
      </section>
      <catscan-explorer class=${this.front === "result" ? "front" : ""} .scan=${draft.scan} .state=${draft.view}
        .language=${language} .theme=${this.theme} .panes=${panes} @catscan-change=${changed}></catscan-explorer>
      ${sharing ? shareDialog(this, sharing, () => Object.assign(this, { sharing: undefined })) : nothing}`;
  }

  private renderTools() {
    const { draft } = this;
    const undoOrRedo = (to: "past" | "future") => (draft[to].length > 0 ? () => draft.undoOrRedo(to) : undefined);
    return html`
      <div class="row tools">
        <catscan-menu>
          <span slot="label">${this.word("presets")}</span>
          ${presets.map((value) => html`<button class="item" @click=${() => draft.open({ op: "preset", value })}>${this.word(value)}</button>`)}
        </catscan-menu>
        ${iconButton("undo", this.word("undo"), undoOrRedo("past"), "quiet")}
        ${iconButton("undo", this.word("redo"), undoOrRedo("future"), "quiet redo")}
        <button class="button end" @click=${this.save}>${this.word("save")}</button>
        <button class="button" @click=${() => this.share().catch((error) => this.report(error))}>${this.word("share")}</button>
      </div>`;
  }

  private renderFailure() {
    const { failure } = this.draft;
    if (!failure) return nothing;
    const severity = failure.problem ? "error" : "warning";
    const dismiss = () => {
      this.draft.failure = undefined;
      this.requestUpdate();
    };
    return html`
      <div class="notice ${severity} trouble">
        ${icon(severity)}
        <p><b>${this.word(failure.title)}</b><br>${failure.problem?.[this.language] ?? this.word("sceneIsWhole")}</p>
        ${iconButton("close", this.say("close"), dismiss, "quiet")}
      </div>`;
  }

  static override styles = [base, playgroundStyles];
}
