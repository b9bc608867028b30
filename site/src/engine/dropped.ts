// Reads the user's files in the worker, and notices one that is no longer what it was, as after a rebuild.
// Chromium and WebKit refuse to read such a file, but Firefox gives its new bytes under its old size.
import { firstBlockSize, readBlock, readCached } from "./blocks.ts";

/** A file as the worker gets it. `content` is an ArrayBuffer in a worker that can read no Blob. */
export interface DroppedFile {
  content: Blob | ArrayBuffer;
  size: number;
  /** Its place among the files of the request that opened it. */
  index: number;
  /** That of its first block, which holds a binary's UUID. It is set once the file has been read. */
  checksum?: number;
}

/** What the worker tells the page about a file, ahead of the reply to the request that read it. */
export type FileNews = { type: "checksum"; index: number; checksum: number } | { type: "changed"; index: number };

/** The files whose first block has been compared during this request. */
const compared = new Set<DroppedFile>();

/** Must be called before each request, since a file may have changed since the last. */
export const beginRequest = () => compared.clear();

/** FNV-1a. */
const checksumOf = (bytes: Uint8Array) => bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);

/** Gives the first block, unless it has been compared already. It throws if the block is not what it was. */
function compareFirstBlock(file: DroppedFile, blob: Blob, tell: (news: FileNews) => void) {
  if (compared.has(file)) return undefined;
  const block = readBlock(blob, 0, firstBlockSize);
  const checksum = checksumOf(block.bytes);
  if (file.checksum === undefined) tell({ type: "checksum", index: file.index, checksum });
  else if (file.checksum !== checksum) throw new Error("the file has other bytes");
  file.checksum = checksum;
  compared.add(file);
  return block;
}

/** Copies some of the bytes at an offset into `target`, and gives their number. It throws if they cannot be read. */
export function readInto(target: Uint8Array, file: DroppedFile, offset: number, tell: (news: FileNews) => void) {
  const { content } = file;
  try {
    const { start, bytes } =
      content instanceof Blob
        ? readCached(content, offset, target.length, () => compareFirstBlock(file, content, tell))
        : { start: 0, bytes: new Uint8Array(content) };
    const part = bytes.subarray(offset - start, offset - start + target.length);
    target.set(part);
    return part.length;
  } catch (error) {
    // A file that has never been readable has not changed, and is only listed as unread.
    if (file.checksum !== undefined) tell({ type: "changed", index: file.index });
    throw error;
  }
}
