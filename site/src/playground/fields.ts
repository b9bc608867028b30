import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Item } from "../protocol/generated.ts";
import { inputValue } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import type { Editor } from "./editor.ts";

interface Field {
  item: Item;
  name: string;
  label: string;
  /** The value in the scene. A field without one adds a member to the item, and only when Enter is pressed. */
  value?: string;
  placeholder?: string;
}

const problemId = (item: Item | undefined, field: string) => `problem-${field}-${item?.at}`;

/** A text field. Enter or leaving it sends what was typed, and Escape drops it. */
export function field(editor: Editor, { item, name, label, value, placeholder = "" }: Field) {
  const { draft } = editor;
  const typed = draft.typedIn(item, name);
  const text = (typed?.value ?? value ?? "").replace(/\r?\n/g, " ");
  const close = () => {
    draft.type(item, name, undefined);
    if (name === "member" && editor.hasFocus(`member-${item.at}`)) editor.focusOn(`grip-${item.at}`);
  };
  const send = async (event: Event) => {
    if (draft.typedIn(item, name)?.value === (value ?? "")) return close();
    const edit = draft.submit(item, name);
    await (name === "member" && event.type === "keydown" ? editor.focusAfter(edit, "grip") : edit);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Enter") void send(event);
    if (event.key === "Escape") close();
  };
  // The field would lose the line breaks, which end comments, so several lines are sent as they are pasted.
  const onPaste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!pasted.trim().includes("\n")) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = event.target as HTMLInputElement;
    draft.type(item, name, value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0));
    void draft.submit(item, name);
  };
  // The second copy of the text gives the field its width.
  return html`
    <span class="field ${name}" data-text=${text || placeholder}>
      <input id="${name}-${item.at}" size="1" aria-label=${label} placeholder=${placeholder || nothing} .value=${live(text)}
        aria-invalid=${!!typed?.problem} aria-describedby=${typed?.problem ? problemId(item, name) : nothing}
        spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
        @input=${(event: Event) => draft.type(item, name, inputValue(event))} @keydown=${onKey}
        @blur=${value === undefined ? nothing : send} @paste=${value === undefined ? onPaste : nothing}>
    </span>`;
}

/** Shows why the text in any of these fields was refused. */
export function problems(editor: Editor, item: Item | undefined, ...fields: string[]) {
  return fields.map((name) => {
    const problem = editor.draft.typedIn(item, name)?.problem?.[editor.language];
    if (!problem) return nothing;
    return html`<div id=${problemId(item, name)} class="notice error small" role="alert">${icon("error")}<p>${problem}</p></div>`;
  });
}

/** A switch. Without `flip` it is disabled but stays focusable, and its hint says why. */
export function toggle(label: string, on: boolean, flip: (() => unknown) | undefined, hint?: string) {
  return html`
    <button class="toggle small" role="switch" aria-checked=${on} aria-disabled=${!flip} title=${hint ?? nothing} @click=${flip}>
      <i></i>${label}
    </button>`;
}

/** The whole scene as text. */
export function source(editor: Editor) {
  const { draft } = editor;
  const typed = draft.source;
  const apply = () => draft.submit(undefined, "source");
  const onKey = (event: KeyboardEvent) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && apply();
  return html`
    <div class="source">
      <textarea class="mono" aria-label=${editor.word("source")} aria-invalid=${!!typed?.problem} spellcheck="false" wrap="off"
        autocapitalize="off" autocorrect="off" .value=${live(typed?.value ?? draft.scene ?? "")}
        @input=${(event: Event) => draft.type(undefined, "source", inputValue(event))} @keydown=${onKey}></textarea>
      ${problems(editor, undefined, "source")}
      <div class="row">
        <button class="button primary" aria-disabled=${!typed} @click=${apply}>${editor.word("apply")}</button>
        <button class="button" aria-disabled=${!typed} @click=${() => draft.type(undefined, "source", undefined)}>${editor.word("discard")}</button>
      </div>
    </div>`;
}
