// Reads dropped files for the worker. FileReaderSync costs about a millisecond a call and another a megabyte,
// so small reads are served from blocks, which grow while a file is read from front to back. The blocks live
// here: WebAssembly memory never shrinks, and a buffer that Go has touched stays until Go collects its garbage.

const minBlockSize = 512 << 10;
const maxBlockSize = 16 << 20;
/** The size of the block at offset 0. Most files in a folder are read only far enough to tell their type. */
const firstBlockSize = 16 << 10;
const maxCachedBytes = 48 << 20;
const maxCachedBlocks = 64;

interface Block {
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

function blockAt(blob: Blob, offset: number, wanted: number): Block {
  let block = blocks.find((cached) => cached.blob === blob && cached.start <= offset && offset < endOf(cached));
  if (!block) {
    const [start, end] = rangeFor(blob, offset, wanted);
    block = { blob, start, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(start, end))) };
  }
  if (block !== blocks[0]) {
    blocks = [block, ...blocks.filter((other) => other !== block)].slice(0, maxCachedBlocks);
    while (blocks.reduce((total, { bytes }) => total + bytes.length, 0) > maxCachedBytes) blocks.pop();
  }
  return block;
}

/**
 * Copies some of the bytes at an offset into `target`, and gives their number. `file` is an ArrayBuffer in a
 * worker that can read no Blob. It throws where the file has changed or gone since it was dropped.
 */
export function readInto(target: Uint8Array, file: Blob | ArrayBuffer, offset: number): number {
  const { start, bytes } =
    file instanceof Blob ? blockAt(file, offset, target.length) : { start: 0, bytes: new Uint8Array(file) };
  const part = bytes.subarray(offset - start, offset - start + target.length);
  target.set(part);
  return part.length;
}
