import { drawStandalone } from "../engine/standalone.ts";
import { pictureFile } from "../shared/save.ts";
import type { LabelKey } from "../shared/words.ts";
import type { Shown } from "./context.ts";

async function picture({ scan, state, language, theme }: Shown, format: "svg" | "png"): Promise<File> {
  const drawing = await drawStandalone(scan, state, { theme }, language);
  return pictureFile(drawing, drawing.name, format);
}

async function markdown({ scan, state, language }: Shown): Promise<File> {
  const report = await scan.ask("report", { format: "markdown", notes: state.notes }, language);
  return new File([report], "catscan.md", { type: "text/markdown" });
}

async function json({ scan, language }: Shown): Promise<File> {
  const report = await scan.ask("report", { format: "json" }, language);
  return new File([report], "catscan.json", { type: "application/json" });
}

/** The Export menu. */
export const exportsMenu: { label: LabelKey; makeFile(shown: Shown): Promise<File> }[] = [
  { label: "exportSVG", makeFile: (shown) => picture(shown, "svg") },
  { label: "exportPNG", makeFile: (shown) => picture(shown, "png") },
  { label: "exportMarkdown", makeFile: markdown },
  { label: "exportJSON", makeFile: json },
];
