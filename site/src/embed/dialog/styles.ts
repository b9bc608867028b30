import { css } from "lit";

export const dialogStyles = css`
  :host { display: contents; }
  dialog { width: min(1240px, 100vw - 16px); height: min(940px, 100dvh - 32px); max-height: none; }
  dialog > .body { flex: 1; grid-template: minmax(0, 1fr) / 380px minmax(0, 1fr); gap: 18px; }
  .choices { display: flex; flex-direction: column; gap: 12px; margin: -4px; padding: 4px; overflow-y: auto; }
  .choices > * { flex: none; }
  .choices > .segments button { flex: 1 1 auto; }
  .field { display: grid; gap: 4px; justify-items: start; }
  .field > :first-child { font-weight: 600; }
  .field > input { width: 100%; }
  .stepper { flex-wrap: nowrap; }
  .stepper p { flex: 1; min-width: 0; }
  .check { display: inline-flex; align-items: center; gap: 5px; min-height: 24px; margin-right: 6px; }
  .check input { min-height: 0; }
  .choices > textarea {
    flex: 1 0 130px;
    max-height: 300px;
    padding: 8px 10px;
    border: 1px solid var(--edge);
    border-radius: 7px;
    color: inherit;
    background: var(--ground);
    font-size: 12px;
    word-break: break-all;
    resize: none;
  }
  .names { max-height: 14em; margin-top: 4px; overflow-y: auto; }
  .names :is(th, td) { padding-block: 2px; border: 0; font-size: 11.5px; }
  .names td { word-break: break-all; }
  .names th { width: 7.5em; }

  .preview { padding: 14px; border: 1px dashed var(--edge); border-radius: 10px; overflow-y: auto; }
  .preview catscan-view { margin: 0; }
  .preview img { display: block; max-width: 100%; margin: 0 auto 14px; outline: 1px solid var(--line); }
  @media (width < 860px) {
    dialog > .body { grid-template: max-content max-content / minmax(0, 1fr); padding-inline: 12px; }
    .preview { padding: 0; border: 0; }
  }
`;
