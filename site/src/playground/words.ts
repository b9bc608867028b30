import en from "../../../core/text/en/playground.json";
import zh from "../../../core/text/zh/playground.json";
import { translator } from "../shared/words.ts";

export type LabelKey = keyof typeof en;
export const say = translator<LabelKey>({ en, zh });
