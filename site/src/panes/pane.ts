import { Task } from "@lit/task";
import { property } from "lit/decorators.js";
import type { Scan } from "../engine/engine.ts";
import type { Args, Reply, RequestName } from "../protocol/requests.ts";
import { type Change, LocalizedElement } from "../shared/element.ts";
import { applyPatch, type ViewState } from "../shared/state.ts";
import type { Language } from "../shared/words.ts";

/** A view of a scan. It never changes its own `state`: it asks its parent to, with a catscan-change event. */
export class Pane extends LocalizedElement {
  @property({ attribute: false }) scan?: Scan;
  @property({ attribute: false }) state: ViewState = {};

  change(patch: ViewState, minor = false): void {
    this.emit<Change>("catscan-change", { state: applyPatch(this.state, patch), minor, patch });
  }

  /**
   * Keeps a reply up to date with the scan and its code, the process, the language and `args`. The last reply
   * stays in `value` until the next arrives, so nothing flickers. While `args` gives undefined, nothing is asked.
   */
  protected ask<Name extends RequestName>(name: Name, args: () => Args<Name> | undefined) {
    const argsJSON = () => {
      const own = args();
      return own && JSON.stringify({ process: this.state.process, ...own });
    };
    type Inputs = [Scan | undefined, Language, string | undefined, boolean | undefined];
    const task: Task<Inputs, Reply<Name> | undefined> = new Task(this, {
      args: () => [this.scan, this.language, argsJSON(), this.scan?.provisional],
      task: async ([scan, language, json], { signal }) => {
        if (!json) return undefined;
        if (!scan) return task.value;
        if (scan.provisional) scan.awaitingMore.add(this);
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
