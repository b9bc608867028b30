import { html, nothing } from "lit";
import { iconButton } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import { field, problems, toggle } from "./fields.ts";
import type { Playground } from "./playground.ts";
import type { Holder, Image, Item, Member } from "./scenes.ts";

/** A real class can have thousands of methods and categories. So many of each show until more are asked for. */
const firstMembers = 12;
const firstHolders = 40;

/** The scene as cards: images, their classes and categories, and the members of those. */
export function cards(page: Playground) {
  const { outline } = page.draft;
  return html`
    <div class="cards" @dragend=${() => page.moving.onEnd()}>
      ${outline.length > 1 ? html`<p class="muted small">${page.word("loadOrder")}</p>` : nothing}
      ${outline.map((image) => imageCard(page, image))}
      ${outline[0] ? adder(page, outline[0], "image", page.word("addImage")) : nothing}
    </div>`;
}

function imageCard(page: Playground, image: Image) {
  const { draft, moving } = page;
  const { name, role, merged, classes, categories } = image;
  const fixed = role === "executable";
  const target = (event: DragEvent) => moving.onTarget(event, image, "image");
  const merge = () => draft.edit({ op: "switch", field: "merged", on: !merged }, image);
  return html`
    <div class="image card ${moving.look(image)}" role="group" aria-label=${name} @dragover=${target} @drop=${target}>
      <div class="head">
        ${fixed ? icon("layers") : grip(page, image, "image", name)}
        <div class="names">
          ${field(page, { item: image, name: "name", label: page.word("imageName"), value: name })}
          <span class="badge">${image.member ?? page.word(role)}</span>
        </div>
        ${fixed ? nothing : [steppers(page, image, name), remover(page, image, name)]}
      </div>
      ${problems(page, image, "name")}
      ${role !== "object" && (merged || categories.length > 0) ? toggle(page.word("merged"), merged, merge, page.word("mergedHint")) : nothing}
      ${folded(page, `${image.key} classes`, classes, firstHolders, (holder) => classCard(page, holder))}
      ${categories.length > 0 ? html`<p class="muted small">${page.word("categories")}</p>` : nothing}
      ${folded(page, `${image.key} categories`, categories, firstHolders, (holder) => categoryCard(page, holder))}
      <div class="row">
        ${adder(page, image, "category", page.word("addCategory"))} ${adder(page, image, "class", page.word("addClass"))}
      </div>
    </div>`;
}

function classCard(page: Playground, holder: Holder) {
  const { name, base, realized, forced } = holder;
  const realize = () => page.draft.edit({ op: "switch", field: "realized", on: !realized }, holder);
  const head = html`
    <div class="names">
      ${field(page, { item: holder, name: "name", label: page.word("className"), value: name })}:
      ${field(page, { item: holder, name: "super", label: page.word("superclass"), value: base, placeholder: "Nil" })}
    </div>`;
  const hint = page.word(forced ? "forcedHint" : "realizedHint");
  return holderCard(
    page,
    holder,
    name,
    head,
    toggle(page.word("realized"), realized, forced ? undefined : realize, hint),
  );
}

function categoryCard(page: Playground, holder: Holder) {
  const { name, base } = holder;
  const title = `${base}(${name})`;
  const head = html`
    <div class="names">
      ${field(page, { item: holder, name: "class", label: page.word("categoryClass"), value: base })}
      <span class="bracketed">(${field(page, { item: holder, name: "name", label: page.word("categoryName"), value: name })})</span>
    </div>
    ${steppers(page, holder, title)}`;
  return holderCard(page, holder, title, head);
}

