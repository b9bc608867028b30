import { css } from "lit";

export const playgroundStyles = css`
  :host { flex: 1; min-height: 0; display: grid; grid-template: auto minmax(0, 1fr) / auto minmax(0, 1fr); }
  .room { display: none; }
  catscan-explorer { grid-area: 2 / 2; min-width: 0; }
  .editor {
    grid-area: 2 / 1;
    display: flex;
    flex-direction: column;
    width: clamp(340px, 26vw, 480px);
    border-right: 1px solid var(--line);
  }
  .tools { gap: 4px; padding: 8px 12px; border-bottom: 1px solid var(--line); }
  .foot { padding: 6px 12px; border-top: 1px solid var(--line); }
  .redo .icon { scale: -1 1; }
  .trouble { margin: 10px 12px 0; }
  @media (width < 800px) {
    .room { display: block; grid-area: 1 / 1 / 2 / 3; padding: 8px 10px 0; }
    .room .segments { display: flex; }
    .room button { flex: 1; }
    .editor, catscan-explorer { grid-area: 2 / 1 / 3 / 3; width: auto; min-width: 0; border: 0; }
    :is(.editor, catscan-explorer):not(.front) { display: none; }
  }

  .cards, .source { flex: 1; min-height: 0; display: flex; flex-direction: column; gap: 10px; padding: 12px; }
  .cards { overflow: hidden auto; scroll-padding: 80px; }
  .image, .holder { flex: none; display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
  .image { padding: 6px 8px 8px; background: var(--ground); }
  .image > :is(p, .toggle) { margin-inline: 4px; }
  .image > p { margin-bottom: -3px; }
  .holder { gap: 6px; padding: 4px 6px 8px 8px; border: 1px solid var(--line); border-radius: 8px; background: var(--surface); }
  .holder.drawn { border-color: var(--edge); box-shadow: inset 3px 0 var(--accent); }
  .holder > :not(.head) { margin-inline: 4px 2px; }
  .holder > .row { gap: 0 14px; }
  .lifted { opacity: 0.4; }
  .target { outline: 2px solid var(--accent); }

  .cards .head { display: flex; align-items: center; }
  .head > .icon { margin: 0 4px; color: var(--muted); }
  .cards :is(.head, .member) .button.square { width: 24px; min-height: 24px; color: var(--muted); }
  .grip { cursor: grab; touch-action: none; }
  .earlier .icon { rotate: 180deg; }
  .names { flex: 1; min-width: 0; display: flex; flex-wrap: wrap; align-items: center; color: var(--muted); }
  .names .badge { max-width: 100%; margin-left: 4px; background: var(--line); overflow-wrap: anywhere; }
  .bracketed { display: flex; align-items: center; min-width: 0; }

  .field { position: relative; display: block; min-width: 28px; max-width: 100%; color: var(--ink); font: 12.5px / 26px var(--mono); }
  .field::before { content: attr(data-text) " "; display: block; padding-inline: 1px; overflow: hidden; visibility: hidden; white-space: pre; }
  .field input { position: absolute; inset: 0; width: 100%; min-height: 0; padding: 0 3px; border-radius: 5px; outline-offset: -1px; }
  .names .field.name { font-weight: 700; }
  .names input { border-color: transparent; background: none; text-decoration: underline dotted var(--edge); text-underline-offset: 4px; }
  .names input:is(:hover, :focus) { border-color: var(--edge); background: var(--surface); text-decoration: none; }
  .field input[aria-invalid="true"], textarea[aria-invalid="true"] { border-color: var(--error); outline-color: var(--error); }
  .adding { display: flex; align-items: center; gap: 8px; }
  .adding .field { flex: 1; }
  .adding input { padding-inline: 7px; border-style: dashed; text-overflow: ellipsis; }
  .adding input::placeholder { font-size: 11.5px; }
  .adding .button.square { width: 26px; min-height: 26px; }

  .members { display: flex; flex-wrap: wrap; gap: 4px; }
  span.member:not(.field) { display: flex; align-items: center; max-width: 100%; border-radius: 6px; background: var(--hover); }
  .member > .mono { min-width: 24px; padding-left: 7px; line-height: 24px; overflow-wrap: anywhere; cursor: pointer; touch-action: pan-y pinch-zoom; }
  .member .icon { width: 12px; height: 12px; }
  .link { min-height: 24px; padding-inline: 4px; }
  .add { align-self: start; min-height: 28px; padding: 2px 10px 2px 7px; font-size: 12.5px; }

  .toggle { flex: none; justify-self: start; display: flex; align-items: center; gap: 6px; min-height: 24px; }
  .toggle i { flex: none; width: 26px; height: 16px; padding: 2px; border: 1px solid var(--muted); border-radius: 8px; }
  .toggle i::before { content: ""; display: block; box-sizing: border-box; width: 10px; border: 5px solid var(--muted); border-radius: 50%; }
  .toggle[aria-checked="true"] i { border-color: var(--accent); background: var(--accent); }
  .toggle[aria-checked="true"] i::before { border-color: var(--surface); translate: 10px; }
  .toggle[aria-disabled="true"] { cursor: help; }
  .toggle[aria-disabled="true"] i { opacity: 0.5; }
  @media (prefers-reduced-motion: no-preference) {
    .toggle i::before { transition: translate 120ms; }
  }

  textarea { flex: 1; padding: 8px; border: 1px solid var(--edge); border-radius: 8px; color: inherit; background: var(--ground); resize: none; }
  .revealed th { width: 7.5em; border-top: 1px solid var(--line); }
`;
