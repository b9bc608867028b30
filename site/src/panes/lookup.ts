import { css, html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import type { LookupResult, OutlineLine } from "../protocol/generated.ts";
import { verdictNotice } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import { base } from "../shared/styles.ts";
import { wrapNames } from "../shared/wrap.ts";
import { Pane } from "./pane.ts";
import { sheet, sheetStyles } from "./sheet.ts";

const outline = (lines: OutlineLine[]) =>
  html`<div>${lines.map(({ depth, text }) => html`<p class="depth${depth}">${wrapNames(text)}</p>`)}</div>`;

/** The lists that a message searches, in order: for a method, a bare selector or a pasted crash line. */
@customElement("catscan-lookup")
export class LookupSheet extends Pane {
  private readonly reply = this.ask("lookup", () => ({ message: this.state.message }));

  override render() {
    const { lookups, remarks } = this.reply.value ?? {};
    const cards = html`
      ${remarks ? html`<section class="card">${outline(remarks)}</section>` : nothing}
      ${lookups?.map((lookup) => this.renderLookup(lookup))}`;
    return sheet(this, this.say("lookup"), cards);
  }

  private renderLookup({ title, verdict, found, lines, target }: LookupResult) {
    const watch = () => this.change({ view: undefined, array: undefined, ...target });
    return html`
      <section class="card">
        <h3 class="mono">${wrapNames(title)}</h3>
        ${verdictNotice(found, verdict)}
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
