import { Engine, type Recipe, type Scan } from "../engine/engine.ts";
import type { Word } from "./words.ts";

/** The one worker behind every embed on a page. It starts when first asked. */
export const engine = new Engine();

/** A file or a scene, and how it is analysed. */
export interface Input extends Pick<Recipe, "arch" | "platform" | "loader"> {
  src?: string;
  scene?: string;
}

/** A mistake in an embed's markup. It is put into words where it is shown, as the language may change. */
export class Mistake extends Error {
  constructor(
    readonly word: Word,
    readonly args: Record<string, string> = {},
  ) {
    super(word);
  }
}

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
  if (!src && !scene) throw new Mistake("nothingGiven");
  const file = src ? await download(src) : { path: "scene.json", blob: new Blob([scene ?? ""]) };
  return engine.open({ sources: [{ name: file.path, files: [file] }], ...options }, "en");
}

async function download(src: string) {
  const unreachable = () => {
    throw new Mistake(location.protocol === "file:" ? "srcFromFile" : "srcUnreachable", { src });
  };
  const response = await fetch(src).catch(unreachable);
  if (!response.ok) throw new Mistake("srcRefused", { src, status: String(response.status) });
  const { protocol, pathname } = new URL(src, document.baseURI);
  const name = protocol.startsWith("http") && pathname.split("/").at(-1);
  return { path: name || "file", blob: await response.blob().catch(unreachable) };
}
