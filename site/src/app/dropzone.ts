import { css, html, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Source } from "../engine/engine.ts";
import { LocalizedElement } from "../shared/element.ts";
import { icon } from "../shared/icons.ts";
import { base } from "../shared/styles.ts";
import type { Purpose } from "./context.ts";
import { fromDrop, fromPaste } from "./sources.ts";

export interface Dropped {
  purpose: Purpose;
  sources: Promise<Source[]>;
}

const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");

/** Takes files dropped anywhere in the window, and a pasted log. While files hover, a strip offers to add them instead. */
@customElement("catscan-dropzone")
export class Dropzone extends LocalizedElement {
  @property({ type: Boolean }) canAdd = false;
  @state() private over?: Purpose;

  constructor() {
    super();
    const hover = (event: DragEvent) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      this.over = this.purposeOf(event);
    };
    addEventListener("dragenter", hover);
    addEventListener("dragover", hover);
    addEventListener("drop", (event) => {
      if (!hasFiles(event) || !event.dataTransfer) return;
      event.preventDefault();
      this.emit<Dropped>("dropped", { purpose: this.purposeOf(event), sources: fromDrop(event.dataTransfer) });
      this.over = undefined;
    });
    addEventListener("paste", (event) => {
      const sources = fromPaste(event);
      if (sources) this.emit<Dropped>("dropped", { purpose: "open", sources: Promise.resolve(sources) });
    });
  }

  private purposeOf(event: DragEvent): Purpose {
    const strip = this.renderRoot.querySelector(".add:not([hidden])")?.getBoundingClientRect();
    return strip && event.clientX >= strip.left ? "add" : "open";
  }

  private leave(): void {
    this.over = undefined;
  }

  override render() {
    if (!this.over) return nothing;
    return html`
      <div class="cover" @dragleave=${this.leave} @pointerdown=${this.leave}>
        <div class="open ${this.over === "open" ? "over" : ""}">
          ${icon("file")}<h2>${this.say("dropOpen")}</h2><p>${this.say("dropKinds")}</p><p>${this.say("private")}</p>
        </div>
        <div class="add ${this.over === "add" ? "over" : ""}" ?hidden=${!this.canAdd}>
          ${icon("plus")}<h2>${this.say("dropAdd")}</h2><p>${this.say("dropAddKinds")}</p>
        </div>
      </div>`;
  }

  static override styles = [
    base,
    css`
      .cover {
        position: fixed;
        inset: 0;
        z-index: 10;
        display: flex;
        gap: 16px;
        padding: 20px;
        background: color-mix(in srgb, var(--surface) 94%, transparent);
      }
      .cover > div {
        flex: 1;
        display: grid;
        place-content: center;
        justify-items: center;
        gap: 8px;
        padding: 24px;
        border: 2px dashed var(--edge);
        border-radius: 16px;
        color: var(--muted);
        background: var(--surface);
        text-align: center;
        pointer-events: none;
      }
      .cover > .open { flex: 3; }
      .cover > .over { border: 2px solid var(--accent); color: var(--ink); background: var(--chosen); }
      .icon { width: 44px; height: 44px; stroke-width: 1; }
      h2 { font-size: 22px; }
    `,
  ];
}
