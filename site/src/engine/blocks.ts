// Reads dropped files for the worker. FileReaderSync costs about a millisecond a call and another a megabyte,
// so small reads are served from blocks, which grow while a file is read from front to back. The blocks live
// here: WebAssembly memory never shrinks, and a buffer that Go has touched stays until Go collects its garbage.

export const minBlockSize = 512 << 10;
const maxBlockSize = 16 << 20;
/** The size of the block at offset 0. Most files in a folder are read only far enough to tell their type. */
export const firstBlockSize = 16 << 10;
const maxCachedBytes = 48 << 20;
const maxCachedBlocks = 64;

export interface Block {
  blob: Blob;
  start: number;
  bytes: Uint8Array;
}

/** The cached blocks, most recently used first. */
let blocks: Block[] = [];

const endOf = (block: Block) => block.start + block.bytes.length;

function rangeFor(blob: Blob, offset: number, wanted: number): [start: number, end: number] {
  if (offset + wanted <= firstBlockSize) return [0, firstBlockSize];
  let [start, size] = [offset - (offset % minBlockSize), minBlockSize];
  const before = blocks.find((block) => block.blob === blob && start <= endOf(block) && endOf(block) <= offset);
  if (before) [start, size] = [endOf(before), Math.max(2 * before.bytes.length, minBlockSize)];
  const end = Math.min(Math.max(start + size, offset + wanted), start + maxBlockSize);
  return [start, Math.ceil(end / minBlockSize) * minBlockSize];
}

function remember(block: Block): Block {
  if (block !== blocks[0]) {
    blocks = [block, ...blocks.filter((other) => other !== block)].slice(0, maxCachedBlocks);
    while (blocks.reduce((total, { bytes }) => total + bytes.length, 0) > maxCachedBytes) blocks.pop();
  }
  return block;
}

/** Reads a block from the disk. It throws where the file has become shorter. */
export function readBlock(blob: Blob, start: number, end: number): Block {
  const part = blob.slice(start, end);
  const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(part));
  if (bytes.length !== part.size) throw new Error("the file is cut short");
  return { blob, start, bytes };
}

/** Gives a block that holds the byte at an offset. Where none is cached, it calls `read` for a range of the file. */
export function readCached(blob: Blob, offset: number, wanted: number, read: (start: number, end: number) => Block) {
  const cached = blocks.find((block) => block.blob === blob && block.start <= offset && offset < endOf(block));
  return remember(cached ?? read(...rangeFor(blob, offset, wanted)));
}
