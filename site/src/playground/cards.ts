import { html, nothing } from "lit";
import type { Holder, Image, Item, Member } from "../protocol/generated.ts";
import { iconButton } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import type { Editor } from "./editor.ts";
import { field, problems, toggle } from "./fields.ts";
import type { LabelKey } from "./words.ts";

/** A real class can have thousands of methods and categories. Only this many are shown until the user asks for more. */
const firstMembers = 12;
const firstHolders = 40;

/** An edit moves the cards, so the second click of a double-click would land on another card's button. */
const singleClicks = {
  capture: true,
  handleEvent: (event: MouseEvent) => event.detail > 1 && event.stopPropagation(),
};

/** The scene as cards: images, their classes and categories, and the members of those. */
export function cards(editor: Editor) {
  const { outline } = editor.draft;
  return html`
    <div class="cards" @click=${singleClicks} @dragend=${() => editor.drag.onEnd()}>
      ${outline.length > 1 ? html`<p class="muted small">${editor.word("loadOrder")}</p>` : nothing}
      ${outline.map((image) => imageCard(editor, image))}
      ${outline[0] ? addButton(editor, outline[0], "image", editor.word("addImage")) : nothing}
    </div>`;
}

function imageCard(editor: Editor, image: Image) {
  const { draft, drag } = editor;
  const { name, role, merged, classes, categories } = image;
  const fixed = role === "executable";
  const target = (event: DragEvent) => drag.onTarget(event, image, "image");
  const merge = () => draft.edit({ op: "switch", field: "merged", on: !merged }, image);
  return html`
    <div class="image card ${drag.classOf(image)}" role="group" aria-label=${name} data-at=${image.at} @dragover=${target} @drop=${target}>
      <div class="head">
        ${fixed ? icon("layers") : grip(editor, image, "image", name)}
        <div class="names">
          ${field(editor, { item: image, name: "name", label: editor.word("imageName"), value: name })}
          <span class="badge">${image.member ?? editor.word(role as LabelKey)}</span>
        </div>
        ${fixed ? nothing : [moveButtons(editor, image, name), removeButton(editor, image, name)]}
      </div>
      ${problems(editor, image, "name")}
      ${role !== "object" && (merged || categories.length > 0) ? toggle(editor.word("merged"), merged, merge, editor.word("mergedHint")) : nothing}
      ${folded(editor, `${image.key} classes`, classes, firstHolders, (holder) => classCard(editor, holder))}
      ${categories.length > 0 ? html`<p class="muted small">${editor.word("categories")}</p>` : nothing}
      ${folded(editor, `${image.key} categories`, categories, firstHolders, (holder) => categoryCard(editor, holder))}
      <div class="row">
        ${addButton(editor, image, "category", editor.word("addCategory"))} ${addButton(editor, image, "class", editor.word("addClass"))}
      </div>
    </div>`;
}

function classCard(editor: Editor, holder: Holder) {
  const { name, base, realized, forced } = holder;
  const realize = () => editor.draft.edit({ op: "switch", field: "realized", on: !realized }, holder);
  const head = html`
    <div class="names">
      ${field(editor, { item: holder, name: "name", label: editor.word("className"), value: name })}:
      ${field(editor, { item: holder, name: "super", label: editor.word("superclass"), value: base, placeholder: "Nil" })}
    </div>`;
  const hint = editor.word(forced ? "forcedHint" : "realizedHint");
  return holderCard(
    editor,
    holder,
    name,
    head,
    toggle(editor.word("realized"), realized, forced ? undefined : realize, hint),
  );
}

function categoryCard(editor: Editor, holder: Holder) {
  const { name, base, detail } = holder;
  const title = `${base}(${name})${detail ? ` · ${detail}` : ""}`;
  const head = html`
    <div class="names">
      ${field(editor, { item: holder, name: "class", label: editor.word("categoryClass"), value: base })}
      <span class="bracketed">(${field(editor, { item: holder, name: "name", label: editor.word("categoryName"), value: name })})</span>
      ${detail ? html`<span class="badge">${detail}</span>` : nothing}
    </div>
    ${moveButtons(editor, holder, title)}`;
  return holderCard(editor, holder, title, head);
}

