// What the tests of the lessons share.
import { fileURL, visit } from "./support.js";

const stepCounts = [5, 5, 7, 5, 5, 4, 6, 6, 6, 6, 6];
export const course = stepCounts.flatMap((count, i) =>
  Array.from({ length: count }, (_, j) => `lesson-${i + 1}-step-${j + 1}`),
);

export const article = (page) => page.locator("catscan-lesson article");
export const at = (page, name) => page.locator(`catscan-lesson article[data-step="${name}"]`).waitFor();
export const lesson = (page, fragment = "") => visit(page, `#screen=lessons${fragment}`, fileURL("dist/catscan.html"));

/** Presses a key through the whole course. */
export async function clickThrough(page, look, key = "PageDown") {
  for (const name of course) {
    await at(page, name);
    await article(page).evaluate((element) => {
      for (const animation of element.getAnimations({ subtree: true })) animation.finish();
    });
    await look(name);
    await page.keyboard.press(key);
  }
}

/** Lists what is out of place on a slide, by the boxes that the browser gives each run of text. A figure on a page may run on below the window. */
export function faults(slide, smallest = 11.5) {
  const isSlide = slide.localName === "article";
  const found = [];
  const inside = (a, b) =>
    a.left >= b.left - 1 && a.right <= b.right + 1 && a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
  const runs = [];
  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (!data.trim() || parent.closest("title, desc, style, .unseen")) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const scale = parent.getScreenCTM?.().a ?? 1;
    const size = Number.parseFloat(getComputedStyle(parent).fontSize) * scale;
    const least = parent.closest(".words") && !parent.closest(".basis") ? 18 : smallest;
    if (size < least) found.push(`${size}px: ${data}`);
    if (/\w…\w/.test(data)) found.push(`shortened: ${data}`);
    for (const box of range.getClientRects()) {
      // A CJK font's box is taller than its line, so keep to the em square.
      const ink = new DOMRect(box.x, box.y + (box.height - size) / 2, box.width, size);
      if (!inside(ink, parent.closest("svg, .words, .top, .stepper").getBoundingClientRect()))
        found.push(`clipped: ${data}`);
      if (!inside(ink, new DOMRect(0, 0, innerWidth, isSlide ? innerHeight : 1e4))) found.push(`off screen: ${data}`);
      for (const other of runs) {
        const across = Math.min(ink.right, other.ink.right) - Math.max(ink.left, other.ink.left);
        const down = Math.min(ink.bottom, other.ink.bottom) - Math.max(ink.top, other.ink.top);
        if (across > 1 && down > 1) found.push(`overlap: ${data} and ${other.data}`);
      }
      runs.push({ ink, data });
    }
  }
  const fixed = isSlide ? [slide.getRootNode().host, slide.querySelector(".words")] : [slide];
  for (const element of [document.documentElement, ...fixed]) {
    if (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1)
      found.push(`${element.localName} scrolls`);
  }
  return found;
}
