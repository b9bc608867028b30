import en from "../../../core/text/en/embed.json";
import zh from "../../../core/text/zh/embed.json";
import { translator } from "../shared/words.ts";

export type LabelKey = keyof typeof en;
export const say = translator<LabelKey>({ en, zh });
