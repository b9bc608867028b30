import { css } from "lit";

/** The styles of plain elements and small controls, which every component includes. */
export const base = css`
  *, ::before, ::after { box-sizing: border-box; scrollbar-width: thin; }
  [hidden] { display: none !important; }
  h1, h2, h3, p, ol, ul, dl, dd, pre { margin: 0; padding: 0; font-size: inherit; }
  h1, h2, h3, b, th { font-weight: 600; }
  ol, ul { list-style: none; }
  p, li, dd, h2, h3 { overflow-wrap: anywhere; }
  code, pre, .mono { font-family: var(--mono); font-size: 12.5px; }
  :focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
  .muted { color: var(--muted); }
  .signed { white-space: nowrap; }
  .small { font-size: 12px; }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 8px; }
  .end { margin-inline-start: auto; }
  .card { background: var(--surface); border: 1px solid var(--line); border-radius: 10px; }
  .icon { width: 16px; height: 16px; flex: none; }
  .unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }

  button, select, input { font: inherit; color: inherit; margin: 0; }
  button { padding: 0; border: 0; background: none; text-align: start; cursor: pointer; }
  summary { cursor: pointer; }
  .button, select, input {
    min-height: 30px;
    max-width: 100%;
    padding: 3px 10px;
    border: 1px solid var(--edge);
    border-radius: 7px;
    background: var(--surface);
  }
  input::placeholder { color: var(--muted); opacity: 1; }
  .button { display: inline-flex; align-items: center; justify-content: center; gap: 6px; cursor: pointer; }
  a.button { color: inherit; }
  .button.square { width: 30px; padding: 0; flex: none; }
  .button.quiet { border-color: transparent; background: none; }
  .button:hover, select:hover { background: var(--hover); }
  .button.primary, .button[aria-pressed="true"], .button[aria-current="true"] {
    color: var(--surface);
    background: var(--ink);
    border-color: var(--ink);
  }
  .button[aria-disabled="true"] { opacity: 0.4; cursor: default; }
  .item { min-height: 32px; padding: 0 10px; border-radius: 6px; }
  .item:hover { background: var(--hover); }
  .link { color: var(--accent); text-decoration: underline; text-underline-offset: 2px; }

  .select { position: relative; display: inline-flex; align-items: center; min-width: 0; max-width: 100%; }
  .select select { appearance: none; padding-inline-end: 26px; text-overflow: ellipsis; cursor: pointer; }
  .select .icon { position: absolute; right: 6px; color: var(--muted); pointer-events: none; }

  .segments { display: inline-flex; flex-wrap: wrap; gap: 2px; padding: 2px; border-radius: 8px; background: var(--line); }
  .segments button { min-height: 26px; padding: 2px 10px; border-radius: 6px; text-align: center; }
  .segments button:hover { background: var(--hover); }
  .segments [aria-pressed="true"], .segments [aria-pressed="true"]:hover {
    background: var(--surface);
    font-weight: 600;
    box-shadow: 0 0 0 1px var(--edge);
  }

  .badge {
    flex: none;
    padding: 1px 8px;
    border-radius: 10px;
    font-size: 11.5px;
    font-weight: 600;
    color: var(--muted);
    background: var(--hover);
  }
  .badge, .notice { display: flex; align-items: center; gap: 4px; }
  .badge .icon { width: 11px; height: 11px; }
  .notice { align-items: start; gap: 8px; padding: 7px 10px; border-radius: 8px; background: var(--chosen); }
  .notice > .icon { margin-top: 2px; }
  .notice > :not(.icon, button) { flex: 1; min-width: 0; }
  .error { color: var(--error); background: var(--error-ground); }
  .warning { color: var(--warning); background: var(--warning-ground); }
  .whatif { color: var(--whatif); background: var(--whatif-ground); }
  .good { color: var(--good); background: var(--good-ground); }
  .notice .link { color: inherit; font-weight: 600; }

  dialog {
    width: min(720px, 100vw - 16px);
    max-width: none;
    max-height: min(720px, 100dvh - 32px);
    padding: 0;
    border: 0;
    border-radius: 12px;
    color: inherit;
    background: var(--surface);
    box-shadow: var(--shadow);
  }
  dialog[open] { display: flex; flex-direction: column; }
  dialog::backdrop { background: #0d111780; }
  dialog > .head { display: flex; align-items: center; gap: 8px; padding: 10px 12px 10px 18px; border-bottom: 1px solid var(--line); }
  dialog > .head h2 { flex: 1; font-size: 15px; }
  dialog > .body { display: grid; gap: 12px; padding: 14px 18px 18px; overflow: auto; outline-offset: -2px; }

  table { width: 100%; border-collapse: collapse; }
  th { color: var(--muted); font-size: 12px; font-weight: 500; text-align: start; }
  th, td { padding: 5px 12px 5px 0; vertical-align: baseline; }
  td { border-top: 1px solid var(--line); overflow-wrap: anywhere; }

  @media (forced-colors: active) {
    [aria-pressed="true"], [aria-selected="true"], [aria-current="true"] { outline: 2px solid Highlight; }
  }
`;
