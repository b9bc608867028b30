import type { Frame } from "../protocol/generated.ts";
import { loadPreference, savePreference } from "../shared/preferences.ts";
import type { Position } from "./frame.ts";

/** A lesson or a step is named by its numbers, as in "4" and "4.2". */
interface Saved {
  place?: Position;
  /** The lessons whose last step has been reached. */
  done: Record<string, true>;
  /** The reader's choice for each question, and the right one once it has been revealed. Both start at 1. */
  guesses: Record<string, number>;
  answers: Record<string, number>;
}

const blank = (): Saved => ({ done: {}, guesses: {}, answers: {} });

/** Names the question that a step asks or answers. */
const questionOf = ({ lesson, step, answer }: Frame) => `${lesson}.${answer ? step - 1 : step}`;

/** Where a reader is in the course, and what they have predicted. It lasts as long as the object. */
export class Progress {
  protected saved = blank();

  protected update(change: (saved: Saved) => void): void {
    change(this.saved);
  }

  get place(): Position | undefined {
    return this.saved.place;
  }

  isDone(lesson: number): boolean {
    return !!this.saved.done[lesson];
  }

  guessAt(frame: Frame): number | undefined {
    return frame.choices && this.saved.guesses[questionOf(frame)];
  }

  /** Counts the predictions that were made and revealed, and the right ones among them. */
  get score(): { made: number; right: number } {
    const { guesses, answers } = this.saved;
    const made = Object.keys(guesses).filter((question) => answers[question]);
    return { made: made.length, right: made.filter((question) => guesses[question] === answers[question]).length };
  }

  visit(frame: Frame): void {
    const { lesson, step, answer, course } = frame;
    this.update((saved) => {
      saved.place = { lesson, step };
      if (answer) saved.answers[questionOf(frame)] = answer;
      if (step === course[lesson - 1]?.steps) saved.done[lesson] = true;
    });
  }

  guess(frame: Frame, choice: number): void {
    this.update((saved) => {
      saved.guesses[questionOf(frame)] = choice;
    });
  }

  clear(): void {
    this.update((saved) => Object.assign(saved, blank(), { place: undefined }));
  }
}

/** Progress that is also kept in the browser's storage. */
export class StoredProgress extends Progress {
  constructor() {
    super();
    this.load();
  }

  // Another tab may have made progress since the last change.
  protected override update(change: (saved: Saved) => void): void {
    this.load();
    super.update(change);
    savePreference("lessons", JSON.stringify(this.saved));
  }

  private load(): void {
    try {
      const { place, done, guesses, answers } = JSON.parse(loadPreference("lessons") ?? "");
      const isPlace = Number.isInteger(place?.lesson) && Number.isInteger(place?.step);
      this.saved = {
        place: isPlace ? place : undefined,
        done: { ...done },
        guesses: { ...guesses },
        answers: { ...answers },
      };
    } catch {
      // Nothing readable is stored, so what is in memory stays.
    }
  }
}
