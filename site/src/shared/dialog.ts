import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "./controls.ts";
import { wrapNames } from "./wrap.ts";

function show(element?: Element): void {
  // The template is not in the document yet when its ref is called.
  queueMicrotask(() => element?.isConnected && (element as HTMLDialogElement).showModal());
}

function closeFromBackdrop(event: Event): void {
  if (event.target === event.currentTarget) (event.target as HTMLDialogElement).close();
}

/** A modal dialog, open for as long as it is rendered. `onClose` must stop rendering it. */
export function dialog(title: string, closeLabel: string, onClose: () => void, body: unknown) {
  const close = (event: Event) => (event.target as Element).closest("dialog")?.close();
  const closeForFileDrag = (event: DragEvent) => event.dataTransfer?.types.includes("Files") && close(event);
  return html`
    <dialog ${ref(show)} aria-label=${title} @close=${onClose} @click=${closeFromBackdrop} @dragenter=${closeForFileDrag}
      @keydown=${(event: Event) => event.stopPropagation()}>
      <div class="head"><h2>${wrapNames(title)}</h2>${iconButton("close", closeLabel, close, "quiet")}</div>
      <div class="body" tabindex="0">${body}</div>
    </dialog>`;
}
