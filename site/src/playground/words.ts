import en from "../../../core/text/en/playground.json";
import zh from "../../../core/text/zh/playground.json";
import { wording } from "../shared/words.ts";

export type Word = keyof typeof en;
export const say = wording<Word>({ en, zh });
