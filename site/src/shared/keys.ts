/** Whether a key is free to be a shortcut: it is pressed alone, outside a field, and nothing has handled it. */
export function isFreeKey(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  const typing = target instanceof Element && target.matches("input, select, textarea");
  return !(typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey);
}
