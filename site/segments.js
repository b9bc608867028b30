// Joins a Go module's data segments into one. Go's linker leaves out every run of eight zeros, which makes some
// 100,000 segments. Their addresses compress far worse than the zeros would, and a browser checks and copies each.

const dataSection = 11;

/** Encodes a number as LEB128 in five bytes, which reads the same signed and unsigned. */
const leb128 = (value) => [0, 7, 14, 21, 28].map((shift) => ((value >>> shift) & 0x7f) | (shift < 28 ? 0x80 : 0));

/** Gives a module that starts with the same memory. */
export function joinSegments(module) {
  let at = 8; // after the magic number and the version
  const number = () => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = module[at++];
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  };
  const bytes = () => {
    const length = number();
    at += length;
    return module.subarray(at - length, at);
  };
  const expect = (...opcodes) => {
    if (opcodes.some((opcode) => module[at++] !== opcode)) throw new Error("a data segment has an unknown form");
  };

  while (module[at++] !== dataSection) bytes();
  const before = module.subarray(0, at);
  number(); // the section's size
  const segments = Array.from({ length: number() }, () => {
    expect(0x00, 0x41); // memory 0, i32.const
    const address = number();
    expect(0x0b); // end
    return { address, content: bytes() };
  });

  const [first, last] = [segments[0], segments.at(-1)];
  const memory = Buffer.alloc(last.address + last.content.length - first.address);
  for (const { address, content } of segments) memory.set(content, address - first.address);
  const header = [1, 0x00, 0x41, ...leb128(first.address), 0x0b, ...leb128(memory.length)];
  const size = leb128(header.length + memory.length);
  return Buffer.concat([before, Buffer.from([...size, ...header]), memory, module.subarray(at)]);
}
