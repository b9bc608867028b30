import { html } from "lit";

/** A method's sign with the two characters after it, as in "-[U" or "+lo". */
const signed = /((?<![\w)\]])[-+](?:\[|[A-Za-z_])\S?)/;

/** Where a long name may break: between the parts of a path or a selector, or else between the words of a part. */
const betweenParts = /(?<=\w[:/])(?=[A-Za-z])/;
const betweenWords = /(?<=\w)(?=[A-Z][a-z])|(?<=[a-z]_)/;

/**
 * Keeps a line from breaking after the sign of a method, which a browser takes for a hyphen.
 * An invisible joiner would do the same, but would be copied along with the name.
 */
const keepSigns = (text: string) =>
  text.split(signed).map((part, i) => (i % 2 ? html`<span class="signed">${part}</span>` : part));

/** Text with names in it. A name of at least `longName` characters may not fit a line, so it is given places to break. */
export function wrapNames(text = "", longName = 32) {
  const piecesOf = (name: string) =>
    name.split(betweenParts).flatMap((part) => (part.length < longName ? part : part.split(betweenWords)));
  return text
    .split(new RegExp(`([!-~]{${longName},})`))
    .map((part, i) => (i % 2 ? piecesOf(part).map((piece) => html`${keepSigns(piece)}<wbr>`) : keepSigns(part)));
}
