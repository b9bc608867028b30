// Read at once: the browser knows the current script only while it first runs.
const { src } = (document.currentScript ?? {}) as Partial<HTMLScriptElement>;

/** The URL of a file in dist/. There is none if this script was inlined or bundled into another program. */
export function distURL(name: string): URL | undefined {
  return src && /\/(embed|catscan)\.js$/.test(new URL(src).pathname) ? new URL(name, src) : undefined;
}
