import { css } from "lit";

export const stageStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    gap: 8px;
    padding: 12px 16px;
    container-type: inline-size;
    overflow-y: auto;
    scroll-padding: 160px;
  }
  :host > * { flex: none; }
  .name { flex: 1 1 150px; min-width: 0; display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 10px; }
  .name slot { display: inline-block; margin-inline-start: 6px; }
  .tool { padding-inline: 7px; gap: 4px; }
  @container (width < 780px) {
    .tool span { display: none; }
    .segments button { padding-inline: 7px; }
    .row { gap: 6px; }
  }
  h2 { font: 700 19px / 1.25 var(--mono); }
  .compare select { width: 8.5em; }
  .message input { flex: 1 1 5em; min-width: 0; }
  .message select { width: 8.5em; }
  .figure { flex: 0 1 auto; min-height: 260px; padding: 4px 8px 0; overflow: hidden scroll; scroll-padding: 36px; }
  /* Fades what runs on below the edge, as scroll bars are often hidden. */
  .figure::after { content: ""; position: sticky; bottom: 0; display: block; height: 14px; background: linear-gradient(transparent, var(--surface)); pointer-events: none; }
  .notice { margin-top: 4px; padding-block: 4px; }
  .notice > .icon { margin-top: 1px; }
  .notice.info, .notice.assumption { color: var(--muted); background: var(--ground); }
  .svg > svg { display: block; margin: auto; max-width: 100%; height: auto; }
  .enlarged > svg { width: 100%; }
  .jump { position: sticky; bottom: 40px; z-index: 1; height: 0; text-align: end; }
  .jump .button { border-radius: 15px; box-shadow: var(--shadow); }
  .empty { padding: 96px 24px; text-align: center; }
  details { padding: 4px 8px; }
  details p { margin-top: 6px; max-width: 80ch; }
  @container (width < 520px) {
    .figure { flex: none; padding: 4px; overflow: clip; }
    .figure::after { display: none; }
    .versions { flex: 1 1 100%; flex-wrap: nowrap; min-width: 0; }
    .versions > .select, .versions > .select select { flex: 1; min-width: 0; }
    .modes { order: 1; flex-basis: 100%; }
    .modes .segments { display: flex; }
    .modes button { flex: auto; }
    /* Once the reader steps, the caption stays in view, with only its current line of code. */
    .stepping { position: sticky; bottom: -12px; padding-block: 6px; background: var(--ground); }
    .stepping .code li:not([aria-current]) { display: none; }
    catscan-stepper { position: sticky; top: -12px; z-index: 1; padding: 6px 0; background: var(--ground); }
  }
`;
