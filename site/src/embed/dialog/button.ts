import { html } from "lit";
import type { App } from "../../app/app.ts";
import { recall, remember } from "../../app/preferences.ts";
import { beside } from "../published.ts";
import { say } from "../words.ts";
import type { Embedder } from "./dialog.ts";
import "./dialog.ts";

/** Where this page is published, unless that is an address that only its author can reach. */
function ownBase(): string {
  const url = beside(".");
  const isPublic = url?.protocol.startsWith("http") && !/^([\d.]+|\[.*\]|[^.]+)$|\.local(host)?$/.test(url.hostname);
  return url && isPublic ? url.href : "";
}

/** The header's Embed button, and its dialog. */
export function embedButton(app: App) {
  const open = ({ currentTarget }: Event) => {
    const { shown, state } = app;
    const dialog = (currentTarget as Element).nextElementSibling as Embedder;
    if (!shown) return;
    dialog.base ||= recall("base") || ownBase();
    dialog.open({
      scan: shown.scan,
      state: state.screen === "lessons" ? state : { ...shown.state, screen: state.screen },
    });
  };
  return html`
    <button class="button quiet" aria-haspopup="dialog" @click=${open}>${say(app.language, "embed")}</button>
    <catscan-embedder .language=${app.language} @base-change=${({ detail }: CustomEvent<string>) => remember("base", detail)}></catscan-embedder>`;
}
