import { html } from "lit";

const circle = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5";

/** Outlines on a 16-unit grid. Severities differ in shape, so that colour never stands alone. */
const outlines = {
  left: "M10 3.5 5.5 8l4.5 4.5",
  right: "M6 3.5 10.5 8 6 12.5",
  down: "M4.5 6.5 8 10l3.5-3.5",
  close: "M4 4l8 8M12 4l-8 8",
  check: "M3 8.5 6.5 12 13 4.5",
  plus: "M8 3v10M3 8h10",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.5 10.5l3 3",
  file: "M4 1.75h5l3.5 3.5v9H4zM9 2v3.5h3.5",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  layers: "M8 2 2 5.5 8 9l6-3.5zM2 9.5 8 13l6-3.5",
  swap: "M3 5h10l-2.5-2.5M13 11H3l2.5 2.5",
  bytes: "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  undo: "M5.5 3 2.5 6l3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H6",
  grip: "M5.75 4h.5M9.75 4h.5M5.75 8h.5M9.75 8h.5M5.75 12h.5M9.75 12h.5",
  theme: `${circle}M8 2v12M8 5l4.5-1M8 8l6-1M8 11l5.5-1`,
  error: "M5.5 1.75h5l3.75 3.75v5l-3.75 3.75h-5L1.75 10.5v-5zM6 6l4 4M10 6l-4 4",
  warning: "M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.01",
  note: `${circle}M8 7.5v3.5M8 5v.01`,
};

export type Icon = keyof typeof outlines;

export const icon = (name: Icon) => html`
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true" fill="none" stroke="currentColor" stroke-width="1.5"
    stroke-linecap="round" stroke-linejoin="round"><path d=${outlines[name]} /></svg>`;
