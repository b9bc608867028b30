import { html, nothing } from "lit";
import { recall, remember } from "../app/preferences.ts";
import { inputValue } from "../shared/controls.ts";
import { dialog } from "../shared/dialog.ts";
import { icon } from "../shared/icons.ts";
import type { Playground } from "./playground.ts";
import { type Link, linkFragment, revealed } from "./scenes.ts";

/** An open Share dialog. */
export interface Sharing extends Link {
  /** The link that was last copied. */
  copied?: string;
  /** The address of a hosted page, as typed. */
  base?: string;
}

const onWeb = (address: string) => /^https?:\/\/\S+$/.test(address);

export function shareDialog(page: Playground, sharing: Sharing, closed: () => void) {
  const { packed, refusal, reveals } = sharing;
  const body = packed
    ? html`${link(page, sharing, packed)}<p><b>${page.word("shareReveals")}</b></p>${revealed(reveals)}`
    : html`<div class="notice warning">${icon("warning")}<p>${refusal}</p></div>`;
  return dialog(page.word("shareTitle"), page.say("close"), closed, body);
}

function link(page: Playground, sharing: Sharing, packed: string) {
  const hosted = onWeb(location.href);
  const base = hosted ? location.origin + location.pathname : (sharing.base ?? recall("page") ?? "");
  const url = `${onWeb(base) ? base.replace(/#.*/, "") : ""}#${linkFragment(packed, page.shown)}`;
  const setBase = (event: Event) => {
    sharing.base = inputValue(event).trim();
    remember("page", sharing.base);
    page.requestUpdate();
  };
  const copy = async () => {
    // Selected, it can still be copied by hand where the clipboard is refused.
    page.renderRoot.querySelector<HTMLInputElement>("#link")?.select();
    await navigator.clipboard?.writeText(url).then(
      () => Object.assign(sharing, { copied: url }),
      () => {},
    );
    page.requestUpdate();
  };
  const copied = sharing.copied === url;
  const askBase = html`
    <p class="muted small">${page.word("baseAbout")}</p>
    <input type="url" aria-label=${page.word("base")} placeholder=${page.word("base")} value=${base} @input=${setBase}>`;
  return html`
    <p>${page.word("shareAbout")}</p>
    ${hosted ? nothing : askBase}
    <div class="row">
      <input id="link" class="mono" readonly aria-label=${page.word("link")} .value=${url}>
      <button class="button primary" aria-live="polite" @click=${copy}>${copied ? icon("check") : nothing}${page.word(copied ? "copied" : "copy")}</button>
    </div>`;
}
