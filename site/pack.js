// Writes bytes as text, six in seven characters. In base64 the single file would be 600 kB larger,
// and over its limit. src/engine/unpack.ts reads them back.
import { gzip } from "libdeflate";

/** What a string literal, an HTML parser, a charset detector or a change of line endings would not leave alone. */
const unsafe = '\0\t\n\v\f\r\x1a\x1b\x7f"<\\';
const digits = [...String.fromCharCode(...Array(128).keys())].filter((digit) => !unsafe.includes(digit)).join("");

/** Compresses some content, and writes it as text. */
export function pack(content) {
  // Node's own zlib would make the page 250 kB larger.
  const bytes = gzip(Buffer.from(content), 10);
  const groups = Math.ceil(bytes.length / 6);
  const padded = Buffer.concat([bytes], groups * 6);
  const text = Buffer.alloc(groups * 7);
  for (let group = 0; group < groups; group++) {
    let value = padded.readUIntBE(group * 6, 6);
    for (let place = 6; place >= 0; place--) {
      text[group * 7 + place] = digits.charCodeAt(value % digits.length);
      value = Math.floor(value / digits.length);
    }
  }
  return { length: bytes.length, text: text.toString() };
}

/** Gives a JavaScript expression for what was packed. A second expression may say where the text is. */
export function expressionFor({ length, text }, where = `"${text}"`) {
  return `({digits:"${digits}",length:${length},text:${where}})`;
}
