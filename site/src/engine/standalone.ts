import { type ViewState, viewOptionsOf } from "../shared/state.ts";
import { inEachLanguage, type Language, LocalizedError } from "../shared/words.ts";
import type { Scan } from "./engine.ts";

/** Draws the class in view as a picture that needs no page around it. It throws if there is nothing to draw. */
export async function drawStandalone(
  scan: Scan,
  state: ViewState,
  look: { theme: string; play?: boolean },
  language: Language,
) {
  const args = { ...viewOptionsOf(state), process: state.process, ...look, standalone: true };
  const { drawing, name = "" } = await scan.ask("draw", args, language);
  if (drawing) return { ...drawing, name };
  const replies = await inEachLanguage((language) => scan.ask("draw", args, language));
  throw new LocalizedError((language) => replies[language].empty ?? "");
}
