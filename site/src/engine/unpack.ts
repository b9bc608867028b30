/** Gzipped bytes, as site/pack.js writes them. */
export interface Packed {
  digits: string;
  length: number;
  text: string;
}

function decode({ digits, length, text }: Packed): ArrayBuffer {
  const values = Uint8Array.from({ length: 128 }, (_, code) => digits.indexOf(String.fromCharCode(code)));
  const bytes = new DataView(new ArrayBuffer((text.length / 7) * 6));
  for (let from = 0, to = 0; from < text.length; to += 6) {
    let value = 0;
    for (const end = from + 7; from < end; from++) value = value * digits.length + (values[text.charCodeAt(from)] ?? 0);
    bytes.setUint16(to, value / 2 ** 32);
    bytes.setUint32(to + 2, value);
  }
  return bytes.buffer.slice(0, length);
}

export function unpack(packed: Packed, type: string): Response {
  const stream = new Response(decode(packed)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}
