import { css } from "lit";

export const courseStyles = css`
  :host { flex: 1; min-height: 0; display: flex; }
  catscan-lesson { flex: 1; min-width: 0; min-height: 0; overflow-y: auto; }
  /* A scroll bar that came and went would change the width that the figure is laid out for. */
  catscan-lesson:not([slide]) { scrollbar-gutter: stable; }
  .actions { gap: 2px; font-size: 13.5px; }

  nav { flex: 0 0 264px; padding: 14px 10px; overflow-y: auto; background: var(--ground); border-right: 1px solid var(--line); }
  nav button { position: relative; display: flex; align-items: baseline; gap: 10px; width: 100%; padding: 9px 10px; border-radius: 8px; font-size: 14px; }
  nav button:hover { background: var(--hover); }
  nav button[aria-current="true"] { background: var(--chosen); box-shadow: inset 3px 0 var(--accent); }
  nav .icon { align-self: center; }
  li .icon { color: var(--good); }
  .number { flex: 0 0 1.3em; color: var(--muted); font-weight: 600; text-align: end; }
  .title { flex: 1; }
  nav .toggle { display: none; }

  section { display: grid; place-content: center; gap: 0.8em; padding: 2.5em 1em; text-align: center; }
  section h2 { font-size: 1.6em; }
  section .row { justify-content: center; }

  @media (width < 900px) {
    :host { flex-direction: column; }
    nav { flex: none; min-height: 44px; max-height: 75%; padding: 2px 0; border-right: 0; border-bottom: 1px solid var(--line); }
    nav .toggle { display: flex; }
    .toggle[aria-expanded="true"] .icon { rotate: 180deg; }
    .toggle[aria-expanded="false"] + ol { display: none; }
  }
`;
