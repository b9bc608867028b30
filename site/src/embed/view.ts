import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { attributeOptions } from "../protocol/generated.ts";
import { prefersDark } from "../shared/element.ts";
import { fromFragment, type ViewState } from "../shared/state.ts";
import { matchLanguage } from "../shared/words.ts";
import type { Status } from "./figure.ts";
import "./figure.ts";
import { distURL } from "./dist-url.ts";
import type { CatscanViewAttributes as Attributes, CatscanView } from "./types.d.ts";

/** The view options that Go declares as attributes. This fails to compile if types.d.ts does not document one. */
const options = Object.keys(attributeOptions) as (keyof Pick<Attributes, keyof typeof attributeOptions>)[];

/** The attributes that say where the reader starts. Changing one resets the view. */
const startAttributes = ["src", "scene", "lesson", "class-name", "view", ...options];

/** The public element. It deals with the host page: attributes, children, visibility and keys. */
@customElement("catscan-view")
export class View extends LitElement implements CatscanView {
  static override properties = Object.fromEntries(
    options.map((name) => [name, { type: attributeOptions[name] === "number" ? Number : String }]),
  );

  @property() src?: string;
  @property() scene?: string;
  @property({ type: Number }) lesson?: number;
  @property() "class-name"?: string;
  @property() view?: string;
  @property() theme?: Attributes["theme"];
  @property() language?: string;
  @property() panes?: string;
  @property() page?: string;

  @state() status: Status = "waiting";
  @state() private seen = false;
  @state() private state: ViewState = {};
  private start: ViewState = {};
  @state() private childScene?: string;

  private readonly visibilityObserver = new IntersectionObserver((entries) => {
    this.seen ||= entries.some((entry) => entry.isIntersecting);
  });
  private readonly childObserver = new MutationObserver(() => this.readChildScene());
  private readonly refresh = () => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    this.visibilityObserver.observe(this);
    // A script in the head defines the element before the parser reaches its children.
    this.childObserver.observe(this, { childList: true, characterData: true, subtree: true });
    this.readChildScene();
    prefersDark.addEventListener("change", this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.visibilityObserver.disconnect();
    this.childObserver.disconnect();
    prefersDark.removeEventListener("change", this.refresh);
  }

  private readChildScene(): void {
    this.childScene = this.querySelector(':scope > script[type="application/json"]')?.textContent ?? undefined;
  }

  override willUpdate(changed: PropertyValues): void {
    if (![...startAttributes, "childScene"].some((name) => changed.has(name))) return;
    const named: Record<string, unknown> = { class: this["class-name"], lesson: Math.trunc(this.lesson ?? 0) };
    for (const name of options) {
      const value = (this as Attributes)[name];
      named[name] = attributeOptions[name] === "number" ? Math.trunc(Number(value)) : value;
    }
    const given = Object.entries(named).filter(([, value]) => value);
    const { screen, scene, present, ...linked } = this.link ?? {};
    this.state = this.start = { ...linked, ...fromFragment(this.view ?? ""), ...Object.fromEntries(given) };
  }

  /** The fields of a whole link to a scene or a lesson, where one was given in place of a scene or a file. */
  private get link(): ViewState | undefined {
    const fragment = /^(?:[^\s{#]*#)?((?:screen|scene)=\S*)$/.exec(
      (this.src || this.scene || this.childScene)?.trim() ?? "",
    )?.[1];
    const fields = fromFragment(fragment ?? "");
    return fields.scene || fields.lesson ? fields : undefined;
  }

  override updated(changed: PropertyValues): void {
    if (changed.get("status")) this.dispatchEvent(new Event("catscan-status"));
  }

  override render() {
    // No white space, which would take room under a host's `white-space: pre`.
    const figure = this.seen ? this.renderFigure() : nothing;
    return html`<div class=${this.status}><slot ?hidden=${this.status === "ready"}></slot>${figure}</div>`;
  }

  private renderFigure() {
    // The theme is settled here, as the diagram's own media query needs a style element, which a policy may forbid.
    const dark = this.theme === "dark" || (this.theme !== "light" && prefersDark.matches);
    const language = matchLanguage(this.language || this.closest<HTMLElement>("[lang]")?.lang || navigator.language);
    const { arch, platform, loader, lesson } = this.state;
    const { link } = this;
    const source = link ? { scene: link.scene } : { src: this.src, scene: this.scene || this.childScene };
    const input = { lesson, ...source, arch, platform, loader };
    const stop = (event: Event) => event.stopPropagation();
    const copyDetail = (field: "state" | "status") => (event: CustomEvent) => {
      stop(event);
      this[field] = event.detail[field];
    };
    return keyed(
      JSON.stringify(input),
      html`
        <catscan-figure theme=${dark ? "dark" : "light"} .language=${language} .state=${this.state} .input=${input}
          .start=${this.start} .panes=${this.panes} .page=${this.page || distURL("catscan.html")?.href}
          @catscan-change=${copyDetail("state")} @progress=${copyDetail("status")}
          @keydown=${stop} @keypress=${stop} @keyup=${stop}></catscan-figure>`,
    );
  }

  static override styles = css`
    :host { display: block; max-width: 100%; margin-block: 16px; }
    /* A flex row, a table or a float takes its width from its content. The figure has no width of its own, so this empty box gives one. */
    :host::before { content: ""; display: grid; grid-template-columns: minmax(min(300px, 45vw), max(880px, 100vw)); overflow: hidden; }
    ::slotted(img) { max-width: 100%; }
    :host([hidden]), [hidden] { display: none; }
    /* A taller diagram scrolls between its stepper and its caption. On a phone, a scroller would trap the finger. */
    @media (width >= 600px) { :host { max-height: 1000px; } }
    div { display: flex; flex-direction: column; height: 100%; max-height: inherit; contain: inline-size; }
    /* A figure keeps some height while it waits. Otherwise all on a page would be in view, and would start at once. */
    .waiting::before, .loading::before { content: ""; grid-area: 1 / 1; height: 480px; }
    .waiting, .loading { display: grid; grid-template: minmax(0, 1fr) / minmax(0, 1fr); overflow: hidden; }
    .failed { overflow: auto; }
    slot:not([hidden]) { display: block; }
    slot, catscan-figure { grid-area: 1 / 1; }
    .loading catscan-figure { visibility: hidden; contain: size; }
    .ready catscan-figure { flex: 1 1 auto; min-height: 0; }
  `;
}
