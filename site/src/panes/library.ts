import { css, html } from "lit";
import { customElement, state } from "lit/decorators.js";
import { base } from "../shared/styles.ts";
import { wrapNames } from "../shared/wrap.ts";
import { Pane } from "./pane.ts";
import { sectionCards } from "./sections.ts";
import { sheet, sheetStyles } from "./sheet.ts";

/** What one library does to classes that are not its own. */
@customElement("catscan-library")
export class LibrarySheet extends Pane {
  @state() private count = 50;
  private readonly reply = this.ask("library", () => ({ library: this.state.library, count: this.count }));

  override render() {
    const { summary, caveats, sections } = this.reply.value ?? {};
    const showMore = () => {
      this.count += 500;
    };
    const cards = html`
      <p class="summary">${wrapNames(summary)}</p>
      ${caveats?.map((caveat) => html`<p class="muted">${wrapNames(caveat)}</p>`)}
      ${sectionCards(this, sections, showMore)}`;
    return sheet(this, this.state.library ?? "", cards);
  }

  static override styles = [
    base,
    sheetStyles,
    css`
      h2, .summary, li { overflow-wrap: anywhere; }
      h2 { flex: 1; min-width: 0; }
      li .muted { flex-basis: 100%; }
    `,
  ];
}
