// Firefox reads a rewritten file as if nothing had happened. No test can time a rewrite to fall inside one request
// of a real browser, so this runs the worker's reader over a stand-in for Firefox's files.
import { expect, test } from "@playwright/test";

const size = 16 << 20;

/** Gives the bytes on disk, a function that reads one of them, and what the reader has told the page. */
async function openAsFirefox() {
  const disk = new Uint8Array(size);
  const content = Object.assign(new Blob(), { slice: (start, end) => ({ start, end, size: end - start }) });
  globalThis.FileReaderSync = class {
    readAsArrayBuffer = ({ start, end }) => disk.slice(start, end).buffer;
  };
  Object.defineProperty(globalThis, "navigator", { value: { userAgent: "Gecko/1" }, configurable: true });
  const { beginRequest, readInto } = await import("../src/engine/dropped.ts");
  delete globalThis.navigator;
  const file = { content, size, index: 0, checksums: new Map() };
  const news = [];
  const read = (offset) => readInto(new Uint8Array(1), file, offset, ({ type }) => news.push(type));
  beginRequest();
  return { disk, read, news };
}

test("a file that is rebuilt during a request is not mixed with its older self", async () => {
  const { disk, read, news } = await openAsFirefox();
  read(0);
  read(1 << 20);
  expect(news).not.toContain("changed");
  disk[100] = 1;
  expect(() => read(8 << 20)).toThrow();
  expect(news).toContain("changed");
});
