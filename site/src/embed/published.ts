// Read at once: the browser knows the current script only while it first runs.
const { src } = (document.currentScript ?? {}) as Partial<HTMLScriptElement>;

/** A file of dist/, if this script is still one. Inlined, or bundled into another program, it has no neighbours. */
export function beside(name: string): URL | undefined {
  return src && /\/(embed|catscan)\.js$/.test(new URL(src).pathname) ? new URL(name, src) : undefined;
}
