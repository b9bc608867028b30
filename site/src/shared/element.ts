import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { ViewState } from "./state.ts";
import { type LabelKey, type Language, say } from "./words.ts";

export type Theme = "light" | "dark" | "auto";

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** A pane's request for a new state. A `minor` change, such as a step or a keystroke, adds no history entry. */
export interface Change {
  state: ViewState;
  minor: boolean;
  /** What the pane asked for, which `state` cannot show where it held already. */
  patch?: ViewState;
}

declare global {
  interface HTMLElementEventMap {
    "catscan-change": CustomEvent<Change>;
    "catscan-error": CustomEvent<Error>;
    /** The user wants to add files to the open ones. */
    "catscan-add": CustomEvent<null>;
  }
}

/** An element whose labels are in the reader's language. */
export class LocalizedElement extends LitElement {
  @property() language: Language = "en";

  say(word: LabelKey, args?: Record<string, string>): string {
    return say(this.language, word, args);
  }

  protected emit<Detail>(type: string, detail?: Detail): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
