import { html, nothing } from "lit";
import type { Select, SelectOption } from "../protocol/generated.ts";
import { iconButton, select } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import { languageTag, say } from "../shared/words.ts";
import type { AppContext, Shown } from "./context.ts";
import { downloadLink } from "./download-link.ts";
import { embedButton } from "./embed-button.ts";
import { exportsFor } from "./exports.ts";
import { nameOf } from "./history.ts";
import "../shared/menu.ts";
import { save } from "../shared/save.ts";
import { outgoing } from "./outgoing.ts";
import { screens } from "./screens.ts";
import { example } from "./session.ts";

const logo = html`
  <svg viewBox="0 0 24 24" width="22" height="22" aria-hidden="true">
    <rect x="1" y="5" width="6.5" height="14" rx="2" fill="#12a06a" />
    <rect x="8.75" y="5" width="6.5" height="14" rx="2" fill="#9257d6" />
    <rect x="16.5" y="5" width="6.5" height="14" rx="2" fill="#3178e0" />
  </svg>`;

const item = (label: string, act: () => unknown) => html`<button class="item" @click=${act}>${label}</button>`;

export function header(app: AppContext) {
  const other = app.language === "en" ? "zh" : "en";
  const show = (screen?: string) => app.change({ screen });
  const saveExport = (makeFile: (shown: Shown) => Promise<File>) =>
    outgoing(app)
      .then((shown) => shown && makeFile(shown).then(save))
      .catch((error) => app.session.report(error));
  return html`
    <header>
      <h1><button @click=${() => show(undefined)}>${logo}catscan</button></h1>
      <div class="row subject">${app.state.screen ? nothing : subject(app)}</div>
      <div class="row tools">
        ${screens.map(({ name, label }) => {
          const current = app.state.screen === name;
          return html`<button class="button quiet" aria-pressed=${current} @click=${() => show(current ? undefined : name)}>${app.say(label)}</button>`;
        })}
        <div class="sharing">${embedButton(app)}${downloadLink(app.language)}</div>
        <button class="button quiet" lang=${languageTag(other)} @click=${() => app.chooseLanguage(other)}>${say(other, "language")}</button>
        ${iconButton("theme", app.say("theme"), () => app.toggleTheme(), "quiet")}
        <catscan-menu ?hidden=${!!app.screen && !app.screen.shown}>
          <span slot="label">${app.say("export")}</span>
          ${exportsFor(app.screen?.shown?.(app).state ?? app.state).map(({ label, makeFile }) => item(app.say(label), () => saveExport(makeFile)))}
        </catscan-menu>
      </div>
      <catscan-menu primary class="open">
        <span slot="label">${app.say("open")}</span>
        ${item(app.say("openFiles"), () => app.showPicker("open", "files"))}
        ${item(app.say("openFolder"), () => app.showPicker("open", "folder"))}
        ${item(app.say("openExample"), () => app.session.navigate({ files: example, state: {} }, "push"))}
        ${item(app.say("openCrowded"), () => app.session.navigate({ files: { example: "bin/Crowded" }, state: {} }, "push"))}
      </catscan-menu>
    </header>`;
}

/** What is being looked at: the files, the process, and its size. */
function subject(app: AppContext) {
  const summary = app.summary.value;
  if (!summary) return nothing;
  const launch = app.state.view === "launch";
  // The first choice is the default and is left unnamed, because naming it could leave processes out.
  const choose = (name: string, value: string, [first]: SelectOption[]) =>
    app.change({ [name]: value === first?.value ? undefined : value });
  const choice = (name: "process" | "platform" | "arch", { choices, chosen }: Select) =>
    choices.length > 1 ? select(app.say(name), choices, chosen, (value) => choose(name, value, choices)) : nothing;
  return html`
    ${files(app)}
    ${choice("process", summary.process)} ${choice("platform", summary.platform)} ${choice("arch", summary.arch)}
    <button class="button launch" title=${app.say("launch")} aria-pressed=${launch} @click=${() => app.change({ view: launch ? undefined : "launch" })}>
      ${icon("layers")}<span>${app.say("launch")}</span>
    </button>
    ${app.session.files.sources ? html`<span class="counts muted small">${summary.counts}</span>` : invitation(app)}`;
}

const invitation = (app: AppContext) => html`
  <button class="invitation" @click=${() => app.showPicker("open", "files")}>
    ${icon("lock")}<span><b>${app.say("invitation")}</b> ${app.say("private")}</span>
  </button>`;

function files(app: AppContext) {
  const { sources } = app.session.files;
  if (!sources) return html`<span class="badge">${app.say("example")}</span>`;
  const remove = (index: number) =>
    app.session.navigate({ files: { sources: sources.filter((_, i) => i !== index) }, state: {} }, "push");
  return html`
    <catscan-menu class="files">
      <span slot="label">${nameOf(app.session.files)}</span>
      ${sources.map(
        ({ name }, i) => html`
          <div class="source">
            ${icon("file")}<span>${name}</span>
            ${sources.length > 1 ? iconButton("close", app.say("remove", { name }), () => remove(i), "quiet") : nothing}
          </div>`,
      )}
      <hr>
      ${item(app.say("addFiles"), () => app.showPicker("add", "files"))}
      ${item(app.say("addFolder"), () => app.showPicker("add", "folder"))}
    </catscan-menu>`;
}
