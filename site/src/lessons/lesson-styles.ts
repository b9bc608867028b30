import { css } from "lit";

export const lessonStyles = css`
  /* The stepper stays at the lower edge, so that Next is in one place whatever the length of a step. */
  :host { display: grid; grid-template: 1fr / minmax(0, 1fr); container-type: inline-size; scroll-padding-bottom: 64px; }
  article {
    --side: 20px;
    display: grid;
    grid-template: "title" "said" "figure" "choices" "basis" "actions" "more" 1fr "stepper" / minmax(0, 1fr);
    padding: 16px var(--side) 0;
    font-size: 15px;
  }
  /* In one column, the question comes before the figure, and the choices after it. */
  .top, .words { display: contents; }
  h2, .said, .figure, .choices, .basis, .more, ::slotted([slot="actions"]) { margin-bottom: 12px; }
  h2 { grid-area: title; }
  ::slotted([slot="actions"]) { grid-area: actions; }
  .said { grid-area: said; }
  .choices { grid-area: choices; }
  .basis { grid-area: basis; }
  code { font-size: 0.92em; white-space: nowrap; }
  h2 { font-size: 1.2em; }
  h2 .muted { margin-right: 0.4em; font-weight: 500; }
  h3 { margin-bottom: 0.3em; font-size: 1.2em; line-height: 1.3; }
  .tag { margin-right: 0.3em; padding: 0.15em 0.55em; border-radius: 1em; font-size: 0.72em; vertical-align: 0.1em; white-space: nowrap; }

  .figure { grid-area: figure; align-self: start; overflow: hidden; border: 1px solid var(--line); border-radius: 10px; }
  .figure > svg { display: block; width: 100%; max-width: 900px; height: auto; margin: auto; }
  .basis { font-size: 0.8em; }
  .choices { display: flex; flex-wrap: wrap; gap: 0.45em; }
  .choices .button { position: relative; justify-content: start; gap: 0.55em; min-width: 5em; padding: 0.3em 0.8em; }
  .choices .icon { width: 0.9em; height: 0.9em; }
  .choices .button[aria-disabled="true"] { opacity: 1; }
  .choices .answer, .choices .answer:hover { color: var(--good); background: var(--good-ground); border-color: currentColor; font-weight: 600; }
  .choices .yours, .choices .yours:hover { color: var(--error); background: var(--error-ground); border-color: currentColor; }
  .choices .earlier { border-color: var(--accent); }

  .stepper {
    grid-area: stepper;
    position: sticky;
    bottom: 0;
    display: flex;
    align-items: center;
    justify-content: space-between;
    margin-inline: calc(-1 * var(--side));
    padding: 8px var(--side);
    border-top: 1px solid var(--line);
    background: var(--surface);
    font-size: 14px;
  }
  .stepper .button { flex: none; width: 9.5em; height: 36px; line-height: 1.1; text-align: center; }
  .dots { display: flex; }
  .dots button { display: grid; place-items: center; width: 24px; height: 24px; }
  .dots button::before { content: ""; width: 9px; height: 9px; border: 1.5px solid var(--muted); border-radius: 50%; }
  .dots [aria-current]::before { border: 6px solid var(--ink); }

  .more { grid-area: more; display: grid; align-content: start; gap: 6px; font-size: 13px; }
  summary { color: var(--muted); line-height: 24px; }
  .more p { margin-top: 6px; white-space: pre-wrap; }
  .sources { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 400px), 1fr)); gap: 8px; margin-top: 8px; }
  .sources .card { padding: 10px 12px; }
  pre { margin-top: 6px; white-space: pre-wrap; overflow-wrap: anywhere; }

  @container (width >= 900px) {
    article { grid-template: "top top" "figure words" "more more" 1fr "stepper stepper" / minmax(0, 1fr) clamp(280px, 28cqw, 400px); column-gap: 24px; }
    .top { grid-area: top; display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; column-gap: 12px; }
    .words { grid-area: words; display: block; }
    .choices { flex-direction: column; }
    .finished .figure { grid-column: 1 / -1; }
  }
  @container (width < 480px) {
    article { --side: 10px; padding-top: 12px; }
    .stepper .button { width: min(7.5em, 50cqw - 96px); padding-inline: 2px; }
    .stepper .icon { display: none; }
  }
`;

/** A slide has the words under the figure at 4:3, and beside it at 16:9. Its type scales with it. */
export const slideStyles = css`
  :host([slide]) { container-type: size; grid-template-rows: minmax(0, 1fr); }
  :host([slide]) article {
    --side: 1.3em;
    grid-template: "top" minmax(30px, auto) "figure" minmax(0, 1fr) "words" 9.2em "stepper" 36px / minmax(0, 1fr);
    gap: 0.3em 1.2em;
    padding-block: 0.5em;
    font-size: min(2.05cqw, 2.75cqh);
  }
  :host([slide]) :is(h2, .said, .figure, .choices, .basis), :host([slide]) ::slotted([slot="actions"]) { margin-bottom: 0; }
  :host([slide]) .top { grid-area: top; display: flex; flex-wrap: nowrap; align-items: center; justify-content: space-between; }
  :host([slide]) ::slotted([slot="actions"]) { flex: none; margin-inline-start: auto; }
  :host([slide]) h2 { font-size: 1em; }
  :host([slide]) h3 { font-size: 1.25em; }
  :host([slide]) .figure { display: grid; grid-template: 100% / 100%; align-self: stretch; border: 0; }
  :host([slide]) .figure > svg { max-width: none; height: 100%; }
  :host([slide]) .finished .figure { grid-column: 1 / -1; }
  :host([slide]) .words { grid-area: words; display: flex; flex-direction: column; gap: 0.4em; line-height: 1.38; }
  :host([slide]) .basis { margin-top: auto; font-size: 0.7em; }
  :host([slide]) .choices { flex-direction: row; }
  :host([slide]) .stepper { position: static; padding-block: 0; border: 0; }
  @container (aspect-ratio > 3 / 2) {
    :host([slide]) article {
      --side: 1em;
      grid-template: "top top" minmax(30px, auto) "figure words" minmax(0, 1fr) "stepper stepper" 36px / minmax(0, 1fr) 16em;
      font-size: min(1.65cqw, 2.95cqh);
    }
    :host([slide]) .words { justify-content: center; gap: 0.7em; }
    :host([slide]) .basis { margin-top: 0; }
    :host([slide]) .choices { flex-direction: column; }
  }
  @container (aspect-ratio < 3 / 4) {
    :host([slide]) article {
      --side: 10px;
      grid-template-rows: minmax(30px, auto) minmax(0, 1fr) 17em 36px;
      font-size: min(3.6cqw, 1.8cqh);
    }
  }
`;
