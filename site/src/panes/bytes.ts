import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { iconButton } from "../shared/controls.ts";
import { dialog } from "../shared/dialog.ts";
import { base } from "../shared/styles.ts";
import { wrapNames } from "../shared/wrap.ts";
import { Pane } from "./pane.ts";

/** The last of `state.records`, field by field, in a dialog. Following a pointer adds a record. */
@customElement("catscan-bytes")
export class BytesDialog extends Pane {
  @state() private count = 200;
  private readonly reply = this.ask("record", () => {
    const record = this.state.records?.at(-1);
    return record ? { record, count: this.count } : undefined;
  });

  override render() {
    const { records = [] } = this.state;
    if (records.length === 0 || !this.reply.value) return nothing;
    const { title, detail, fields, more } = this.reply.value;
    // A record that could not be read would otherwise be said not to exist.
    const changed = !fields && this.scan?.changed;
    const open = (records: string[]) => {
      this.renderRoot.querySelector<HTMLElement>(".body")?.focus();
      this.change({ records });
    };
    const showMore = () => {
      this.count += 1000;
    };
    const columns = ["offset", "field", "onDisk", "value", "meaning"] as const;
    const body = html`
      <div class="row">
        ${records.length > 1 ? iconButton("left", this.say("back"), () => open(records.slice(0, -1))) : nothing}
        <p class="muted">${changed ? this.say("changed", { name: changed.name }) : detail}</p>
      </div>
      <table ?hidden=${!fields}>
        <thead><tr>${columns.map((column) => html`<th scope="col">${this.say(column)}</th>`)}</tr></thead>
        <tbody>
          ${fields?.map(
            ({ offset, name, bytes, value, meaning, record }) => html`
              <tr>
                <td class="mono muted">${offset}</td>
                <td class="mono">${name}</td>
                <td class="mono muted">${bytes}</td>
                <td class="mono">${record ? html`<button class="link" @click=${() => open([...records, record])}>${value}</button>` : value}</td>
                <td>${wrapNames(meaning)}</td>
              </tr>`,
          )}
        </tbody>
      </table>
      ${more ? html`<button class="button" @click=${showMore}>${more}</button>` : nothing}`;
    return dialog(title, this.say("close"), () => this.change({ records: undefined }), body);
  }

  static override styles = [
    base,
    css`
      dialog { width: min(920px, 100vw - 16px); margin-top: min(12vh, 96px); max-height: 80dvh; }
      dialog > .head h2 { font-family: var(--mono); }
      .row { flex-wrap: nowrap; }
      @media (width >= 760px) {
        td.mono { white-space: nowrap; }
        td:last-child { min-width: 12em; width: 50%; }
      }
      /* Five columns do not fit a phone, so each field takes three lines. */
      @media (width < 760px) {
        tr { display: grid; grid-template-columns: 4.5em minmax(0, 1fr) auto; gap: 0 8px; padding: 5px 0; }
        tbody tr { border-top: 1px solid var(--line); }
        tr > :is(th, td) { min-width: 0; padding: 0; border: 0; }
        tr > :nth-child(3), tr > :nth-child(5) { grid-column: 2 / 4; }
        tr > :nth-child(4) { grid-area: 1 / 3; max-width: 50vw; text-align: end; }
      }
    `,
  ];
}
