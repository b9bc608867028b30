import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { inputValue } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import type { Playground } from "./playground.ts";
import type { Item } from "./scenes.ts";

interface Field {
  item: Item;
  name: string;
  label: string;
  /** What the scene has. A field without it adds to the item, and only on Enter. */
  value?: string;
  placeholder?: string;
}

const problemId = (item: Item | undefined, field: string) => `problem-${field}-${item?.at}`;

/** A text field. Enter or leaving it sends what was typed, and Escape drops it. */
export function field(page: Playground, { item, name, label, value, placeholder = "" }: Field) {
  const { draft } = page;
  const typed = draft.typedIn(item, name);
  const text = typed?.value ?? value ?? "";
  const close = () => {
    draft.type(item, name, undefined);
    if (name === "member" && page.focused(`member-${item.at}`)) page.focusOn(`grip-${item.at}`);
  };
  const send = async (event: Event) => {
    if (draft.typedIn(item, name)?.value === (value ?? "")) return close();
    const edit = draft.submit(item, name, value === undefined ? "add" : "set");
    await (name === "member" && event.type === "keydown" ? page.follow(edit, "grip") : edit);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Enter") void send(event);
    if (event.key === "Escape") close();
  };
  // The second copy of the text gives the field its width.
  return html`
    <span class="field ${name}" data-text=${text || placeholder}>
      <input id="${name}-${item.at}" size="1" aria-label=${label} placeholder=${placeholder || nothing} .value=${live(text)}
        aria-invalid=${!!typed?.problem} aria-describedby=${typed?.problem ? problemId(item, name) : nothing}
        spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"
        @input=${(event: Event) => draft.type(item, name, inputValue(event))} @keydown=${onKey}
        @blur=${value === undefined ? nothing : send}>
    </span>`;
}

/** Why some fields' text was refused. */
export function problems(page: Playground, item: Item | undefined, ...fields: string[]) {
  return fields.map((name) => {
    const problem = page.draft.typedIn(item, name)?.problem?.[page.language];
    if (!problem) return nothing;
    return html`<div id=${problemId(item, name)} class="notice error small" role="alert">${icon("error")}<p>${problem}</p></div>`;
  });
}

/** A switch. One that cannot act stays focusable, and its hint says why. */
export function toggle(label: string, on: boolean, flip: (() => unknown) | undefined, hint?: string) {
  return html`
    <button class="toggle small" role="switch" aria-checked=${on} aria-disabled=${!flip} title=${hint ?? nothing} @click=${flip}>
      <i></i>${label}
    </button>`;
}

/** The whole scene as text. */
export function source(page: Playground) {
  const { draft } = page;
  const typed = draft.typedIn(undefined, "source");
  const apply = () => draft.submit(undefined, "source", "open");
  const onKey = (event: KeyboardEvent) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && apply();
  return html`
    <div class="source">
      <textarea class="mono" aria-label=${page.word("source")} aria-invalid=${!!typed?.problem} spellcheck="false" wrap="off"
        autocapitalize="off" autocorrect="off" .value=${live(typed?.value ?? draft.scene ?? "")}
        @input=${(event: Event) => draft.type(undefined, "source", inputValue(event))} @keydown=${onKey}></textarea>
      ${problems(page, undefined, "source")}
      <div class="row">
        <button class="button primary" aria-disabled=${!typed} @click=${apply}>${page.word("apply")}</button>
        <button class="button" aria-disabled=${!typed} @click=${() => draft.type(undefined, "source", undefined)}>${page.word("discard")}</button>
      </div>
    </div>`;
}
