import type { Scan, Source } from "../engine/engine.ts";
import type { Pane } from "../panes/pane.ts";
import type { Summary } from "../protocol/generated.ts";
import type { Theme } from "../shared/element.ts";
import type { ViewState } from "../shared/state.ts";
import type { LabelKey, Language } from "../shared/words.ts";
import type { Session } from "./session.ts";

/** Whether files replace the open ones or are added to them. */
export type Purpose = "open" | "add";

/** What the header, the banners and the screens need from the catscan-app element that renders them. */
export interface AppContext extends Pane {
  readonly session: Session;
  readonly summary: { value?: Summary };
  readonly theme: Theme;
  readonly dark: boolean;
  readonly screen: Screen | undefined;
  readonly shown: Shown | undefined;
  showPicker(purpose: Purpose, what: "files" | "folder"): void;
  openSources(purpose: Purpose, sources: Source[]): Promise<void>;
  chooseLanguage(language: Language): void;
  toggleTheme(): void;
}

/** A top-level screen: it has a button in the header, and takes the explorer's place while `state.screen` is its name. */
export interface Screen {
  name: string;
  label: LabelKey;
  render(app: AppContext): unknown;
  /** The scan and view to export, for a screen that has its own. */
  shown?(app: AppContext): Pick<Pane, "scan" | "state">;
  /** Applies what is typed before it leaves the page. False says that it was refused. */
  commit?(app: AppContext): Promise<boolean>;
}

/** What is on screen, with the theme resolved. */
export interface Shown {
  scan: Scan;
  state: ViewState;
  language: Language;
  theme: "light" | "dark";
}
