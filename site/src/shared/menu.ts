import { css, html, LitElement } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { icon } from "./icons.ts";
import { base } from "./styles.ts";

/** A button that opens a panel of buttons. The slot "label" holds the text of the button. With "end", the panel opens leftwards. */
@customElement("catscan-menu")
export class Menu extends LitElement {
  @property({ type: Boolean }) primary = false;
  @state() private open = false;
  @query("button") private button!: HTMLElement;
  @query(".panel") private panel!: HTMLElement;

  private readonly onOutside = (event: Event) => {
    if (!event.composedPath().includes(this)) this.open = false;
  };

  override updated(): void {
    for (const type of ["pointerdown", "focusin"]) {
      if (this.open) this.getRootNode().addEventListener(type, this.onOutside);
      else this.getRootNode().removeEventListener(type, this.onOutside);
    }
    if (!this.open) return; // Measuring makes the browser lay the page out at once.
    // Keep the panel on screen.
    this.panel.style.translate = "";
    const overhang = this.panel.getBoundingClientRect().right + 8 - document.documentElement.clientWidth;
    if (overhang > 0) this.panel.style.translate = `${-overhang}px`;
  }

  private toggle(): void {
    this.open = !this.open;
  }

  private close(event: Event): void {
    if (!this.open || (event instanceof KeyboardEvent && event.key !== "Escape")) return;
    this.open = false;
    this.button.focus();
  }

  override render() {
    return html`
      <button class="button ${this.primary ? "primary" : ""}" aria-expanded=${this.open} @click=${this.toggle} @keydown=${this.close}>
        <slot name="label"></slot>${icon("down")}
      </button>
      <div class="panel" ?hidden=${!this.open} @click=${this.close} @keydown=${this.close}><slot></slot></div>`;
  }

  static override styles = [
    base,
    css`
      :host { position: relative; display: inline-flex; min-width: 0; }
      .button { gap: 4px; padding-right: 6px; }
      .panel {
        position: absolute;
        top: calc(100% + 6px);
        left: 0;
        z-index: 5;
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        width: max-content;
        min-width: 180px;
        max-width: min(400px, 100vw - 16px);
        max-height: 70vh;
        padding: 6px;
        border-radius: 10px;
        background: var(--surface);
        box-shadow: var(--shadow);
        overflow-y: auto;
      }
      :host([end]) .panel { left: auto; right: 0; }
    `,
  ];
}
