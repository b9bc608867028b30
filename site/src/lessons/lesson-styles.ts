import { css } from "lit";

export const lessonStyles = css`
  :host { display: block; container-type: inline-size; }
  article {
    display: grid;
    grid-template: "top" "figure" "stepper" "words" "more" / minmax(0, 1fr);
    gap: 12px;
    padding: 16px 20px;
    font-size: 15px;
  }
  code { font-size: 0.92em; white-space: nowrap; }
  .top { grid-area: top; display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 6px 12px; }
  h2 { font-size: 1.2em; }
  h2 .muted { margin-right: 0.4em; font-weight: 500; }
  h3 { margin-bottom: 0.3em; font-size: 1.2em; line-height: 1.3; }
  .tag { margin-right: 0.3em; padding: 0.15em 0.55em; border-radius: 1em; font-size: 0.72em; vertical-align: 0.1em; white-space: nowrap; }

  /* On a phone the figure scrolls sideways, as its type would be too small to read. */
  .figure { grid-area: figure; overflow-x: auto; border: 1px solid var(--line); border-radius: 10px; }
  .figure > svg { display: block; width: 100%; min-width: 540px; max-width: 900px; height: auto; margin: auto; }
  .words { grid-area: words; display: flex; flex-direction: column; gap: 0.6em; }
  .basis { font-size: 0.8em; }
  .choices { display: flex; flex-wrap: wrap; gap: 0.45em; }
  .choices .button { position: relative; justify-content: start; gap: 0.55em; min-width: 5em; padding: 0.3em 0.8em; }
  .choices .icon { width: 0.9em; height: 0.9em; }
  .choices .button[aria-disabled="true"] { opacity: 1; }
  .choices .answer, .choices .answer:hover { color: var(--good); background: var(--good-ground); border-color: currentColor; font-weight: 600; }
  .choices .yours, .choices .yours:hover { color: var(--error); background: var(--error-ground); border-color: currentColor; }

  .stepper { grid-area: stepper; display: flex; align-items: center; justify-content: space-between; font-size: 14px; }
  .stepper .button { min-width: 7.5em; white-space: nowrap; }
  .dots { display: flex; }
  .dots button { display: grid; place-items: center; width: 24px; height: 24px; }
  .dots button::before { content: ""; width: 9px; height: 9px; border: 1.5px solid var(--muted); border-radius: 50%; }
  .dots [aria-current]::before { border: 6px solid var(--ink); }

  .more { grid-area: more; display: grid; gap: 6px; font-size: 13px; }
  summary { color: var(--muted); line-height: 24px; }
  .more p { margin-top: 6px; white-space: pre-wrap; }
  .sources { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 400px), 1fr)); gap: 8px; margin-top: 8px; }
  .sources .card { padding: 10px 12px; }
  pre { margin-top: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }

  @container (width >= 900px) {
    article { grid-template: "top top" "figure words" "stepper words" "more more" / minmax(0, 1fr) clamp(280px, 28cqw, 400px); column-gap: 24px; }
    .choices { flex-direction: column; }
  }
  @container (width < 480px) {
    article { padding: 12px 10px; }
    .stepper .button { min-width: 0; padding-inline: 6px; }
    .stepper .icon { display: none; }
  }
`;

/** A slide has the words under the figure at 4:3, and beside it at 16:9. Its type scales with it. */
export const slideStyles = css`
  :host([slide]) {
    container-type: size;
  }
  :host([slide]) article {
    height: 100%;
    grid-template: "top" auto "figure" minmax(0, 1fr) "words" 9.2em "stepper" auto / minmax(0, 1fr);
    gap: 0.3em 1.2em;
    padding: 0.5em 1.3em;
    font-size: min(2.05cqw, 2.75cqh);
  }
  :host([slide]) h2 { font-size: 1em; }
  :host([slide]) h3 { font-size: 1.25em; }
  :host([slide]) .figure { overflow: hidden; border: 0; outline: 0; }
  :host([slide]) .figure > svg { min-width: 0; max-width: none; height: 100%; }
  :host([slide]) .words { gap: 0.4em; line-height: 1.38; }
  :host([slide]) .basis { margin-top: auto; font-size: 0.7em; }
  :host([slide]) .choices { flex-direction: row; }
  @container (aspect-ratio > 3 / 2) {
    :host([slide]) article {
      grid-template: "top top" auto "figure words" minmax(0, 1fr) "stepper stepper" auto / minmax(0, 1fr) 16em;
      padding-inline: 1em;
      font-size: min(1.65cqw, 2.95cqh);
    }
    :host([slide]) .words { justify-content: center; gap: 0.7em; }
    :host([slide]) .basis { margin-top: 0; }
    :host([slide]) .choices { flex-direction: column; }
  }
`;
