import { html } from "lit";
import en from "../../../core/text/en/course.json";
import zh from "../../../core/text/zh/course.json";
import type { Frame } from "../protocol/generated.ts";
import { translator } from "../shared/words.ts";

export type Position = Pick<Frame, "lesson" | "step">;

export const label = translator({ en, zh });

/** Renders the parts of a sentence that are between backquotes as code. */
export const prose = (sentence: string) =>
  sentence.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));

/** The next or the previous step, which may be in another lesson. */
export function adjacentStep({ lesson, step }: Position, by: 1 | -1, course: Frame["course"]): Position | undefined {
  const all = course.flatMap(({ steps }, i) =>
    Array.from({ length: steps }, (_, j) => ({ lesson: i + 1, step: j + 1 })),
  );
  return all[all.findIndex((each) => each.lesson === lesson && each.step === step) + by];
}
