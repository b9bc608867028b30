import { css, html, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import en from "../../../core/text/en/link.json";
import zh from "../../../core/text/zh/link.json";
import { webAddress } from "./address.ts";
import { inputValue } from "./controls.ts";
import { LocalizedElement } from "./element.ts";
import { icon } from "./icons.ts";
import { loadPreference, savePreference } from "./preferences.ts";
import { base } from "./styles.ts";
import { translator } from "./words.ts";

export const linkWord = translator({ en, zh });

const isHosted = location.protocol.startsWith("http");

/** A link to this page, with a button that copies it. The path of a local file is never part of it. */
@customElement("catscan-link")
export class LinkField extends LocalizedElement {
  /** What follows the "#". */
  @property() fragment = "";
  /** Copies the link as soon as it is shown. */
  @property({ type: Boolean }) eager = false;

  /** The address of a hosted page, as typed. */
  @state() private address = loadPreference("page") ?? "";
  /** The link that was last copied. */
  @state() private copied?: string;
  @query("#link") private field!: HTMLInputElement;

  private get url(): string {
    const page = isHosted ? location.origin + location.pathname : webAddress(this.address)?.href;
    return `${page ?? ""}#${this.fragment}`;
  }

  override firstUpdated(): void {
    if (this.eager) void this.copy();
  }

  private setAddress(event: Event): void {
    this.address = inputValue(event).trim();
    savePreference("page", this.address);
  }

  private async copy(): Promise<void> {
    const { url } = this;
    try {
      await navigator.clipboard.writeText(url);
      this.copied = url;
    } catch {
      // The clipboard is missing or refused. The link is selected below, so it can be copied by hand.
    }
    this.field.select();
  }

  override render() {
    const word = (key: keyof typeof en) => linkWord(this.language, key);
    const copied = this.copied === this.url;
    const wrong = this.address !== "" && !webAddress(this.address);
    const askAddress = html`
      <p class="muted small">${word("baseAbout")}</p>
      <input inputmode="url" spellcheck="false" autocapitalize="off" aria-label=${word("base")} placeholder=${word("base")}
        aria-invalid=${wrong} value=${this.address} @input=${this.setAddress}>
      ${wrong ? html`<p class="notice warning small">${word("baseWrong")}</p>` : nothing}`;
    return html`
      ${isHosted ? nothing : askAddress}
      <div class="row">
        <input id="link" class="mono" readonly aria-label=${word("link")} .value=${this.url}>
        <button class="button primary" aria-live="polite" @click=${this.copy}>${copied ? icon("check") : nothing}${word(copied ? "copied" : "copy")}</button>
      </div>`;
  }

  static override styles = [
    base,
    css`
      :host { display: grid; gap: 12px; }
      #link { flex: 1 1 12em; min-width: 0; }
    `,
  ];
}
