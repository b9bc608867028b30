import { html, nothing } from "lit";
import { icon } from "../shared/icons.ts";
import type { Language } from "../shared/words.ts";
import { beside } from "./published.ts";
import { say } from "./words.ts";

/** The hosted page's offer of itself as one file. From file:// the link would only open it. */
export function downloadLink(language: Language) {
  const url = beside("catscan.html");
  if (!url || url.protocol === "file:") return nothing;
  const label = say(language, "download");
  return html`<a class="button square quiet" href=${url.href} download aria-label=${label} title=${label}>${icon("download")}</a>`;
}
