import { css } from "lit";

export const appStyles = css`
  :host { display: flex; flex-direction: column; height: 100dvh; min-height: 520px; }
  /* On a phone that lies on its side, a lesson's Next must stay in view, and a slide must fit. */
  :host([data-screen="lessons"]) { min-height: 300px; }
  main { position: relative; flex: 1; min-height: 0; display: flex; flex-direction: column; }
  catscan-explorer { flex: 1; }
  .starting { position: absolute; inset: 40% 0 auto; text-align: center; }

  header { display: flex; align-items: center; gap: 8px; padding: 9px 14px; border-bottom: 1px solid var(--line); }
  h1 { margin-right: 8px; }
  h1 button { display: flex; align-items: center; gap: 7px; font-size: 16px; font-weight: 700; letter-spacing: -0.01em; }
  .subject { flex: 1; min-width: 0; gap: 4px 8px; }
  .subject select { max-width: 16em; }
  .counts { flex: 1 1 12em; line-height: 1.25; }
  .invitation {
    flex: 1 1 18em;
    display: flex;
    align-items: center;
    justify-content: center;
    gap: 7px;
    min-height: 30px;
    padding: 2px 10px;
    border: 1px dashed var(--accent);
    border-radius: 7px;
    background: var(--chosen);
    font-size: 13px;
    line-height: 1.3;
  }
  .invitation .icon { color: var(--accent); }
  .tools { gap: 2px; }
  .sharing { display: contents; }
  .tools catscan-menu { margin-left: 6px; }
  .open { flex: none; }
  .files [slot] { max-width: min(16em, 50vw); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .source { display: flex; align-items: center; gap: 8px; min-height: 32px; padding-left: 10px; }
  .source span { flex: 1; overflow-wrap: anywhere; }
  hr { width: 100%; margin: 5px 0; border: 0; border-top: 1px solid var(--line); }
  @media (width < 1120px) {
    header { flex-wrap: wrap; }
    .subject { order: 1; flex-basis: 100%; }
    .subject:not(:has(*)) { display: none; }
    .tools { flex: 1; justify-content: end; }
  }
  @media (width < 520px) {
    header { gap: 4px; padding-inline: 10px; }
    h1 { margin: 0 auto 0 0; }
    .tools { display: contents; }
    .tools catscan-menu { margin: 0; }
    /* The screens' buttons and the ways to share join the second row, however short their words are. */
    header::before { content: ""; order: 1; flex-basis: 100%; }
    .tools > [aria-pressed], .sharing > * { order: 1; }
    .subject { display: contents; }
    .subject > * { order: 2; }
    h1 svg, .counts, .launch span { display: none; }
    .launch { padding-inline: 7px; }
    .files [slot] { max-width: 22vw; }
    .tools .button.quiet { padding-inline: 5px; }
  }

  .banner { display: flex; align-items: start; gap: 8px; padding: 7px 14px; border-bottom: 1px solid var(--line); }
  .banner > .icon { margin-top: 2px; }
  .banner > :is(div, details) { flex: 1; min-width: 0; }
  .banner b { overflow-wrap: anywhere; }
  .banner ul { max-height: min(20vh, 7.5em); overflow-y: auto; color: var(--ink); }
  /* On a phone one reason takes several lines. */
  @media (width < 760px) { .banner ul { max-height: 30vh; } }
  .banner.note { color: var(--muted); }

  /* A quick read ends before its progress appears. */
  .reading {
    position: absolute;
    top: 14px;
    left: 50%;
    z-index: 4;
    display: flex;
    align-items: center;
    gap: 14px;
    width: min(460px, 100% - 20px);
    padding: 12px 14px;
    border-radius: 12px;
    background: var(--surface);
    box-shadow: var(--shadow);
    translate: -50%;
    contain: layout;
    will-change: opacity;
    animation: appear 0s 150ms backwards;
  }
  .reading > div { flex: 1; min-width: 0; }
  .reading p:first-child { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  progress { appearance: none; display: block; width: 100%; height: 5px; margin: 6px 0 2px; border: 0; border-radius: 3px; background: var(--line); overflow: hidden; }
  progress::-webkit-progress-bar { background: none; }
  progress::-webkit-progress-value { background: var(--accent); }
  @keyframes appear { from { opacity: 0; } }
`;
