import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { segments } from "../shared/controls.ts";
import { base } from "../shared/styles.ts";
import { Pane } from "./pane.ts";
import { sectionCards } from "./sections.ts";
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
    const showMore = () => {
      this.count += 500;
    };
    return sheet(this, this.say("launch"), sectionCards(this, sections, showMore), controls);
  }

  static override styles = [base, sheetStyles];
}
