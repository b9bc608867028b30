import { Engine, type Recipe, type Scan } from "../engine/engine.ts";
import { sceneRecipe } from "../playground/scenes.ts";
import type { Language } from "../shared/words.ts";
import { say, type Word } from "./words.ts";

/** The one worker behind every embed on a page. It starts when first asked. */
export const engine = new Engine();

/** A lesson, a file or a scene, and how it is analysed. */
export interface Input extends Pick<Recipe, "arch" | "platform" | "loader"> {
  lesson?: number;
  src?: string;
  scene?: string;
}

/** A mistake in an embed's markup. It is put into words where it is shown, as the language may change. */
export class Mistake extends Error {
  constructor(readonly words: (language: Language) => string) {
    super(words("en"));
  }
}

const mistake = (word: Word, args?: Record<string, string>) => new Mistake((language) => say(language, word, args));

export interface Loan {
  scan: Promise<Scan>;
  giveBack(): void;
}

const shelf = new Map<string, { scan: Promise<Scan>; borrowers: number }>();

/** Lends the scan of an input, so that ten figures of one binary download and read it once. */
export function borrow(input: Input): Loan {
  const key = JSON.stringify(input);
  const entry = shelf.get(key) ?? { scan: read(input), borrowers: 0 };
  shelf.set(key, entry);
  entry.borrowers++;
  const giveBack = () => {
    if (--entry.borrowers > 0) return;
    shelf.delete(key);
    // A failure has been shown by whoever borrowed it.
    entry.scan.then((scan) => scan.close()).catch(() => {});
  };
  return { scan: entry.scan, giveBack };
}

async function read({ src, scene, ...options }: Input): Promise<Scan> {
  const files = src ? await download(src) : sceneRecipe(await unpacked(scene?.trim()));
  return engine.open({ ...files, ...options }, "en");
}

async function unpacked(scene?: string): Promise<string> {
  if (!scene) throw mistake("nothingGiven");
  if (!/^\d+\./.test(scene)) return scene;
  const reply = await engine.ask("sceneEdit", { op: "link", value: scene });
  if ("problem" in reply) throw new Mistake((language) => reply.problem[language]);
  return reply.scene;
}

async function download(src: string): Promise<Recipe> {
  const unreachable = () => {
    throw mistake(location.protocol === "file:" ? "srcFromFile" : "srcUnreachable", { src });
  };
  const response = await fetch(src).catch(unreachable);
  if (!response.ok) throw mistake("srcRefused", { src, status: String(response.status) });
  const { protocol, pathname } = new URL(src, document.baseURI);
  const name = (protocol.startsWith("http") && pathname.split("/").at(-1)) || "file";
  return { sources: [{ name, files: [{ path: name, blob: await response.blob().catch(unreachable) }] }] };
}
