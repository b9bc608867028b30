/** How far a finger moves, in CSS pixels, before a touch is a drag and no longer a tap. */
const threshold = 8;

/** Within this distance of the list's top or bottom, a drag scrolls the list by `scrollStep` a frame. */
const edge = 32;
const scrollStep = 8;

export interface TouchDrag {
  /** Is given the element under the finger. */
  over(element: Element | null): void;
  drop(): void;
  cancel(): void;
}

/** Follows a finger from its pointerdown, since many browsers start no drag and drop from a touch. */
export function followTouch(down: PointerEvent, drag: TouchDrag): void {
  const handle = down.currentTarget as HTMLElement;
  const root = handle.getRootNode() as ShadowRoot;
  const list = handle.closest(".cards") as HTMLElement;
  const ended = new AbortController();
  const { signal } = ended;
  let last: PointerEvent | undefined;

  const track = ({ clientX, clientY }: PointerEvent) => drag.over(root.elementFromPoint(clientX, clientY));
  const scroll = () => {
    if (signal.aborted || !last) return;
    const { top, bottom } = list.getBoundingClientRect();
    const direction = Number(last.clientY > bottom - edge) - Number(last.clientY < top + edge);
    list.scrollTop += direction * scrollStep;
    if (direction) track(last);
    requestAnimationFrame(scroll);
  };
  const move = (event: PointerEvent) => {
    if (!last && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < threshold) return;
    if (!last) requestAnimationFrame(scroll);
    last = event;
    track(event);
  };
  const end = (event: PointerEvent) => {
    ended.abort();
    if (last) drag[event.type === "pointerup" ? "drop" : "cancel"]();
  };
  handle.addEventListener("pointermove", move, { signal });
  handle.addEventListener("pointerup", end, { signal });
  handle.addEventListener("pointercancel", end, { signal });
}
