// The tab's own storage carries state over a reload, or a trip to another site.
type Name = "playground" | "history";

/** Stores what `value` gives whenever the page is left, or is hidden, after which a phone may discard it without notice. */
export function keepInTab(name: Name, value: () => unknown): void {
  const store = () => {
    try {
      sessionStorage.setItem(`catscan.${name}`, JSON.stringify(value() ?? null));
    } catch {
      // The storage is forbidden or full, so the value goes with the page.
    }
  };
  addEventListener("pagehide", store);
  document.addEventListener("visibilitychange", store);
}

export function keptInTab<Value>(name: Name): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(`catscan.${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}
