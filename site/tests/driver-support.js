// What the tests in Firefox and WebKit do through their drivers, which have no locators.
import { expect } from "./support.js";

/** Runs in the page: the text of all that is laid out, through every shadow root. */
export function visibleText() {
  const textOf = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node instanceof Element && getComputedStyle(node).display === "none") return "";
    const children = node.assignedNodes?.() ?? (node.shadowRoot ?? node).childNodes;
    return [...children].map(textOf).join("");
  };
  return textOf(document.body);
}

export const shows = (page, text) => expect.poll(() => page.evaluate(visibleText)).toContain(text);

/** Runs in the page: the middle of the first button in view whose label or text matches, through every shadow root. */
function findButton(pattern) {
  const all = (root) => [...root.querySelectorAll("*")].flatMap((e) => (e.shadowRoot ? [e, ...all(e.shadowRoot)] : e));
  const labelOf = (button) => {
    const slotted = button.querySelector("slot")?.assignedElements()[0];
    return (button.getAttribute("aria-label") ?? (slotted ?? button).textContent).trim();
  };
  const matches = (e) => e.matches("button") && e.getClientRects().length > 0 && new RegExp(pattern).test(labelOf(e));
  const button = all(document).find(matches);
  if (!button) return null;
  button.scrollIntoView({ block: "nearest" });
  const { left, top, width, height } = button.getBoundingClientRect();
  return { x: Math.round(left + width / 2), y: Math.round(top + height / 2) };
}

/** Clicks a button with the driver's own pointer, once it is there and has stopped moving. */
export async function press(page, label) {
  let place;
  await expect(async () => {
    const before = place;
    place = await page.evaluate(findButton, label.source);
    expect(place, label.source).toEqual(before ?? "a place");
  }).toPass({ timeout: 20_000, intervals: [100] });
  await page.click(place);
}
