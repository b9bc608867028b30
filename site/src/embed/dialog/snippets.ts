// The text that the dialog offers for pasting. Names from a binary are escaped for each format.

export type Attributes = Record<string, string | number | undefined>;

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const escapeHTML = (text: string) => text.replace(/[&<>"]/g, (character) => entities[character] ?? "");
const escapeMarkdown = (text: string) => text.replace(/[\\[\]<>&*_`!]/g, "\\$&");
const given = (attributes: Attributes) =>
  Object.entries(attributes).flatMap(([name, value]) => (value ? [[name, String(value)] as [string, string]] : []));

function tag(name: string, attributes: Attributes): string {
  const pairs = given(attributes).map(([name, value]) => ` ${name}="${escapeHTML(value)}"`);
  return `<${name}${pairs.join("")}>`;
}

/**
 * Gives the folder that was typed, ending in a slash, or nothing where it could be a place on someone's disk.
 * The name of one of our files is dropped, and so are a password, a query and a fragment.
 */
export function baseOf(typed: string): string | undefined {
  let path = typed.trim().replace(/[?#].*/, "");
  if (/^https?:\/\//i.test(path)) {
    try {
      const { origin, pathname } = new URL(path);
      path = origin + pathname;
    } catch {
      return undefined;
    }
  } else if (!/^\.\.?(\/[^\\]*)?$/.test(path)) {
    return undefined;
  }
  return path.replace(/\/((index|catscan|embed)\.(html|js))?$|$/, "/");
}

/** The element, with no blank line, which would end it in Markdown. */
export function elementSnippet(base: string, attributes: Attributes, fallback: string, scene?: string): string {
  const json = scene && JSON.stringify(JSON.parse(scene)).replaceAll("<", "\\u003c");
  return [
    `<script defer src="${escapeHTML(base)}embed.js"></script>`,
    tag("catscan-view", attributes),
    json && `  <script type="application/json">${json}</script>`,
    `  <p>${escapeHTML(fallback)}</p>`,
    "</catscan-view>",
  ]
    .filter(Boolean)
    .join("\n");
}

export const frameHeight = 880;

/** All that the frame shows is in its fragment, which no server sees. */
export function frameSnippet(base: string, attributes: Attributes, title: string): string {
  const src = `${base}embed.html#${new URLSearchParams(given(attributes))}`;
  return `${tag("iframe", { src, title, width: "100%", height: frameHeight, loading: "lazy", frameborder: "0" })}</iframe>`;
}

/** One picture as Markdown, or a light and a dark one as GitHub takes them. Twice-size pictures need their `width`. */
export function pictureSnippet([src, dark]: string[], alt: string, width?: number): string {
  const image = tag("img", { src, alt, width });
  if (!dark) return width ? image : `![${escapeMarkdown(alt)}](${src})`;
  const source = tag("source", { media: "(prefers-color-scheme: dark)", srcset: dark });
  return `<picture>\n  ${source}\n  ${image}\n</picture>`;
}
