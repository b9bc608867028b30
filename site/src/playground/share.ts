import { html } from "lit";
import type { Link } from "../protocol/generated.ts";
import { verdictNotice } from "../shared/controls.ts";
import { dialog } from "../shared/dialog.ts";
import "../shared/link-field.ts";
import type { Editor } from "./editor.ts";
import { linkFragment, revealedNames } from "./scenes.ts";

export function shareDialog(editor: Editor, { packed, refusal, reveals }: Link, closed: () => void) {
  const body = packed
    ? html`
        <p>${editor.word("shareAbout")}</p>
        <catscan-link .language=${editor.language} .fragment=${linkFragment(packed, editor.shown)}></catscan-link>
        <p><b>${editor.word("shareReveals")}</b></p>${revealedNames(reveals)}`
    : verdictNotice(false, refusal);
  return dialog(editor.word("shareTitle"), editor.say("close"), closed, body);
}
