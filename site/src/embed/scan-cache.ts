import { Engine, type Scan, type ScanInput } from "../engine/engine.ts";
import { sceneInput } from "../playground/scenes.ts";
import { LocalizedError } from "../shared/words.ts";
import { type LabelKey, say } from "./words.ts";

/** The one worker behind every embed on a page. It starts when first asked. */
export const engine = new Engine();

/** A lesson, a file or a scene, and how it is analysed. */
export interface FigureInput extends Pick<ScanInput, "arch" | "platform" | "loader"> {
  lesson?: number;
  src?: string;
  scene?: string;
}

/** A mistake in an embed's markup. */
const markupError = (word: LabelKey, args?: Record<string, string>) =>
  new LocalizedError((language) => say(language, word, args));

export interface ScanHandle {
  scan: Promise<Scan>;
  release(): void;
}

const scanCache = new Map<string, { scan: Promise<Scan>; users: number }>();

/** Gives the scan of an input. Figures of one binary share a scan, which is closed when the last one releases it. */
export function acquireScan(input: FigureInput): ScanHandle {
  const key = JSON.stringify(input);
  const entry = scanCache.get(key) ?? { scan: read(input), users: 0 };
  scanCache.set(key, entry);
  entry.users++;
  const release = () => {
    entry.users--;
    if (entry.users > 0) return;
    scanCache.delete(key);
    // The figures that used a failed scan have already shown its error.
    entry.scan.then((scan) => scan.close()).catch(() => {});
  };
  return { scan: entry.scan, release };
}

async function read({ src, scene, ...options }: FigureInput): Promise<Scan> {
  const files = src ? await download(src) : sceneInput(await unpacked(scene?.trim()));
  return engine.open({ ...files, ...options }, "en");
}

async function unpacked(scene?: string): Promise<string> {
  if (!scene) throw markupError("nothingGiven");
  const isPacked = /^\d+\./.test(scene);
  if (!isPacked && !/^[{[]/.test(scene)) throw markupError("notAScene");
  // Text without this key would be taken for some other kind of file, so the scene's reader is asked what is wrong.
  if (scene.startsWith("{") && scene.includes('"catscanScene"')) return scene;
  const reply = await engine.ask("sceneEdit", { op: isPacked ? "link" : "open", value: scene });
  if (reply.problem) throw new LocalizedError((language) => reply.problem?.[language] ?? "");
  return reply.scene ?? "";
}

async function download(src: string): Promise<ScanInput> {
  const unreachable = () => {
    throw markupError(location.protocol === "file:" ? "srcFromFile" : "srcUnreachable", { src });
  };
  const response = await fetch(src).catch(unreachable);
  if (!response.ok) throw markupError("srcRefused", { src, status: String(response.status) });
  const { protocol, pathname } = new URL(src, document.baseURI);
  const name = (protocol.startsWith("http") && pathname.split("/").at(-1)) || "file";
  return { sources: [{ name, files: [{ path: name, blob: await response.blob().catch(unreachable) }] }] };
}
