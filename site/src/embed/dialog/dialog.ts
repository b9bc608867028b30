import { Task } from "@lit/task";
import { html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { styleMap } from "lit/directives/style-map.js";
import { revealed } from "../../playground/scenes.ts";
import { iconButton, inputValue, segments } from "../../shared/controls.ts";
import { dialog } from "../../shared/dialog.ts";
import { type Change, type Theme, Worded } from "../../shared/element.ts";
import { icon } from "../../shared/icons.ts";
import { save } from "../../shared/save.ts";
import { toggled, type ViewState } from "../../shared/state.ts";
import { base } from "../../shared/styles.ts";
import { paneNames } from "../figure.ts";
import "../view.ts";
import { say, type Word } from "../words.ts";
import { type Form, type Material, prepare, type Subject } from "./material.ts";
import { baseOf, elementSnippet, frameHeight, frameSnippet, pictureSnippet } from "./snippets.ts";
import { dialogStyles } from "./styles.ts";

const forms: Form[] = ["element", "iframe", "svg", "png"];
const themes: Theme[] = ["auto", "light", "dark"];

/** Offers what is on screen in each form that can be pasted elsewhere. It is open while it has a `subject`. */
@customElement("catscan-embedder")
export class Embedder extends Worded {
  /** The folder where dist/ is published, as typed. A change is told with a `base-change` event. */
  @property() base = "";

  @state() private subject?: Subject;
  @state() private form: Form = "element";
  @state() private theme: Theme = "auto";
  @state() private panes = ["diagram"];
  @state() private play = false;
  @state() private copied?: string;

  private previews: string[] = [];
  private readonly material = new Task(this, {
    args: () => [this.subject, this.form, this.theme, this.play, this.language] as const,
    task: ([subject, form, theme, play, language]) => subject && prepare(subject, { form, theme, play, language }),
    onComplete: (material) => {
      for (const url of this.previews) URL.revokeObjectURL(url);
      this.previews = material?.files.map((file) => URL.createObjectURL(file)) ?? [];
    },
  });

  open(subject: Subject): void {
    this.subject = subject;
  }

  /** What is chosen in the preview goes into the text. The element keeps this event from bubbling, so it is captured. */
  private readonly follow = ({ detail: { state } }: CustomEvent<Change>): void => {
    if (!this.subject) return;
    const { screen, process } = this.subject.state;
    // The places in a what-if would be the scene's, and not those of the open files.
    if (!screen && (state.categories || state.images)) return;
    // A second class of one name has another key in the scene.
    const sameClass = state.class === this.material.value?.attributes["class-name"];
    const key = sameClass ? this.subject.state.class : state.class;
    this.subject = { ...this.subject, state: { ...state, class: key, screen, process } };
  };

  private word(word: Word, args?: Record<string, string>): string {
    return say(this.language, word, args);
  }

  override render() {
    if (!this.subject) return nothing;
    const { value: material, error } = this.material;
    const closed = () => {
      this.subject = this.copied = undefined;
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
        ${this.renderChoices(material)}
        ${material ? this.renderResult(material) : nothing}
      </div>
      <section class="preview" tabindex="0" aria-label=${this.word("preview")}>${material ? this.renderPreview(material) : nothing}</section>`;
    return dialog(this.word("embed"), this.say("close"), closed, body);
  }

  private renderChoices(material?: Material) {
    const isLive = this.form === "element" || this.form === "iframe";
    const isLesson = this.subject?.state.screen === "lessons";
    const labels = themes.map((value) => ({ value, label: this.word(value === "auto" && !isLive ? "both" : value) }));
    const chooseTheme = (theme: string) => {
      this.theme = theme as Theme;
    };
    const togglePlay = () => {
      this.play = !this.play;
    };
    return html`
      ${material ? this.renderStepper(material) : nothing}
      <div class="row">
        ${segments(this.word("theme"), labels, this.theme, chooseTheme)}
        ${this.form === "svg" && !isLesson ? checkbox(this.word("play"), this.play, togglePlay) : nothing}
      </div>
      ${isLive && !isLesson ? this.renderPanes() : nothing}
      ${isLive ? this.renderBase() : nothing}`;
  }

  private renderStepper({ title, previous, next }: Material) {
    const go = (position?: ViewState) => () => {
      this.subject &&= { ...this.subject, state: { ...this.subject.state, ...position } };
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
    const wrong = this.base.trim() !== "" && !baseOf(this.base);
    return html`
      <div class="field">
        <label for="base">${this.word("base")}</label>
        <input id="base" inputmode="url" placeholder="https://example.com/catscan/" spellcheck="false" autocapitalize="off"
          aria-describedby="about" aria-invalid=${wrong} .value=${this.base} @input=${type}>
        <p id="about" class="small ${wrong ? "notice warning" : "muted"}">${this.word(wrong ? "baseWrong" : "baseAbout")}</p>
      </div>`;
  }

  private snippet({ form, attributes, scene, alt, width, files }: Material): string | undefined {
    const names = files.map(({ name }) => name);
    if (form === "svg" || form === "png") return pictureSnippet(names, alt, form === "png" ? width : undefined);
    const base = baseOf(this.base);
    const all = { ...attributes, panes: this.panesAttribute };
    return (
      base && (form === "element" ? elementSnippet(base, all, alt, scene) : frameSnippet(base, { ...all, scene }, alt))
    );
  }

  private get panesAttribute(): string | undefined {
    const panes = paneNames.filter((pane) => this.panes.includes(pane)).join(" ");
    return panes === "diagram" || this.subject?.state.screen === "lessons" ? undefined : panes;
  }

  private renderResult(material: Material) {
    const { reveals, files } = material;
    const snippet = this.snippet(material);
    const copied = !!snippet && this.copied === snippet;
    return html`
      <textarea class="mono" readonly aria-label=${this.word("snippet")} placeholder=${this.word("baseFirst")} .value=${snippet ?? ""}></textarea>
      <div class="row">
        <button class="button primary" aria-disabled=${!snippet} @click=${() => snippet && this.copy(snippet)}>
          ${copied ? icon("check") : nothing}${copied ? this.say("copied") : this.word("copy")}
        </button>
        ${files.map((file) => html`<button class="button" @click=${() => save(file.name, file, file.type)}>${icon("download")}${file.name}</button>`)}
      </div>
      ${
        reveals
          ? html`
            <div class="notice small">
              ${icon("lock")}
              <div><p>${this.word("reveals")}</p><div class="names" tabindex="0">${revealed(reveals)}</div></div>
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

  private renderPreview({ form, attributes, scene, alt, width, files }: Material) {
    if (files.length > 0) return this.previews.map((url) => html`<img src=${url} alt=${alt} width=${width}>`);
    const { lesson, side, runtime, step, view, theme, language } = attributes;
    // The page's policy allows no frame, so the element stands in at the frame's height.
    const height = form === "iframe" ? `${frameHeight}px` : undefined;
    return html`
      <catscan-view @catscan-change=${{ handleEvent: this.follow, capture: true }} style=${styleMap({ height })} .scene=${scene} .lesson=${lesson} .class-name=${attributes["class-name"]}
        .side=${side} .runtime=${runtime} .step=${step} .view=${view} .theme=${theme} .language=${language}
        .panes=${this.panesAttribute}></catscan-view>`;
  }

  static override styles = [base, dialogStyles];
}

const checkbox = (label: string, checked: boolean, toggle: () => void) => html`
  <label class="check"><input type="checkbox" .checked=${live(checked)} @change=${toggle}>${label}</label>`;
