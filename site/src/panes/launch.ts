import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { LaunchRow, LaunchSection } from "../protocol/generated.ts";
import { badge, segments } from "../shared/controls.ts";
import { keepSigns } from "../shared/signs.ts";
import { base } from "../shared/styles.ts";
import { Pane } from "./pane.ts";
import { sheet, sheetStyles } from "./sheet.ts";

/** What happens at launch: the loader, the order of images and of +load, and what may change a winner later. */
@customElement("catscan-launch")
export class LaunchSheet extends Pane {
  @state() private count = 100;
  private readonly launch = this.ask("launch", () => ({ count: this.count }));

  override render() {
    const { loader, sections } = this.launch.value ?? {};
    const controls = html`
      <span class="end muted">${this.say("loader")}</span>
      ${loader ? segments(this.say("loader"), loader.choices, loader.chosen, (loader) => this.change({ loader })) : nothing}`;
    const cards = sections?.map((section) => this.renderSection(section));
    return sheet(this, this.say("launch"), cards, controls);
  }

  private renderSection({ title, text, rows, numbered, more }: LaunchSection) {
    const showMore = () => {
      this.count += 500;
    };
    return html`
      <section class="card">
        <h3>${title}</h3>
        <p class="muted">${keepSigns(text)}</p>
        <ol ?hidden=${!rows}>${rows?.map((row, i) => this.renderRow(row, numbered ? i + 1 : undefined))}</ol>
        ${more ? html`<button class="button" @click=${showMore}>${more}</button>` : nothing}
      </section>`;
  }

  private renderRow({ title, detail, badge: mark, link, target }: LaunchRow, number?: number) {
    const follow = () => this.change(target?.class ? { view: undefined, ...target } : { ...target });
    return html`
      <li>
        ${number ? html`<span class="number">${number}</span>` : nothing}
        <div class="row"><code>${keepSigns(title)}</code>${badge(mark)}<span class="muted small">${detail}</span></div>
        ${link ? html`<button class="link small" @click=${follow}>${link}</button>` : nothing}
      </li>`;
  }

  static override styles = [base, sheetStyles];
}
