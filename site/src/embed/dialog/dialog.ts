import { Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { styleMap } from "lit/directives/style-map.js";
import { paneNames } from "../../panes/explorer.ts";
import { processOrderOf, revealedNames } from "../../playground/scenes.ts";
import { attributeOptions } from "../../protocol/generated.ts";
import { iconButton, inputValue, segments } from "../../shared/controls.ts";
import { dialog } from "../../shared/dialog.ts";
import { type Change, LocalizedElement, type Theme } from "../../shared/element.ts";
import { icon } from "../../shared/icons.ts";
import { save } from "../../shared/save.ts";
import { toggled, type ViewState } from "../../shared/state.ts";
import { base } from "../../shared/styles.ts";
import "../view.ts";
import { type LabelKey, say } from "../words.ts";
import { type EmbedContent, type EmbedTarget, type Form, prepareContent } from "./content.ts";
import { baseOf, elementSnippet, frameHeight, frameSnippet, pictureSnippet } from "./snippets.ts";
import { dialogStyles } from "./styles.ts";

const forms: Form[] = ["element", "iframe", "svg", "png"];
const themes: Theme[] = ["auto", "light", "dark"];

/** The preview element is reused, so the properties that only some embeds have must be cleared. */
const unsetProperties = Object.fromEntries(
  ["lesson", "class-name", "view", ...Object.keys(attributeOptions)].map((name) => [name, undefined]),
);

/** Offers what is on screen in each form that can be pasted elsewhere. It is open while it has a `target`. */
@customElement("catscan-embedder")
export class Embedder extends LocalizedElement {
  /** The folder where dist/ is published, as typed. A change is reported with a `base-change` event. */
  @property() base = "";

  @state() private target?: EmbedTarget;
  @state() private form: Form = "element";
  @state() private theme: Theme = "auto";
  @state() private panes = ["diagram"];
  @state() private play = false;
  @state() private copied?: string;

  private previews: string[] = [];
  private readonly content = new Task(this, {
    args: () => [this.target, this.form, this.theme, this.play, this.language] as const,
    task: ([target, form, theme, play, language]) => target && prepareContent(target, { form, theme, play, language }),
    onComplete: (content) => {
      for (const url of this.previews) URL.revokeObjectURL(url);
      this.previews = content?.files.map((file) => URL.createObjectURL(file)) ?? [];
    },
  });

  /** The preview starts at the diagram, as in the pictures, with no finding open. */
  open({ scan, state: { view, message, library, finding, ...state } }: EmbedTarget): void {
    this.target = { scan, state };
  }

  /** Copies what the user chooses in the preview into the snippet. The element keeps this event from bubbling, so it is captured. */
  private readonly onPreviewChange = ({ detail: { state } }: CustomEvent<Change>): void => {
    if (!this.target) return;
    const { screen, process } = this.target.state;
    // The preview shows the excerpt, in which the class may have another key and the images other indexes.
    const { excerpt } = this.content.value ?? {};
    const key = state.class === excerpt?.class ? this.target.state.class : state.class;
    const images = excerpt && state.images && processOrderOf(state.images, excerpt);
    this.target = { ...this.target, state: { ...state, class: key, images, screen, process } };
  };

  private word(word: LabelKey, args?: Record<string, string>): string {
    return say(this.language, word, args);
  }

  override render() {
    if (!this.target) return nothing;
    const { value: content, error } = this.content;
    const closed = () => {
      this.target = this.copied = undefined;
    };
    const choices = forms.map((value) => ({ value, label: this.word(value) }));
    const choose = (form: string) => {
      this.form = form as Form;
    };
    const body = html`
      <div class="choices">
        ${segments(this.word("form"), choices, this.form, choose)}
        <p class="muted">${this.word(`${this.form}About`)}</p>
        ${error ? html`<p class="notice warning" role="alert">${(error as Error).message}</p>` : nothing}
        ${this.renderChoices(content)}
        ${content ? this.renderResult(content) : nothing}
      </div>
      <section class="preview" tabindex="0" aria-label=${this.word("preview")}>${content ? this.renderPreview(content) : nothing}</section>`;
    return dialog(this.word("embed"), this.say("close"), closed, body);
  }

  private renderChoices(content?: EmbedContent) {
    const isLive = this.form === "element" || this.form === "iframe";
    const isLesson = this.target?.state.screen === "lessons";
    const labels = themes.map((value) => ({ value, label: this.word(value === "auto" && !isLive ? "both" : value) }));
    const chooseTheme = (theme: string) => {
      this.theme = theme as Theme;
    };
    const togglePlay = () => {
      this.play = !this.play;
    };
    return html`
      ${content ? this.renderStepper(content) : nothing}
      <div class="row">
        ${segments(this.word("theme"), labels, this.theme, chooseTheme)}
        ${this.form === "svg" && !isLesson ? checkbox(this.word("play"), this.play, togglePlay) : nothing}
      </div>
      ${isLive && !isLesson ? this.renderPanes() : nothing}
      ${isLive ? this.renderBase() : nothing}`;
  }

  private renderStepper({ title, previous, next }: EmbedContent) {
    const go = (position?: ViewState) => () => {
      this.target &&= { ...this.target, state: { ...this.target.state, ...position } };
    };
    return html`
      <div class="row stepper">
        <p aria-live="polite"><b>${title}</b></p>
        ${iconButton("left", this.say("previous"), previous && go(previous))}
        ${iconButton("right", this.say("next"), next && go(next))}
      </div>`;
  }

  private renderPanes() {
    const toggle = (pane: string) => () => {
      const panes = toggled(this.panes, pane);
      this.panes = panes.length > 0 ? panes : ["diagram"];
    };
    return html`
      <div role="group" aria-label=${this.say("pane")}>
        ${paneNames.map((pane) => checkbox(this.say(pane), this.panes.includes(pane), toggle(pane)))}
      </div>`;
  }

  private renderBase() {
    const type = (event: Event) => {
      this.base = inputValue(event);
      this.emit("base-change", this.base);
    };
    const wrong = this.base.trim() !== "" && !baseOf(this.base, location.href);
    return html`
      <div class="field">
        <label for="base">${this.word("base")}</label>
        <input id="base" inputmode="url" placeholder="https://example.com/catscan/" spellcheck="false" autocapitalize="off"
          aria-describedby="about" aria-invalid=${wrong} .value=${this.base} @input=${type}>
        <p id="about" class="small ${wrong ? "notice warning" : "muted"}">${this.word(wrong ? "baseWrong" : "baseAbout")}</p>
      </div>`;
  }

  private snippet({ form, attributes, scene, alt, width, files }: EmbedContent): string | undefined {
    const names = files.map(({ name }) => name);
    if (form === "svg" || form === "png") return pictureSnippet(names, alt, form === "png" ? width : undefined);
    const base = baseOf(this.base, location.href);
    const all = { ...attributes, panes: this.panesAttribute };
    return (
      base && (form === "element" ? elementSnippet(base, all, alt, scene) : frameSnippet(base, { ...all, scene }, alt))
    );
  }

  private get panesAttribute(): string | undefined {
    const panes = paneNames.filter((pane) => this.panes.includes(pane)).join(" ");
    return panes === "diagram" || this.target?.state.screen === "lessons" ? undefined : panes;
  }

  private renderResult(content: EmbedContent) {
    const { excerpt, files } = content;
    const snippet = this.snippet(content);
    const copied = !!snippet && this.copied === snippet;
    return html`
      <textarea class="mono" readonly aria-label=${this.word("snippet")} placeholder=${this.word("baseFirst")} .value=${snippet ?? ""}></textarea>
      <div class="row">
        <button class="button primary" aria-disabled=${!snippet} @click=${() => snippet && this.copy(snippet)}>
          ${copied ? icon("check") : nothing}${copied ? this.say("copied") : this.word("copy")}
        </button>
        ${files.map((file) => html`<button class="button" @click=${() => save(file)}>${icon("download")}${file.name}</button>`)}
      </div>
      ${
        excerpt
          ? html`
            <div class="notice small">
              ${icon("lock")}
              <div><p>${this.word("reveals")}</p><div class="names" tabindex="0">${revealedNames(excerpt.reveals)}</div></div>
            </div>`
          : nothing
      }`;
  }

  private async copy(snippet: string): Promise<void> {
    // Where the browser refuses, as on a site without HTTPS, the text is left selected for the keyboard.
    this.renderRoot.querySelector("textarea")?.select();
    try {
      await navigator.clipboard.writeText(snippet);
      this.copied = snippet;
    } catch {
      this.renderRoot.querySelector("textarea")?.focus();
    }
  }

  private renderPreview({ form, attributes, scene, alt, width, files }: EmbedContent) {
    if (files.length > 0) return this.previews.map((url) => html`<img src=${url} alt=${alt} width=${width}>`);
    // The page's policy allows no frame, so the element stands in at the frame's height.
    const height = form === "iframe" ? `${frameHeight}px` : undefined;
    const properties = { ...attributes, scene, panes: this.panesAttribute };
    const assign = (element?: Element) => element && Object.assign(element, { ...unsetProperties, ...properties });
    return html`<catscan-view ${ref(assign)} @catscan-change=${{ handleEvent: this.onPreviewChange, capture: true }} style=${styleMap({ height })}></catscan-view>`;
  }

  static override styles = [base, dialogStyles];
}

const checkbox = (label: string, checked: boolean, toggle: () => void) => html`
  <label class="check"><input type="checkbox" .checked=${live(checked)} @change=${toggle}>${label}</label>`;
