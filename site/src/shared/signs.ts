import { html } from "lit";

/** A method's sign with the two characters after it, as in "-[U" or "+lo". */
const signed = /((?<![\w)\]])[-+](?:\[|[A-Za-z_])\S?)/;

/**
 * Keeps a line from breaking after the sign of a method, which a browser takes for a hyphen.
 * An invisible joiner would do the same, but would be copied along with the name.
 */
export const keepSigns = (text = "") =>
  text.split(signed).map((part, i) => (i % 2 ? html`<span class="signed">${part}</span>` : part));
