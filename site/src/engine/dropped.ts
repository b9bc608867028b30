// Reads the user's files in the worker, and notices one that is no longer what it was, as after a rebuild.
// Chromium and WebKit refuse to read such a file, but Firefox gives its new bytes under its old size.
// So there every piece that is read gets a checksum, which it must still have whenever it is read again.
import { type Block, firstBlockSize, minBlockSize, readBlock, readCached } from "./blocks.ts";

/** The checksums of the pieces of a file that have been read, by their offsets. */
export type Checksums = Map<number, number>;

/** A file as the worker gets it. `content` is an ArrayBuffer in a worker that can read no Blob. */
export interface DroppedFile {
  content: Blob | ArrayBuffer;
  size: number;
  /** Its place among the files of the request that opened it. */
  index: number;
  checksums: Checksums;
}

/** What the worker tells the page about a file, ahead of the reply to the request that read it. */
export type FileNews = { type: "checksums"; index: number; checksums: Checksums } | { type: "changed"; index: number };

type Tell = (news: FileNews) => void;

/** Elsewhere only the first piece gets a checksum, which marks the file as one that was once readable. */
const readsChangedFiles = navigator.userAgent.includes("Gecko/");

/** So many pieces at each end of what has been read are read again, before a request reads any more of a file. */
const piecesRechecked = 4;

/** The files that have been rechecked during this request. */
const rechecked = new Set<DroppedFile>();

/** Must be called before each request, since a file may have changed since the last. */
export const beginRequest = () => rechecked.clear();

/** Blocks start and end where pieces do. */
const endOfPiece = (start: number) =>
  start < firstBlockSize ? firstBlockSize : start - (start % minBlockSize) + minBlockSize;

/** FNV-1a over words, with a shift that lets their high bits reach the low ones. */
function checksumOf(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let sum = 0x811c9dc5;
  for (const values of [words, bytes.subarray(words.byteLength)]) {
    for (let i = 0; i < values.length; i++) sum = Math.imul(sum ^ (sum >>> 15) ^ (values[i] ?? 0), 0x01000193);
  }
  return sum;
}

/** Reads a block. It throws if a piece of it is not what it was. */
function readChecked(file: DroppedFile, blob: Blob, start: number, end: number, tell: Tell): Block {
  const block = readBlock(blob, start, end);
  // A rebuild may also come in the middle of a request. The first piece, with the UUID, shows that.
  if (readsChangedFiles && start > 0) readChecked(file, blob, 0, firstBlockSize, tell);
  const checksums: Checksums = new Map();
  const checkedEnd = Math.min(start + block.bytes.length, readsChangedFiles ? end : firstBlockSize);
  for (let piece = start; piece < checkedEnd; piece = endOfPiece(piece)) {
    const checksum = checksumOf(block.bytes.subarray(piece - start, endOfPiece(piece) - start));
    if (!file.checksums.has(piece)) checksums.set(piece, checksum);
    else if (file.checksums.get(piece) !== checksum) throw new Error("the file has other bytes");
  }
  for (const [piece, checksum] of checksums) file.checksums.set(piece, checksum);
  if (checksums.size > 0) tell({ type: "checksums", index: file.index, checksums });
  return block;
}

/**
 * Makes sure, once a request, that new bytes are not mixed with those of an older file. Of a large file it reads
 * only the ends again: they hold a binary's UUID and symbols, and the checksums of a zip's entries.
 */
function recheck(file: DroppedFile, blob: Blob, tell: Tell): void {
  if (!readsChangedFiles || rechecked.has(file)) return;
  const pieces = [...file.checksums.keys()].sort((a, b) => a - b);
  pieces.splice(piecesRechecked, pieces.length - 2 * piecesRechecked);
  for (const piece of pieces) readChecked(file, blob, piece, endOfPiece(piece), tell);
  rechecked.add(file);
}

/** Copies some of the bytes at an offset into `target`, and gives their number. It throws if they cannot be read. */
export function readInto(target: Uint8Array, file: DroppedFile, offset: number, tell: Tell) {
  const { content } = file;
  try {
    const { start, bytes } =
      content instanceof Blob
        ? readCached(content, offset, target.length, (start, end) => {
            recheck(file, content, tell);
            return readChecked(file, content, start, end, tell);
          })
        : { start: 0, bytes: new Uint8Array(content) };
    const part = bytes.subarray(offset - start, offset - start + target.length);
    target.set(part);
    return part.length;
  } catch (error) {
    // A file that has never been readable has not changed, and is only listed as unread.
    if (file.checksums.size > 0) tell({ type: "changed", index: file.index });
    throw error;
  }
}
