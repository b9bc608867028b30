// A browser compiles each function of the module when it is first called. Running other examples while the page is
// idle leaves little to compile at the user's first drop.
import type { Engine, ScanInput } from "../engine/engine.ts";
import type { Language } from "../shared/words.ts";

/** An empty zip, which is read as the user's files are. */
const zip = new Blob(["PK\x05\x06", new Uint8Array(18)]);

/** Between them, these have frameworks, a static library, merged lists, many categories and swizzles. */
const inputs: ScanInput[] = [
  { example: "bin/Zoo", sources: [{ name: "empty.zip", files: [{ path: "empty.zip", blob: zip }] }] },
  { example: "bin/Merged" },
  { example: "bin/Crowded" },
  { example: "bin/Hooked" },
];

/** Makes one short request at a time, only while no other waits, and for as long as `wanted` holds. */
export async function warmUp(engine: Engine, language: Language, wanted: () => boolean): Promise<void> {
  const { connection } = engine;
  const whenIdle = async <T>(request: () => Promise<T>) => {
    await engine.answered();
    return wanted() && !connection.ended ? request() : undefined;
  };
  for (const input of inputs) {
    const scan = await whenIdle(() => engine.open(input, language, { postponeCode: true }));
    if (!scan) return;
    await whenIdle(() => scan.ask("summary", {}, language));
    const home = await whenIdle(() => scan.ask("home", {}, language));
    await whenIdle(() => scan.ask("classes", { count: 10 }, language));
    await whenIdle(() => scan.ask("findings", { finding: home?.finding, notes: true }, language));
    await whenIdle(() => scan.ask("draw", { ...home, width: 800 }, language));
    await whenIdle(() => scan.readCode(language));
    scan.close();
  }
}
