import en from "../../../core/text/en/stage.json";
import zh from "../../../core/text/zh/stage.json";
import { translator } from "../shared/words.ts";

export const stageLabel = translator<keyof typeof en>({ en, zh });
