import { css, html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import type { Line, Lookup } from "../engine/requests.ts";
import { iconButton } from "../shared/controls.ts";
import { Pane } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { base } from "../shared/styles.ts";
import { sheetStyles } from "./sheet.ts";

const outline = (lines: Line[]) =>
  html`<div>${lines.map(({ depth, text }) => html`<p class="depth${depth}">${text}</p>`)}</div>`;

/** The lists that a message searches, in order: for a method, a bare selector or a pasted crash line. */
@customElement("catscan-lookup")
export class LookupSheet extends Pane {
  private readonly looked = this.ask("lookup", () => ({ message: this.state.message }));

  override render() {
    const { lookups, remarks } = this.looked.value ?? {};
    return html`
      <div class="sheet" tabindex="0" role="group" aria-label=${this.say("lookup")}>
        <div class="row">
          ${iconButton("left", this.say("backToDiagram"), () => this.change({ view: undefined }))}
          <h2>${this.say("lookup")}</h2>
        </div>
        ${remarks ? html`<section class="card">${outline(remarks)}</section>` : nothing}
        ${lookups?.map((lookup) => this.renderLookup(lookup))}
      </div>`;
  }

  private renderLookup({ title, verdict, found, lines, target }: Lookup) {
    const watch = () => this.change({ view: undefined, array: undefined, ...target });
    return html`
      <section class="card">
        <h3 class="mono">${title}</h3>
        <div class="notice ${found ? "good" : "warning"}">${icon(found ? "check" : "warning")}<p>${verdict}</p></div>
        ${outline(lines)}
        ${target ? html`<button class="button" @click=${watch}>${icon("play")}${this.say("watch")}</button>` : nothing}
      </section>`;
  }

  static override styles = [
    base,
    sheetStyles,
    css`
      h3.mono { font-size: 14px; }
      .depth0 + .depth0 { margin-top: 4px; }
      .depth1 { font: 12.5px / 1.7 var(--mono); }
      .depth2 { margin-left: 6px; padding-left: 12px; border-left: 2px solid var(--line); color: var(--muted); }
    `,
  ];
}
