import en from "../../../core/text/en/page.json";
import zh from "../../../core/text/zh/page.json";

// The page's own labels are bundled from the catalogue, as some are needed when there is no worker.
// Every sentence about a binary comes from Go, already in the reader's language.
const catalogues = { en, zh } satisfies Record<string, typeof en>;

export type Language = keyof typeof catalogues;
export type LabelKey = keyof typeof en;

/** Picks the catalogue for a BCP 47 tag. */
export const matchLanguage = (tag: string): Language => (/^zh/i.test(tag) ? "zh" : "en");

/** The value for a `lang` attribute, which picks glyphs and the screen reader's voice. */
export const languageTag = (language: Language) => (language === "zh" ? "zh-Hans" : "en");

/** Makes the function that looks a label up in one topic's catalogues and fills in its {placeholders}. */
export function translator<Key extends string>(topic: Record<Language, Record<Key, string>>) {
  return (language: Language, word: Key, args: Record<string, string> = {}): string =>
    topic[language][word].replace(/{(\w+)}/g, (placeholder, name) => args[name] ?? placeholder);
}

export const say = translator<LabelKey>(catalogues);

/** An error that is put into words when it is shown, because the language may change. */
export class LocalizedError extends Error {
  constructor(readonly messageIn: (language: Language) => string) {
    super(messageIn("en"));
  }
}

/** Asks for something in each language, so that it can be shown in whichever is chosen later. */
export async function inEachLanguage<T>(ask: (language: Language) => Promise<T>): Promise<Record<Language, T>> {
  return { en: await ask("en"), zh: await ask("zh") };
}
