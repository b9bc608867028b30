import { css, html } from "lit";
import { iconButton } from "../shared/controls.ts";
import type { Pane } from "./pane.ts";

/** The frame of a middle pane that is text: a way back, a title and any `controls`, over a column of cards. */
export const sheet = (pane: Pane, title: string, cards: unknown, controls?: unknown) => html`
  <div class="sheet" tabindex="0" role="group" aria-label=${title}>
    <div class="row">
      ${iconButton("left", pane.say("backToDiagram"), () => pane.change({ view: undefined }))}
      <h2>${title}</h2>
      ${controls}
    </div>
    ${cards}
  </div>`;

export const sheetStyles = css`
  :host { display: block; }
  .sheet { display: grid; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 10px; height: 100%; padding: 14px 18px 24px; overflow-y: auto; outline-offset: -2px; }
  @container (width < 760px) { .sheet { padding-inline: 0; } }
  h2 { font-size: 17px; }
  section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 12px 14px; }
  section > .button { justify-self: start; }
  li { display: flex; align-items: baseline; gap: 10px; padding: 5px 0; border-top: 1px solid var(--line); }
  li > .row { flex: 1; min-width: 0; align-items: baseline; gap: 0 10px; }
  li .badge { align-self: center; }
  li .link { min-height: 24px; }
  .number { min-width: 2ch; color: var(--muted); font-variant-numeric: tabular-nums; text-align: end; }
`;
