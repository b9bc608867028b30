/** Scrolls each box as little as will show the target. scrollIntoView would also move the page around an embed. */
export function reveal(target: Element | null, ...boxes: Element[]): void {
  if (!target) return;
  for (const box of boxes) {
    const { scrollPaddingTop, scrollPaddingBottom } = getComputedStyle(box);
    const inner = target.getBoundingClientRect();
    const outer = box.getBoundingClientRect();
    const top = inner.top - outer.top - (Number.parseFloat(scrollPaddingTop) || 0);
    const bottom = inner.bottom - outer.bottom + (Number.parseFloat(scrollPaddingBottom) || 0);
    if (top * bottom > 0) box.scrollTop += Math.abs(top) < Math.abs(bottom) ? top : bottom;
  }
}
