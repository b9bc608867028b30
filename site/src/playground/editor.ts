import type { LocalizedElement } from "../shared/element.ts";
import type { ViewState } from "../shared/state.ts";
import type { Draft, Edited } from "./draft.ts";
import type { DragController } from "./drag.ts";
import type { LabelKey } from "./words.ts";

/** What the cards, fields and dialogs need from the playground element that renders them. */
export interface Editor extends LocalizedElement {
  readonly draft: Draft;
  readonly drag: DragController;
  readonly unfolded: Map<string, number>;
  readonly shown: ViewState;
  word(word: LabelKey, args?: Record<string, string>): string;
  changeView(patch: ViewState): void;
  unfold(key: string): void;
  hasFocus(id: string): boolean;
  focusOn(...ids: string[]): Promise<void>;
  focusAfter(edit: Promise<Edited | undefined>, ...controls: string[]): Promise<void>;
}
