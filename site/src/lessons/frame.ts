import { html } from "lit";
import en from "../../../core/text/en/course.json";
import zh from "../../../core/text/zh/course.json";
import type { Theme } from "../shared/element.ts";
import { wording } from "../shared/words.ts";

export interface Position {
  lesson: number;
  step: number;
}

/** One step of a lesson: lesson.Frame in Go. */
export interface Frame extends Position {
  svg: string;
  width: number;
  height: number;
  description: string[];
  name: string;
  title: string;
  text: string;
  basis: string;
  choices?: string[];
  answer?: number;
  sources: { name: string; code: string }[];
  example?: { path: string; class: string };
  course: { title: string; steps: number }[];
}

declare module "../engine/requests.ts" {
  interface Requests {
    lesson: [{ lesson: number; step?: number; theme?: Theme; animate?: boolean; standalone?: boolean }, Frame];
  }
}

export const label = wording({ en, zh });

/** Sets what a sentence has between backquotes as code. */
export const prose = (sentence: string) =>
  sentence.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));

/** The step after or before one, which may be in the next lesson or the last. */
export function beside({ lesson, step }: Position, by: 1 | -1, course: Frame["course"]): Position | undefined {
  const all = course.flatMap(({ steps }, i) =>
    Array.from({ length: steps }, (_, j) => ({ lesson: i + 1, step: j + 1 })),
  );
  return all[all.findIndex((each) => each.lesson === lesson && each.step === step) + by];
}