function holderCard(page: Playground, holder: Holder, name: string, head: unknown, switches?: unknown) {
  const { draft, moving } = page;
  const target = (event: DragEvent) => moving.onTarget(event, holder, "holder");
  const load = toggle("+load", holder.load, () =>
    draft.edit({ op: "switch", field: "load", on: !holder.load }, holder),
  );
  const add = draft.typedIn(holder, "new")?.value ? () => draft.submit(holder, "new", "add") : undefined;
  const drawn = holder.class === page.shown.class;
  return html`
    <div class="holder ${moving.look(holder)} ${drawn ? "drawn" : ""}" role="group" aria-label=${name}
      @dragover=${target} @drop=${target} @click=${() => drawn || page.look({ class: holder.class, view: undefined })}>
      <div class="head">${grip(page, holder, "holder", name)} ${head} ${remover(page, holder, name)}</div>
      ${problems(page, holder, "class", "name", "super")}
      ${switches ? html`<div class="row">${switches} ${load}</div>` : nothing}
      <div class="members" ?hidden=${holder.members.length === 0}>
        ${folded(page, holder.key, holder.members, firstMembers, (member) => chip(page, member))}
      </div>
      ${holder.members.map((member) => problems(page, member, "member"))}
      <div class="adding">
        ${field(page, { item: holder, name: "new", label: page.word("addTo", { name }), placeholder: page.word("memberHint") })}
        ${add ? iconButton("plus", page.word("add", { name }), add) : nothing}
        ${switches ? nothing : load}
      </div>
      ${problems(page, holder, "new")}
    </div>`;
}

function chip(page: Playground, member: Member) {
  const { draft, moving } = page;
  const { name, owner } = member;
  const label = page.word("edit", { name });
  if (draft.typedIn(member, "member")) return field(page, { item: member, name: "member", label, value: name });
  const target = (event: DragEvent) => moving.onTarget(event, member, "member");
  const edit = () => {
    draft.type(member, "member", name);
    page.focusOn(`member-${member.at}`);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== " ") return moving.onKey(event, member);
    event.preventDefault();
    edit();
  };
  return html`
    <span class="member ${moving.look(member)}" @dragover=${target} @drop=${target}>
      <span id="grip-${member.at}" class="mono" role="button" tabindex="0" draggable="true"
        title="${label} · ${page.word("moveHint")}" @click=${edit} @keydown=${onKey}
        @dragstart=${(event: DragEvent) => moving.onStart(event, member, "member")}
      >${name}${owner ? html` <span class="muted">(${owner})</span>` : nothing}</span>
      ${remover(page, member, name)}
    </span>`;
}

/** The first items, the last and the one just edited, with a button for the others. */
function folded<T extends Member | Holder>(
  page: Playground,
  key: string,
  items: T[],
  first: number,
  render: (item: T) => unknown,
) {
  const shown = first * 10 ** (page.unfolded.get(key) ?? 0);
  if (items.length < shown + 4) return items.map(render);
  const touched = (item: Member | Holder): boolean =>
    item.at === page.draft.touched || ("members" in item && item.members.some(touched));
  const kept = items.slice(shown).filter((item) => item === items.at(-1) || touched(item));
  const count = String(items.length - shown - kept.length);
  const more = html`<button class="link small" @click=${() => page.unfold(key)}>${page.word("more", { count })}</button>`;
  return [...items.slice(0, shown).map(render), more, ...kept.map(render)];
}

// Older Firefox starts no drag from a <button>.
const grip = (page: Playground, item: Item, level: "image" | "holder", name: string) => html`
  <span id="grip-${item.at}" class="button square quiet grip" role="button" tabindex="0" draggable="true"
    aria-label=${page.word("move", { name })} title=${page.word("moveHint")} @keydown=${(event: KeyboardEvent) => page.moving.onKey(event, item)}
    @dragstart=${(event: DragEvent) => page.moving.onStart(event, item, level)}>${icon("grip")}</span>`;

const steppers = (page: Playground, item: Item, name: string) =>
  (["earlier", "later"] as const).map(
    (step) => html`
      <button id="${step}-${item.at}" class="button square quiet ${step}" aria-label=${page.word(step, { name })}
        title=${page.word(step, { name })} @click=${() => page.moving.step(item, step, step)}>${icon("down")}</button>`,
  );

function remover(page: Playground, item: Item, name: string) {
  const remove = () => page.follow(page.draft.edit({ op: "remove" }, item), "grip", "add-category");
  return iconButton("close", page.word("remove", { name }), remove, "quiet");
}

function adder(page: Playground, image: Image, what: string, label: string) {
  const add = () => page.follow(page.draft.edit({ op: "add", field: what, value: page.shown.class }, image), "name");
  return html`<button id="add-${what}-${image.at}" class="button add small" @click=${add}>${icon("plus")}${label}</button>`;
}
