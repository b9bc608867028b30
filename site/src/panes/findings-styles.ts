import { css } from "lit";

export const findingStyles = css`
  .finding { position: relative; display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 10px 12px; }
  .finding:not(.chosen):hover { border-color: var(--muted); }
  .finding.chosen { gap: 8px; border-color: var(--ink); box-shadow: 0 0 0 0.5px var(--ink); }
  h3 button { display: block; width: 100%; min-height: 20px; line-height: 19px; }
  .finding h3 .badge { float: right; margin: 0 -2px 0 8px; padding-block: 0; }
  /* The whole of a closed card is its button. */
  .finding:not(.chosen) h3 button::after { content: ""; position: absolute; inset: 0; }

  ol { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 3px 10px; font-size: 12.5px; }
  ol li { display: contents; }
  .verdict { display: flex; align-items: center; align-self: start; gap: 3px; color: var(--muted); }
  .verdict .icon { width: 13px; height: 13px; stroke-width: 2.2; }
  .runs .verdict, .runs .name { color: var(--good); font-weight: 600; }
  .owner { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 8px; }
  .where, .details { font-size: 11.5px; }
  .signature, .details { flex-basis: 100%; }
  .details { font-family: var(--mono); font-size: 11px; }

  .effect { font-size: 13px; }
  .chosen .effect { font-weight: 600; }
  .sentence { font-size: 13px; overflow-wrap: anywhere; }
  ol + .sentence { padding-top: 8px; border-top: 1px solid var(--line); }
  .sentence code { display: block; margin-top: 4px; padding: 5px 8px; border-radius: 6px; background: var(--ground); font-size: 11.5px; overflow-wrap: anywhere; user-select: all; -webkit-user-select: all; }

  .group { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; padding: 4px; background: var(--ground); }
  .group > h3 button { display: flex; align-items: start; padding: 6px 6px 6px 4px; gap: 4px; font-size: 13px; }
  .group > h3 .icon:first-child { margin-top: 2px; }
  .group > h3 .badge .icon:first-child { margin: 0; }
  .group > h3 span:not(.badge) { flex: 1; }
  .preview { margin: -6px 8px 6px 24px; font-size: 11.5px; }
  .group .finding { padding-inline: 9px; border-radius: 7px; }
`;
