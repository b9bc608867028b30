import { css } from "lit";

const light = css`
  color-scheme: light;
  --surface: #ffffff;
  --ground: #f5f6f8;
  --hover: #eef1f5;
  --chosen: #e7eefb;
  --line: #dde1e7;
  --edge: #c5ccd6;
  --ink: #171b21;
  --muted: #56606e;
  --accent: #1a5fc8;
  --good: #0a6b45;
  --good-ground: #dcf4e7;
  --error: #ab211b;
  --error-ground: #fde6e4;
  --warning: #7a4b00;
  --warning-ground: #fff0c9;
  --whatif: #6b35b0;
  --whatif-ground: #f2eafd;
  --shadow: 0 12px 32px #171b2126, 0 1px 3px #171b211a;
`;

const dark = css`
  color-scheme: dark;
  --surface: #0d1117;
  --ground: #151a22;
  --hover: #1d242e;
  --chosen: #1a2a44;
  --line: #29313c;
  --edge: #3d4754;
  --ink: #e7ecf2;
  --muted: #9da8b6;
  --accent: #7cb4ff;
  --good: #5fd7a0;
  --good-ground: #102f23;
  --error: #ff9c94;
  --error-ground: #3b1715;
  --warning: #f2c660;
  --warning-ground: #352a0d;
  --whatif: #cba9ff;
  --whatif-ground: #271c3d;
  --shadow: 0 12px 32px #000a, 0 0 0 1px #3d4754;
`;

/** Colours and type for an outermost element, by its `theme` attribute. The panes inside inherit them. */
export const theme = css`
  :host {
    all: initial;
    ${light}
    --mono: ui-monospace, "SF Mono", "JetBrains Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
    display: block;
    color: var(--ink);
    background: var(--surface);
    font: 13.5px / 1.45 -apple-system, BlinkMacSystemFont, Inter, "Segoe UI", "Helvetica Neue", Arial, "PingFang SC",
      "Noto Sans CJK SC", "Microsoft YaHei", sans-serif;
    font-variant-ligatures: none;
    -webkit-text-size-adjust: 100%;
  }
  :host([theme="dark"]) { ${dark} }
  @media (prefers-color-scheme: dark) {
    :host(:not([theme="light"])) { ${dark} }
  }
`;
