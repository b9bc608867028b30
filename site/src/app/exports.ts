import { subjectOf } from "../engine/drawing.ts";
import type { Scan } from "../engine/engine.ts";
import { save, toPng } from "../shared/save.ts";
import type { ViewState } from "../shared/state.ts";
import type { Language, Word } from "../shared/words.ts";

/** What is on screen, with the theme resolved. */
export interface Shown {
  scan: Scan;
  state: ViewState;
  language: Language;
  theme: "light" | "dark";
}

async function still({ scan, state, language, theme }: Shown) {
  const args = { ...subjectOf(state), process: state.process, theme, standalone: true };
  const { drawing, name, empty } = await scan.ask("draw", args, language);
  if (!drawing) throw new Error(empty);
  return { ...drawing, name };
}

/** The Export menu. */
export const exportsMenu: { label: Word; run(shown: Shown): Promise<void> }[] = [
  {
    label: "exportSVG",
    async run(shown) {
      const { name, svg } = await still(shown);
      save(`${name}.svg`, svg, "image/svg+xml");
    },
  },
  {
    label: "exportPNG",
    async run(shown) {
      const drawing = await still(shown);
      save(`${drawing.name}.png`, await toPng(drawing), "image/png");
    },
  },
  {
    label: "exportMarkdown",
    async run({ scan, state, language }) {
      save(
        "catscan.md",
        await scan.ask("report", { format: "markdown", notes: state.notes }, language),
        "text/markdown",
      );
    },
  },
  {
    label: "exportJSON",
    async run({ scan, language }) {
      save("catscan.json", await scan.ask("report", { format: "json" }, language), "application/json");
    },
  },
];
