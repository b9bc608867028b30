// The text that the dialog offers for pasting. Names from a binary are escaped for each format.

import { webAddress } from "../../shared/address.ts";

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

/** The folders at the top of a disk under which people keep their work. */
const diskRoot = /^\/(Users|Volumes|Applications|Library|private|home|root|tmp|var|mnt|opt|usr|srv|[A-Za-z]:)\/./;

/** Tells a path on a disk from one on a site. `page` is the URL of this page, whose own folders are on a disk if it is a file. */
function isOnDisk(path: string, page: string): boolean {
  const top = /^\/[^/]+\/[^/]+/.exec(path)?.[0];
  return /^~|[\\:]/.test(path) || diskRoot.test(path) || (!!top && page.startsWith(`file://${encodeURI(top)}/`));
}

/**
 * Gives the folder that was typed, ending in a slash, or nothing where it is a place on someone's disk.
 * The name of one of our files is dropped, and so are a password, a query and a fragment.
 */
export function baseOf(typed: string, page: string): string | undefined {
  const url = webAddress(typed);
  const path = url ? url.origin + url.pathname : typed.trim().replace(/[?#].*/, "");
  if (!url && (!path || isOnDisk(path, page))) return undefined;
  const folder = path.replace(/(^|\/)(index|catscan|embed)\.(html|js)$/, "$1") || ".";
  return folder.replace(/\/?$/, "/");
}

/** The element's markup. It has no blank line, because in Markdown that would end the HTML block. */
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

/** The iframe's markup. All that it shows is in the URL fragment, which no server sees. */
export function frameSnippet(base: string, attributes: Attributes, title: string): string {
  const src = `${base}embed.html#${new URLSearchParams(given(attributes))}`;
  // A table cell gives a frame of `width="100%"` only 300 pixels. That attribute is for sites that remove styles.
  const size = { width: "100%", height: frameHeight, style: "width: 100vw; max-width: 100%" };
  return `${tag("iframe", { src, title, ...size, loading: "lazy", frameborder: "0" })}</iframe>`;
}

/** One picture as Markdown, or a light and a dark one as GitHub takes them. Twice-size pictures need their `width`. */
export function pictureSnippet([src, dark]: string[], alt: string, width?: number): string {
  const image = tag("img", { src, alt, style: "max-width: 100%; height: auto", width });
  if (!dark) return width ? image : `![${escapeMarkdown(alt)}](${src})`;
  const source = tag("source", { media: "(prefers-color-scheme: dark)", srcset: dark });
  return `<picture>\n  ${source}\n  ${image}\n</picture>`;
}
