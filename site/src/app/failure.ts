// What the banner says when something goes wrong.
import { WorkerDied } from "../engine/connection.ts";
import { type Scan, SourceChanged } from "../engine/engine.ts";
import type { Problems } from "../protocol/generated.ts";
import { inEachLanguage, type LabelKey, type Language, LocalizedError, say } from "../shared/words.ts";

/** It is put into words when it is shown, because the language may change. */
export type Failure = (language: Language) => Problems;

/** Lists the files that a scan could not read, under its own title or another. */
export async function unreadOf(scan: Scan, title?: LabelKey): Promise<Failure> {
  const summaries = await inEachLanguage((language) => scan.ask("summary", {}, language));
  return (language) => {
    const { unread, skipped } = summaries[language];
    const problems = unread ?? skipped;
    return { title: title ? say(language, title) : (problems?.title ?? ""), lines: problems?.lines ?? [] };
  };
}

export function describe(error: unknown, language: Language): Problems {
  const plain = error instanceof Error ? error.message : String(error);
  const reason = error instanceof LocalizedError ? error.messageIn(language) : plain;
  const advise = (title: LabelKey, advice: LabelKey) => ({
    title: say(language, title),
    lines: [say(language, advice), reason].filter(Boolean),
  });
  if (error instanceof SourceChanged) return { title: reason, lines: [say(language, "changedUnread")] };
  if (error instanceof DOMException) return advise("unlisted", "unlistedAdvice");
  if (error instanceof WorkerDied)
    return error.started ? advise("died", "diedAdvice") : advise("blocked", "blockedAdvice");
  return { title: say(language, "failed"), lines: [reason] };
}
