import { css, html, nothing } from "lit";
import type { Panel } from "../protocol/generated.ts";
import { wrapNames } from "../shared/wrap.ts";

const code = ({ codeTitle, code }: Panel, titled: boolean) => html`
  <div class="code">
    <p class="muted small" ?hidden=${!titled}>${codeTitle}</p>
    <ol class="mono">
      ${code.map(({ text, current }) => html`<li aria-current=${current ? "step" : nothing}>${text}</li>`)}
    </ol>
  </div>`;

/** The sentence and the pseudo-code of the current step, for one runtime or two. */
export const captions = (panels: Panel[]) => html`
  <div class="captions">
    ${panels.map(
      (panel) => html`
        <div class="caption">
          <div aria-live="polite"><h3>${wrapNames(panel.title)}</h3><p>${wrapNames(panel.text)}</p></div>
          ${panel.code?.length ? code(panel, panels.length > 1) : nothing}
        </div>`,
    )}
  </div>`;

export const captionStyles = css`
  .captions { display: flex; flex-wrap: wrap; gap: 6px 20px; }
  .caption { flex: 1 1 280px; display: flex; flex-wrap: wrap; align-content: start; gap: 4px 16px; font-size: 13px; line-height: 18px; }
  .caption > * { flex: 1 1 220px; min-width: 0; }
  .caption .code { flex: 0.4 1 356px; }
  .code li {
    padding: 0 8px 0 calc(8px + 2ch);
    border-radius: 4px;
    color: var(--muted);
    font-size: 11.5px;
    line-height: 18px;
    text-indent: -2ch;
    white-space: pre-wrap;
  }
  .code [aria-current] { color: var(--ink); background: var(--warning-ground); box-shadow: inset 3px 0 var(--warning); }
  /* Two captions with all their code would leave a short window no room for the picture. */
  @media (height < 800px) {
    .caption:not(:only-child) .code :is(p, li:not([aria-current])) { display: none; }
  }
`;
