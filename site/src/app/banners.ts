import { html, nothing } from "lit";
import type { Problems } from "../protocol/generated.ts";
import { iconButton } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import { wrapNames } from "../shared/wrap.ts";
import type { AppContext } from "./context.ts";

/** The banners above the panes: work in progress, then what went wrong and what was not read. */
export function banners(app: AppContext) {
  const { unread, refused, skipped } = (!app.state.screen && app.summary.value) || {};
  return html`
    ${progress(app)}
    <div role="alert">${failure(app)}${changed(app)}${unread ? problems(unread, "warning") : nothing}</div>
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

/** What went wrong last, or else that a reload lost the user's files. */
function failure(app: AppContext) {
  const { failure, lost } = app.session;
  const close = iconButton("close", app.say("close"), () => app.session.dismiss(), "quiet");
  if (failure) return message(failure(app.language), "error", close);
  if (!lost || app.state.screen) return nothing;
  return message({ title: app.say("lost", { name: lost }), lines: [app.say("lostAdvice")] }, "warning", close);
}

/** This stays for as long as a source that has changed on disk is open. */
function changed(app: AppContext) {
  const source = app.session.files.sources?.find(({ changed }) => changed);
  if (!source || app.state.screen) return nothing;
  return message({ title: app.say("changed", { name: source.name }), lines: [app.say("changedKept")] }, "error");
}

const message = ({ title, lines }: Problems, severity: "error" | "warning", close?: unknown) => html`
  <div class="banner ${severity}">${icon(severity)}<div><b>${title}</b>${list(lines)}</div>${close}</div>`;

/** These can be folded but not dismissed: they limit how far the results below can be trusted. */
const problems = ({ title, lines }: Problems, severity: "warning" | "note") => html`
  <div class="banner ${severity}">
    ${icon(severity)}
    <details ?open=${severity === "warning"}><summary><b>${title}</b></summary>${list(lines)}</details>
  </div>`;

const list = (lines: string[]) => html`<ul tabindex="0">${lines.map((line) => html`<li>${wrapNames(line)}</li>`)}</ul>`;
