import type { Scan } from "../engine/engine.ts";
import { drawStandalone } from "../engine/standalone.ts";
import { pictureFile } from "../shared/save.ts";
import type { ViewState } from "../shared/state.ts";
import type { LabelKey } from "../shared/words.ts";
import type { Shown } from "./context.ts";

async function picture({ scan, state, language, theme }: Shown, format: "svg" | "png"): Promise<File> {
  const drawing = await drawStandalone(scan, state, { theme }, language);
  return pictureFile(drawing, drawing.name, format);
}

/** Names a report after the first thing that was opened: Shop.app gives Shop-findings. */
function reportName({ input }: Scan): string {
  const name = input.sources?.[0]?.name ?? input.example?.split("/").at(-1) ?? "";
  return `${name.replace(/(?<=.)\.[a-z]+$/i, "")}-findings`;
}

async function markdown({ scan, state, language }: Shown): Promise<File> {
  const report = await scan.ask("report", { format: "markdown", notes: state.notes }, language);
  return new File([report], `${reportName(scan)}.md`, { type: "text/markdown" });
}

async function json({ scan, language }: Shown): Promise<File> {
  const report = await scan.ask("report", { format: "json" }, language);
  return new File([report], `${reportName(scan)}.json`, { type: "application/json" });
}

interface Export {
  label: LabelKey;
  makeFile(shown: Shown): Promise<File>;
}

const pictures: Export[] = [
  { label: "exportSVG", makeFile: (shown) => picture(shown, "svg") },
  { label: "exportPNG", makeFile: (shown) => picture(shown, "png") },
];

const reports: Export[] = [
  { label: "exportMarkdown", makeFile: markdown },
  { label: "exportJSON", makeFile: json },
];

/** The Export menu. It offers the diagram only while no other view has taken its place. */
export const exportsFor = (state: ViewState) => (state.view ? reports : [...pictures, ...reports]);
