import { html, nothing } from "lit";
import type { LaunchRow, LaunchSection } from "../protocol/generated.ts";
import { badge } from "../shared/controls.ts";
import { wrapNames } from "../shared/wrap.ts";
import type { Pane } from "./pane.ts";

/** A sheet's titled lists, one card each. They take their looks from `sheetStyles`. */
export const sectionCards = (pane: Pane, sections: LaunchSection[] | undefined, showMore: () => void) =>
  sections?.map(
    ({ title, text, rows, numbered, more }) => html`
      <section class="card">
        <h3>${wrapNames(title)}</h3>
        ${text ? html`<p class="muted">${wrapNames(text)}</p>` : nothing}
        <ol ?hidden=${!rows}>${rows?.map((row, i) => sectionRow(pane, row, numbered ? i + 1 : undefined))}</ol>
        ${more ? html`<button class="button" @click=${showMore}>${more}</button>` : nothing}
      </section>`,
  );

function sectionRow(pane: Pane, { title, detail, badge: mark, link, target }: LaunchRow, number?: number) {
  const follow = () => pane.change(target?.class ? { view: undefined, ...target } : { ...target });
  return html`
    <li>
      ${number ? html`<span class="number">${number}</span>` : nothing}
      <div class="row"><code>${wrapNames(title)}</code>${badge(mark)}<span class="muted small">${wrapNames(detail)}</span></div>
      ${link ? html`<button class="link small" @click=${follow}>${link}</button>` : nothing}
    </li>`;
}
