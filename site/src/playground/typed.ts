import type { Holder, Image, Item, Outcome } from "../protocol/generated.ts";

/** Text that was typed in a field and is not in the scene yet. */
export interface TypedText {
  value: string;
  problem?: Outcome["problem"];
}

/** A field that holds typed text. The JSON is the field "source", and has no item. */
export interface TypedField {
  item?: Item;
  field: string;
  typed: TypedText;
}

export const itemsOf = (outline: Image[]): Item[] =>
  outline.flatMap((image) => [image, ...[...image.classes, ...image.categories].flatMap((h) => [h, ...h.members])]);

/** What a field of a card shows while nothing is typed in it. */
export const valueInScene = (item: Item, field: string): string =>
  field === "new" ? "" : field === "name" || field === "member" ? item.name : (item as Holder).base;

/** All the text that is typed and not in the scene yet. */
export class TypedFields {
  /** By an item's key, or "" for the whole scene, and then by field. */
  byKey: Record<string, Record<string, TypedText>> = {};

  get(item: Item | undefined, field: string): TypedText | undefined {
    return this.byKey[item?.key ?? ""]?.[field];
  }

  set(item: Item | undefined, field: string, typed: TypedText | undefined): void {
    const key = item?.key ?? "";
    const { [field]: _, ...others } = this.byKey[key] ?? {};
    this.byKey[key] = typed ? { ...others, [field]: typed } : others;
  }

  /** Empties the field that holds this text, under whatever key that is by now. */
  remove({ field, typed }: TypedField): void {
    for (const fields of Object.values(this.byKey)) if (fields[field] === typed) delete fields[field];
  }

  /** The fields of an outline that hold text, the JSON first. */
  list(outline: Image[]): TypedField[] {
    return [undefined, ...itemsOf(outline)].flatMap((item) =>
      Object.entries(this.byKey[item?.key ?? ""] ?? {}).map(([field, typed]) => ({ item, field, typed })),
    );
  }

  rename(newKeys: Map<string, string>): void {
    const filled = Object.entries(this.byKey).filter(([, fields]) => Object.keys(fields).length > 0);
    this.byKey = Object.fromEntries(filled.map(([key, fields]) => [newKeys.get(key) ?? key, fields]));
  }
}
