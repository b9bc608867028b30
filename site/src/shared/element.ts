import { Task } from "@lit/task";
import { LitElement } from "lit";
import { property } from "lit/decorators.js";
import type { Scan } from "../engine/engine.ts";
import type { Args, Reply, RequestName } from "../engine/requests.ts";
import { advance, type ViewState } from "./state.ts";
import { type Language, say, type Word } from "./words.ts";

export type Theme = "light" | "dark" | "auto";

/** A pane's wish for another state. A `minor` one, such as a step or a keystroke, earns no history entry. */
export interface Change {
  state: ViewState;
  minor: boolean;
}

declare global {
  interface HTMLElementEventMap {
    "catscan-change": CustomEvent<Change>;
    "catscan-error": CustomEvent<Error>;
    /** The user wants to add files to the open ones. */
    "catscan-add": CustomEvent<null>;
  }
}

/** An element with labels. */
export class Worded extends LitElement {
  @property() language: Language = "en";

  say(word: Word, args?: Record<string, string>): string {
    return say(this.language, word, args);
  }

  protected emit<Detail>(type: string, detail?: Detail): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

/** A view of a scan. It never changes its own `state`: it asks whoever holds it, with a catscan-change event. */
export class Pane extends Worded {
  @property({ attribute: false }) scan?: Scan;
  @property({ attribute: false }) state: ViewState = {};

  change(patch: ViewState, minor = false): void {
    this.emit<Change>("catscan-change", { state: advance(this.state, patch), minor });
  }

  /**
   * Keeps a reply up to date with the scan, process, language and `args`. The last reply stays in `value`
   * until the next arrives, so nothing flickers. While `args` gives undefined, nothing is asked.
   */
  protected ask<Name extends RequestName>(name: Name, args: () => Args<Name> | undefined) {
    const question = () => {
      const own = args();
      return own && JSON.stringify({ process: this.state.process, ...own });
    };
    const task: Task<[Scan | undefined, Language, string | undefined], Reply<Name> | undefined> = new Task(this, {
      args: () => [this.scan, this.language, question()],
      task: async ([scan, language, json], { signal }) => {
        if (!json) return undefined;
        if (!scan) return task.value;
        try {
          return await scan.ask(name, JSON.parse(json), language);
        } catch (error) {
          if (!signal.aborted) this.emit("catscan-error", error);
          return task.value;
        }
      },
    });
    return task;
  }
}
