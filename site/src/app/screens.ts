import { lessonsScreen } from "../lessons/screen.ts";
import { playgroundScreen } from "../playground/screen.ts";
import type { Word } from "../shared/words.ts";
import type { App } from "./app.ts";

/** A top-level screen: it has a button in the header, and takes the explorer's place while `state.screen` is its name. */
export interface Screen {
  name: string;
  label: Word;
  render(app: App): unknown;
  /** The scan and view to export, for a screen that has its own. */
  shown?(app: App): Pick<App, "scan" | "state">;
}

export const screens: Screen[] = [lessonsScreen, playgroundScreen];