function holderCard(editor: Editor, holder: Holder, name: string, head: unknown, switches?: unknown) {
  const { draft, drag } = editor;
  const target = (event: DragEvent) => drag.onTarget(event, holder, "holder");
  const load = toggle("+load", holder.load, () =>
    draft.edit({ op: "switch", field: "load", on: !holder.load }, holder),
  );
  const add = draft.typedIn(holder, "new")?.value ? () => draft.submit(holder, "new") : undefined;
  const drawn = holder.class === editor.shown.class;
  return html`
    <div class="holder ${drag.classOf(holder)} ${drawn ? "drawn" : ""}" role="group" aria-label=${name} data-at=${holder.at}
      @dragover=${target} @drop=${target} @click=${() => drawn || editor.changeView({ class: holder.class, view: undefined })}>
      <div class="head">${grip(editor, holder, "holder", name)} ${head} ${removeButton(editor, holder, name)}</div>
      ${problems(editor, holder, "class", "name", "super")}
      ${switches ? html`<div class="row">${switches} ${load}</div>` : nothing}
      <div class="members" ?hidden=${holder.members.length === 0}>
        ${folded(editor, holder.key, holder.members, firstMembers, (member) => chip(editor, member))}
      </div>
      ${holder.members.map((member) => problems(editor, member, "member"))}
      <div class="adding">
        ${field(editor, { item: holder, name: "new", label: editor.word("addTo", { name }), placeholder: editor.word("memberHint") })}
        ${add ? iconButton("plus", editor.word("add", { name }), add) : nothing}
        ${switches ? nothing : load}
      </div>
      ${problems(editor, holder, "new")}
    </div>`;
}

function chip(editor: Editor, member: Member) {
  const { draft, drag } = editor;
  const { name, owner } = member;
  const label = editor.word("edit", { name });
  if (draft.typedIn(member, "member")) return field(editor, { item: member, name: "member", label, value: name });
  const target = (event: DragEvent) => drag.onTarget(event, member, "member");
  const edit = () => {
    draft.type(member, "member", name);
    editor.focusOn(`member-${member.at}`);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return drag.onKey(event, member);
    event.preventDefault();
    edit();
  };
  return html`
    <span class="member ${drag.classOf(member)}" data-at=${member.at} @dragover=${target} @drop=${target}>
      <span id="grip-${member.at}" class="mono" role="button" tabindex="0" draggable="true"
        title="${label} · ${editor.word("moveHint")}" @click=${edit} @keydown=${onKey}
        @dragstart=${(event: DragEvent) => drag.onStart(event, member, "member")}
        @pointerdown=${(event: PointerEvent) => drag.onTouch(event, member, "member")}
      >${name}${owner ? html` <span class="muted">(${owner})</span>` : nothing}</span>
      ${removeButton(editor, member, name)}
    </span>`;
}

/** The first items, the last and the one just edited, with a button for the others. */
function folded<T extends Member | Holder>(
  editor: Editor,
  key: string,
  items: T[],
  first: number,
  render: (item: T) => unknown,
) {
  const shown = first * 10 ** (editor.unfolded.get(key) ?? 0);
  if (items.length < shown + 4) return items.map(render);
  const touched = (item: Member | Holder): boolean =>
    item.at === editor.draft.touched || ("members" in item && item.members.some(touched));
  const kept = items.slice(shown).filter((item) => item === items.at(-1) || touched(item));
  const count = String(items.length - shown - kept.length);
  const more = html`<button class="link small" @click=${() => editor.unfold(key)}>${editor.word("more", { count })}</button>`;
  return [...items.slice(0, shown).map(render), more, ...kept.map(render)];
}

// Older Firefox starts no drag from a <button>.
const grip = (editor: Editor, item: Item, level: "image" | "holder", name: string) => html`
  <span id="grip-${item.at}" class="button square quiet grip" role="button" tabindex="0" draggable="true"
    aria-label=${editor.word("move", { name })} title=${editor.word("moveHint")} @keydown=${(event: KeyboardEvent) => editor.drag.onKey(event, item)}
    @pointerdown=${(event: PointerEvent) => editor.drag.onTouch(event, item, level)}
    @dragstart=${(event: DragEvent) => editor.drag.onStart(event, item, level)}>${icon("grip")}</span>`;

const moveButtons = (editor: Editor, item: Item, name: string) =>
  (["earlier", "later"] as const).map(
    (step) => html`
      <button id="${step}-${item.at}" class="button square quiet ${step}" aria-label=${editor.word(step, { name })}
        title=${editor.word(step, { name })} @click=${() => editor.drag.step(item, step, step)}>${icon("down")}</button>`,
  );

function removeButton(editor: Editor, item: Item, name: string) {
  const remove = () => editor.focusAfter(editor.draft.edit({ op: "remove" }, item), "grip", "add-category");
  return iconButton("close", editor.word("remove", { name }), remove, "quiet");
}

function addButton(editor: Editor, image: Image, what: string, label: string) {
  const add = () =>
    editor.focusAfter(editor.draft.edit({ op: "add", field: what, value: editor.shown.class }, image), "name");
  return html`<button id="add-${what}-${image.at}" class="button add small" @click=${add}>${icon("plus")}${label}</button>`;
}
