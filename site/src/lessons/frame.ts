import { html } from "lit";
import en from "../../../core/text/en/course.json";
import zh from "../../../core/text/zh/course.json";
import type { Frame } from "../protocol/generated.ts";
import { toFragment, type ViewState } from "../shared/state.ts";
import { type Language, translator } from "../shared/words.ts";

/** A step. With `finished` it is the page that follows the last step of the course. */
export type Position = Pick<Frame, "lesson" | "step"> & { finished?: boolean };

/** The letters of a question's choices, which are also their keys on a slide. */
export const letters = [..."ABCD"];

export const label = translator({ en, zh });

/** Renders the parts of a sentence that are between backquotes as code. */
export const prose = (sentence: string) =>
  sentence.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part));

/** The next or the previous step, which may be in another lesson, or the end of the course. */
export function adjacentStep(from: Position, by: 1 | -1, course: Frame["course"]): Position | undefined {
  const all: Position[] = course.flatMap(({ steps }, i) =>
    Array.from({ length: steps }, (_, j) => ({ lesson: i + 1, step: j + 1 })),
  );
  const last = all.at(-1);
  if (last) all.push({ ...last, finished: true });
  const at = from.finished ? all.length - 1 : all.findIndex((each) => sameStep(each, from));
  return all[at + by];
}

export const sameStep = (a: Position, b: Position) => a.lesson === b.lesson && a.step === b.step;

/** What follows the "#" of a link to a step. */
export const stepLink = ({ lesson = 1, step = 1 }: ViewState, language: Language) =>
  `${toFragment({ screen: "lessons", lesson, step })}&language=${language}`;
