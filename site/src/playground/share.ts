import { html, nothing } from "lit";
import type { Link } from "../protocol/generated.ts";
import { inputValue, verdictNotice } from "../shared/controls.ts";
import { dialog } from "../shared/dialog.ts";
import { icon } from "../shared/icons.ts";
import { loadPreference, savePreference } from "../shared/preferences.ts";
import type { Editor } from "./editor.ts";
import { linkFragment, revealedNames } from "./scenes.ts";

/** An open Share dialog. */
export interface Sharing extends Link {
  /** The link that was last copied. */
  copied?: string;
  /** The address of a hosted page, as typed. */
  base?: string;
}

const onWeb = (address: string) => /^https?:\/\/\S+$/.test(address);

export function shareDialog(editor: Editor, sharing: Sharing, closed: () => void) {
  const { packed, refusal, reveals } = sharing;
  const body = packed
    ? html`${link(editor, sharing, packed)}<p><b>${editor.word("shareReveals")}</b></p>${revealedNames(reveals)}`
    : verdictNotice(false, refusal);
  return dialog(editor.word("shareTitle"), editor.say("close"), closed, body);
}

function link(editor: Editor, sharing: Sharing, packed: string) {
  const hosted = onWeb(location.href);
  const base = hosted ? location.origin + location.pathname : (sharing.base ?? loadPreference("page") ?? "");
  const url = `${onWeb(base) ? base.replace(/#.*/, "") : ""}#${linkFragment(packed, editor.shown)}`;
  const setBase = (event: Event) => {
    sharing.base = inputValue(event).trim();
    savePreference("page", sharing.base);
    editor.requestUpdate();
  };
  const copy = async () => {
    // The link is selected so that it can be copied by hand if the clipboard is refused.
    editor.renderRoot.querySelector<HTMLInputElement>("#link")?.select();
    await navigator.clipboard?.writeText(url).then(
      () => Object.assign(sharing, { copied: url }),
      () => {},
    );
    editor.requestUpdate();
  };
  const copied = sharing.copied === url;
  const askBase = html`
    <p class="muted small">${editor.word("baseAbout")}</p>
    <input type="url" aria-label=${editor.word("base")} placeholder=${editor.word("base")} value=${base} @input=${setBase}>`;
  return html`
    <p>${editor.word("shareAbout")}</p>
    ${hosted ? nothing : askBase}
    <div class="row">
      <input id="link" class="mono" readonly aria-label=${editor.word("link")} .value=${url}>
      <button class="button primary" aria-live="polite" @click=${copy}>${copied ? icon("check") : nothing}${editor.word(copied ? "copied" : "copy")}</button>
    </div>`;
}
