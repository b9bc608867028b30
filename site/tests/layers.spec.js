// Biome's noImportCycles keeps circles out of the files. This keeps them out of the folders.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";

/** A folder may import only those before it. */
const layers = ["protocol", "shared", "engine", "panes", "lessons", "playground", "embed", "app", "main.ts"];
const source = join(import.meta.dirname, "../src");
const layerOf = (path) => layers.indexOf(path.split("/")[0]);

test("imports run one way between the page's folders", () => {
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
  expect(
    files.filter((file) => layerOf(file) < 0),
    "files in no known folder",
  ).toEqual([]);
  const upward = files.flatMap((file) =>
    [...readFileSync(join(source, file), "utf8").matchAll(/(?:from|import)\s*\(?"(\.[^"]+)"/g)]
      .filter(([, path]) => layerOf(join(dirname(file), path)) > layerOf(file))
      .map(([, path]) => `${file} imports ${path}`),
  );
  expect(upward).toEqual([]);
});
