import { html, nothing } from "lit";
import { distURL } from "../embed/dist-url.ts";
import { say } from "../embed/words.ts";
import { icon } from "../shared/icons.ts";
import type { Language } from "../shared/words.ts";

/** The link that downloads the page as one file. On file:// there is none, because it would only open the file. */
export function downloadLink(language: Language) {
  const url = distURL("catscan.html");
  if (!url || url.protocol === "file:") return nothing;
  const label = say(language, "download");
  return html`<a class="button square quiet" href=${url.href} download aria-label=${label} title=${label}>${icon("download")}</a>`;
}
