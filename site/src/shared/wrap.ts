import { html } from "lit";

/** A method's sign with the two characters after it, as in "-[U" or "+lo". */
const signed = /((?<![\w)\]])[-+](?:\[|[A-Za-z_])\S?)/;

/** The places between the words of a class's name, a selector or a path. */
const betweenWords = /(?<=\w)(?=[A-Z][a-z])|(?<=\w[:/_])(?=[A-Za-z])/;

/**
 * Keeps a line from breaking after the sign of a method, which a browser takes for a hyphen.
 * An invisible joiner would do the same, but would be copied along with the name.
 */
const keepSigns = (text: string) =>
  text.split(signed).map((part, i) => (i % 2 ? html`<span class="signed">${part}</span>` : part));

/** Text with names in it. A name of at least `longName` characters may not fit a line, and breaks between its words. */
export const wrapNames = (text = "", longName = 32) =>
  text
    .split(new RegExp(`([!-~]{${longName},})`))
    .map((part, i) =>
      i % 2 ? part.split(betweenWords).map((word) => html`${keepSigns(word)}<wbr>`) : keepSigns(part),
    );
