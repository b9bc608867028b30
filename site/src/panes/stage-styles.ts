import { css } from "lit";

export const stageStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    gap: 6px;
    padding: 6px 12px 8px;
    container-type: inline-size;
    overflow-y: auto;
    scroll-padding: 160px;
  }
  :host > * { flex: none; }
  .controls { display: flex; align-items: center; gap: 6px; font-size: 13px; }
  .controls > * { flex: none; }
  .controls .name { flex: 1 1 0; min-width: 0; }
  .name > * { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .name p { font-size: 11.5px; line-height: 16px; }
  h2 { margin-bottom: -2px; padding-bottom: 2px; font: 700 17px / 18px var(--mono); }
  h2.long { font-size: 12px; }
  .tool { padding-inline: 7px; gap: 4px; }
  .segments button { padding-inline: 8px; }
  .choices { display: grid; gap: 6px; padding: 4px 4px 8px; }
  .choices select { width: 100%; }
  .narration { display: grid; grid-template-columns: minmax(0, 1fr); gap: 5px; padding: 7px 12px; }
  .captions { min-height: 72px; }
  @container (width < 640px) {
    .tool span { display: none; }
  }
  .message input { flex: 1 1 5em; min-width: 0; }
  .message select { width: 8.5em; }
  .figure { flex: 1 1 auto; min-height: 260px; padding: 0 2px; overflow: hidden scroll; scroll-padding: 8px; }
  /* Fades what runs on below the edge, as scroll bars are often hidden. */
  .figure::after { content: ""; position: sticky; bottom: 0; display: block; height: 8px; background: linear-gradient(transparent, var(--surface)); pointer-events: none; }
  .notice { margin: 4px 6px 0; padding-block: 4px; }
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
    .controls { flex-wrap: wrap; }
    .controls .name { flex-basis: calc(100% - 90px); order: -2; }
    .controls catscan-menu { order: -1; }
    .controls .segments { flex: auto; }
    .segments button { flex: auto; padding-inline: 4px; }
    /* The stepper stays in view. Once the reader steps, so does the caption, without the code that is not current. */
    .stepping, .narration:not(.stepping) catscan-stepper { position: sticky; bottom: -8px; z-index: 1; }
    .narration:not(.stepping) { display: contents; }
    .narration:not(.stepping) > * { flex: none; padding: 6px 0; background: var(--ground); }
    .captions { min-height: 0; }
    .stepping .caption:not(:only-child) p,
    .stepping .code li:not([aria-current]) { display: none; }
  }
`;
