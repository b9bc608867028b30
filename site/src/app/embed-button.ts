import { html } from "lit";
import type { Embedder } from "../embed/dialog/dialog.ts";
import "../embed/dialog/dialog.ts";
import { distURL } from "../embed/dist-url.ts";
import { say } from "../embed/words.ts";
import { loadPreference, savePreference } from "../shared/preferences.ts";
import type { AppContext } from "./context.ts";
import { outgoing } from "./outgoing.ts";

/** Where this page is published, unless that is an address that only its author can reach. */
function ownBase(): string {
  const url = distURL(".");
  const isPublic = url?.protocol.startsWith("http") && !/^([\d.]+|\[.*\]|[^.]+)$|\.local(host)?$/.test(url.hostname);
  return url && isPublic ? url.href : "";
}

/** The header's Embed button, and its dialog. */
export function embedButton(app: AppContext) {
  const open = async ({ currentTarget }: Event) => {
    const shown = await outgoing(app);
    const { state } = app;
    const dialog = (currentTarget as Element).nextElementSibling as Embedder;
    if (!shown) return;
    dialog.base ||= loadPreference("base") || ownBase();
    dialog.open({
      scan: shown.scan,
      state: state.screen === "lessons" ? state : { ...shown.state, screen: state.screen },
    });
  };
  return html`
    <button class="button quiet" aria-haspopup="dialog" @click=${open}>${say(app.language, "embed")}</button>
    <catscan-embedder .language=${app.language} @base-change=${({ detail }: CustomEvent<string>) => savePreference("base", detail)}></catscan-embedder>`;
}
