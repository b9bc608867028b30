// The language and theme follow the browser until the user chooses. Storage can be denied, as in a sandboxed frame.
type Preference = "language" | "theme" | "page" | "base" | "lessons";

export function loadPreference(name: Preference): string | null {
  try {
    return localStorage.getItem(`catscan.${name}`);
  } catch {
    return null;
  }
}

export function savePreference(name: Preference, value: string): void {
  try {
    localStorage.setItem(`catscan.${name}`, value);
  } catch {
    // The choice then lasts for this visit.
  }
}
