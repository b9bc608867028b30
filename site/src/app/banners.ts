import { html, nothing } from "lit";
import type { Problems } from "../protocol/generated.ts";
import { iconButton } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import type { AppContext } from "./context.ts";

/** The banners above the panes: work in progress, then what went wrong and what was not read. */
export function banners(app: AppContext) {
  const { unread, refused, skipped } = (!app.state.screen && app.summary.value) || {};
  return html`
    ${progress(app)}
    <div role="alert">${failure(app)}${unread ? problems(unread, "warning") : nothing}</div>
    ${refused ? problems(refused, "warning") : nothing}
    ${skipped ? problems(skipped, "note") : nothing}`;
}

function progress(app: AppContext) {
  const { reading, rereading, scan } = app.session;
  if (!scan || !(reading || rereading)) return nothing;
  const { text = app.say(reading?.listing ? "listing" : "reading"), done = 0, total } = reading?.progress ?? {};
  return html`
    <div class="reading">
      <div><p>${text}</p><progress aria-label=${app.say("reading")} max=${total || 1} value=${done}></progress></div>
      <button class="button" ?hidden=${!reading} @click=${() => app.session.cancel()}>${app.say("cancel")}</button>
    </div>`;
}

function failure(app: AppContext) {
  const { failure } = app.session;
  if (!failure) return nothing;
  const { title, lines, addable } = failure;
  return html`
    <div class="banner error">
      ${icon("error")}
      <div><b>${title}</b>${list(lines)}</div>
      ${addable ? html`<button class="button" @click=${() => app.openSources("add", addable)}>${app.say("dropAdd")}</button>` : nothing}
      ${iconButton("close", app.say("close"), () => app.session.dismiss(), "quiet")}
    </div>`;
}

/** These can be folded but not dismissed: they limit how far the results below can be trusted. */
const problems = ({ title, lines }: Problems, severity: "warning" | "note") => html`
  <div class="banner ${severity}">
    ${icon(severity)}
    <details ?open=${severity === "warning"}><summary><b>${title}</b></summary>${list(lines)}</details>
  </div>`;

const list = (lines: string[]) => html`<ul tabindex="0">${lines.map((line) => html`<li>${line}</li>`)}</ul>`;
