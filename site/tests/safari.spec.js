// Holds the names in the built page, libraries included, against MDN's data on Safari 16.4.
// esbuild sees to the syntax, and tsconfig's `lib` to the language's one-word methods.
// A name counts only if every feature that has it is missing.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, root, test } from "./support.js";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Used only where the browser has it, harmless without it, or a name of our own. */
const allowed = new Set([
  "createPolicy",
  "createHTML",
  "getAsFileSystemHandle",
  "accent-color",
  "scrollbar-width",
  "scrollbar-gutter",
  "stable",
  "overflow-anchor",
  "user-select",
  "autocapitalize",
]);

const supported = ({ __compat }) =>
  [__compat?.support.safari ?? []]
    .flat()
    .some(
      (s) =>
        Number.parseFloat(`${s.version_added}`.replace("≤", "")) <= 16.4 &&
        !(s.version_removed || s.prefix || s.flags || s.alternative_name),
    );

const members = (groups) => Object.values(groups).flatMap(Object.entries);

/** The names that `pattern` finds in the text, and that Safari 16.4 has in no sense. */
function lacking(text, pattern, features) {
  const named = features.map(([name, feature]) => [name.replace(/_static$/, ""), feature]);
  const missing = new Set(named.map(([name]) => name));
  for (const [name, feature] of named) if (supported(feature)) missing.delete(name);
  return [...new Set(text.match(pattern))].filter((name) => missing.has(name) && !allowed.has(name));
}

function audit(text) {
  const globals = { ...api, ...javascript.builtins };
  const values = [...Object.entries(css.types), ...members(css.types), ...members(css.properties)];
  return [
    ...lacking(text, /(?<![\w.$"])[A-Z][a-zA-Z]{3,}(?=[.(])/g, Object.entries(globals)),
    ...lacking(text, /(?<=\.)[a-z]+[A-Z]\w*(?=(\?\.)?\()/g, members(globals)),
    ...lacking(text, /(?<=[{;]\s+)[a-z-]+(?=: )/g, Object.entries(css.properties)),
    ...lacking(text, /(?<=[{;]\s+[a-z-]+: [^;{}]*)[a-z-]+(?=[(;])/g, values),
    ...lacking(text, /(?<=:)[a-z][a-z-]+(?=[^;{}`"]* \{)/g, Object.entries(css.selectors)),
    // Nested rules came with 16.5.
    ...(text.match(/(?<=[{;]\s+)&(?=[^;{}]* \{)/g) ?? []),
    ...lacking(text, /(?<=@)[a-z-]+(?= )/g, Object.entries(css["at-rules"])),
    ...lacking(text, /(?<=<)[a-z]+(?=[ >])/g, Object.entries(html.elements)),
    // The minifier may call a variable "is", which is also an attribute.
    ...lacking(
      text,
      /(?<=<[a-z][^<>]* )(?<!\b(?:var|let|const) )[a-z]+(?=[=>])/g,
      Object.entries(html.global_attributes),
    ),
  ];
}

test("the audit knows newer features when it sees them", () => {
  const sample = `Promise.withResolvers(); new CloseWatcher(); <search popover>
    @starting-style { a:popover-open { text-wrap: balance; color: light-dark(red, blue); & b { top: 0 } } }`;
  const names = [
    "withResolvers",
    "CloseWatcher",
    "popover",
    "starting-style",
    "popover-open",
    "text-wrap",
    "light-dark",
    "&",
  ];
  expect(audit(sample)).toEqual(expect.arrayContaining(names));
});

for (const name of ["catscan.html", "embed.js", "embed.html"]) {
  test(`${name} names nothing that Safari 16.4 lacks`, () => {
    const withoutModule = readFileSync(join(root, "dist", name), "utf8").replace(/text:"[^"]{2000,}"/g, "");
    expect(audit(withoutModule)).toEqual([]);
  });
}
