import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { DefinitionLine, FindingCard, FindingGroup } from "../protocol/generated.ts";
import { badge, verdictNotice } from "../shared/controls.ts";
import { dialog } from "../shared/dialog.ts";
import { icon } from "../shared/icons.ts";
import { reveal } from "../shared/reveal.ts";
import { base } from "../shared/styles.ts";
import { LocalizedError, say } from "../shared/words.ts";
import { wrapNames } from "../shared/wrap.ts";
import { findingStyles } from "./findings-styles.ts";
import { Pane } from "./pane.ts";

const libraryEvidence = [["evidenceLibraries", "evidenceLibrariesWhere"]] as const;
const allEvidence = [
  ["evidenceDSYM", "evidenceDSYMWhere"],
  ["evidenceArchive", "evidenceArchiveWhere"],
  ["evidenceMap", "evidenceMapWhere"],
  ...libraryEvidence,
] as const;
type Evidence = typeof libraryEvidence | typeof allEvidence;

/** The findings, worst first, in groups that share their owners. The chosen one is shown in full. */
@customElement("catscan-findings")
export class FindingList extends Pane {
  @property({ type: Boolean }) canAdd = false;

  /** The groups that the user has opened or closed. */
  @state() private opened: Record<string, boolean> = {};
  /** Names a list once for each further page of it. */
  @state() private longer: string[] = [];
  @state() private sameCode = false;
  /** The evidence that the open dialog asks for. */
  @state() private help: Evidence | undefined;
  @state() private copied?: string;

  @query(".list") private list!: HTMLElement;

  private shownKey?: string;
  /** The card that the reader is at, and its place on screen before an update. */
  private anchor?: { key: string | undefined; top: number };
  private readonly reply = this.ask("findings", () => {
    const { finding, notes } = this.state;
    return { finding, notes, sameCode: this.sameCode, opened: this.opened, longer: this.longer };
  });

  override willUpdate(changed: PropertyValues): void {
    const before: Pane["state"] = changed.get("state") ?? this.state;
    if (changed.has("scan") || before.process !== this.state.process) {
      this.sameCode = false;
      this.opened = {};
      this.longer = [];
      this.copied = undefined;
    }
    this.anchor = this.findAnchor();
    // A finding chosen elsewhere must not stay hidden in a group that the reader closed.
    if (before.finding !== this.state.finding)
      this.opened = Object.fromEntries(Object.entries(this.opened).filter(([, open]) => open));
  }

  /** Prefers the chosen card if it is in sight. A list that is at its top stays there, where the worst finding is. */
  private findAnchor(): FindingList["anchor"] {
    // Reading scrollTop lays the page out, which is wasted while the list is empty.
    if (!this.hasUpdated || this.cards().length === 0 || this.list.scrollTop === 0) return undefined;
    const view = this.list.getBoundingClientRect();
    const inSight = this.cards().filter((card) => {
      const { top, bottom } = card.getBoundingClientRect();
      return bottom > view.top && top < view.bottom;
    });
    const card = inSight.find(({ classList }) => classList.contains("chosen")) ?? inSight[0];
    return card && { key: card.dataset.key, top: card.getBoundingClientRect().top };
  }

  private cards(): HTMLElement[] {
    return [...this.list.querySelectorAll<HTMLElement>("[data-key]")];
  }

  override updated(): void {
    // Reading the code adds lines to the cards and ranks them anew, which must not move what is being read.
    const { anchor } = this;
    const anchored = anchor && this.cards().find((card) => card.dataset.key === anchor.key);
    if (anchor && anchored) this.list.scrollTop += anchored.getBoundingClientRect().top - anchor.top;
    const chosen = this.renderRoot.querySelector<HTMLElement>(".chosen");
    if (!chosen || chosen.dataset.key === this.shownKey) return;
    reveal(chosen, this.list);
    this.shownKey = chosen.dataset.key;
  }

  override render() {
    const {
      badges,
      verdict,
      groups = [],
      more,
      reading,
      sameCode,
      sameCodeGroups,
      moreSameCode,
      notes,
      about,
      caveats,
    } = this.reply.value ?? {};
    return html`
      <div class="row top"><h2>${this.say("findings")}</h2>${badges?.map(badge)}<span class="muted small reading" role="status">${reading}</span></div>
      <div class="list" tabindex="0" role="group" aria-label=${this.say("findings")}>
        ${about?.map((text) => html`<p class="small about">${wrapNames(text)}</p>`)}
        ${verdict ? verdictNotice(verdict.clean, verdict.text) : nothing}
        ${this.renderGroups(groups)}
        ${this.renderMore(more, "")}
        ${sameCode ? html`<button class="button quiet muted same-code" aria-expanded=${!!sameCodeGroups} @click=${() => this.listSameCode(!sameCodeGroups)}>${sameCode}${icon(sameCodeGroups ? "down" : "right")}</button>` : nothing}
        ${this.renderGroups(sameCodeGroups ?? [])}
        ${this.renderMore(moreSameCode, "sameCode")}
        ${notes ? html`<button class="button quiet muted notes" aria-expanded=${!!this.state.notes} @click=${() => this.change({ notes: !this.state.notes })}>${notes}</button>` : nothing}
        ${caveats?.map((text) => html`<p class="muted small">${wrapNames(text)}</p>`)}
      </div>
      ${this.help ? this.renderHelp(this.help) : nothing}`;
  }

  private listSameCode(listed: boolean): void {
    this.sameCode = listed;
    const holdsChosen = ({ findings }: FindingGroup) => findings?.some(({ key }) => key === this.state.finding);
    if (!listed && this.reply.value?.sameCodeGroups?.some(holdsChosen)) this.change({ finding: undefined });
  }

  private renderGroups(groups: FindingGroup[]) {
    return repeat(
      groups,
      (group) => group.key,
      (group) => this.renderGroup(group),
    );
  }

  private renderGroup({ key, title, badge: count, preview, findings, more }: FindingGroup) {
    const cards = repeat(
      findings ?? [],
      (finding) => finding.key,
      (finding) => this.renderFinding(finding),
    );
    if (!title) return cards;
    const toggle = () => {
      this.opened = { ...this.opened, [key]: !findings };
    };
    return html`
      <div class="group card" data-key=${key}>
        <h3><button aria-expanded=${!!findings} @click=${toggle}>${icon(findings ? "down" : "right")}<span>${wrapNames(title)}</span>${badge(count)}</button></h3>
        ${preview ? html`<ul class="preview mono muted">${preview.map((name) => html`<li>${wrapNames(name)}</li>`)}</ul>` : nothing}
        ${cards}${this.renderMore(more, key)}
      </div>`;
  }

  private renderMore(label: string | undefined, key: string) {
    const showMore = () => {
      this.longer = [...this.longer, key];
    };
    return label ? html`<button class="button quiet muted" @click=${showMore}>${label}</button>` : nothing;
  }

  private renderFinding(finding: FindingCard) {
    const { key, title, target, effect, definitions, moreDefinitions, doubt, sentences, why, confirm } = finding;
    // With no finding and no class at all, the explorer would open the worst finding again.
    const choose = () =>
      this.change(sentences ? { finding: "" } : { view: undefined, mode: undefined, array: undefined, ...target });
    return html`
      <article class="finding card ${sentences ? "chosen" : ""}" data-key=${key}>
        <h3><button aria-expanded=${!!sentences} @click=${choose}>${badge(finding.badge)} <span class="mono">${wrapNames(title, 20)}</span></button></h3>
        ${effect ? html`<p class="effect">${wrapNames(effect)}</p>` : nothing}
        <ol ?hidden=${!definitions}>${definitions?.map(definition)}</ol>
        ${moreDefinitions ? html`<p class="muted small">${moreDefinitions}</p>` : nothing}
        ${finding.observed ? html`<p class="observed ${finding.disagrees ? "effect" : "small"}">${wrapNames(finding.observed)}</p>` : nothing}
        ${doubt ? html`<p class="muted small">${wrapNames(doubt)}</p>` : nothing}
        ${sentences?.map(({ label, text }) => html`<p class="sentence"><b>${label}</b> ${wrapNames(text)}</p>`)}
        ${why ? html`<details class="sentence"><summary><b>${why.label}</b></summary><p>${wrapNames(why.text)}</p></details>` : nothing}
        ${confirm ? html`<details class="sentence"><summary><b>${confirm.label}</b></summary><p>${wrapNames(confirm.text)}</p><code>${confirm.code}</code></details>` : nothing}
        ${sentences ? this.renderActions(finding) : nothing}
      </article>`;
  }

  private renderActions({ key, target, unknownOwner, onlyLibraries, canReorder }: FindingCard) {
    const help = () => this.setHelp(onlyLibraries ? libraryEvidence : allEvidence);
    const reorder = () => this.change({ view: undefined, ...target, reorder: true });
    return html`
      <div class="row small">
        ${unknownOwner ? html`<button class="button primary" @click=${help}>${this.say("nameOwners")}</button>` : nothing}
        ${canReorder ? html`<button class="button" @click=${reorder}>${this.say("reorder")}</button>` : nothing}
        <button class="button" @click=${() => this.copy(key)}>${this.say(this.copied === key ? "copied" : "copyMarkdown")}</button>
      </div>`;
  }

  private async copy(finding: string): Promise<void> {
    if (!this.scan) return;
    const { process, notes } = this.state;
    const markdown = this.scan.ask("report", { format: "markdown", process, notes, finding }, this.language);
    try {
      // Safari allows a write only during the click, so the clipboard is given a promise of the text.
      const blob = markdown.then((text) => new Blob([text], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
      this.copied = finding;
    } catch {
      this.emit("catscan-error", new LocalizedError((language) => say(language, "copyRefused")));
    }
  }

  private setHelp(evidence: Evidence | undefined): void {
    this.help = evidence;
  }

  private renderHelp(evidence: Evidence) {
    const add = () => {
      this.setHelp(undefined);
      this.emit("catscan-add");
    };
    const body = html`
      <p>${this.say("evidenceIntro")}</p>
      <dl>${evidence.map(([what, where]) => html`<dt><b>${this.say(what)}</b></dt><dd>${this.say(where)}</dd>`)}</dl>
      ${this.canAdd ? html`<div class="row"><button class="button primary" @click=${add}>${this.say("addFiles")}</button><span class="muted">${this.say("evidenceDrop")}</span></div>` : nothing}`;
    return dialog(this.say("nameOwners"), this.say("close"), () => this.setHelp(undefined), body);
  }

  static override styles = [
    base,
    findingStyles,
    css`
      :host { display: flex; flex-direction: column; }
      .top { min-height: 44px; padding: 14px 14px 0; }
      .list { flex: 1; display: flex; flex-direction: column; gap: 8px; padding: 8px 14px 16px; overflow-y: auto; overflow-anchor: none; scroll-padding: 8px; outline-offset: -2px; }
      .list > * { flex: none; }
      .notes, .same-code { align-self: start; }
      .same-code { height: auto; white-space: normal; text-align: start; }
      dd { margin-bottom: 10px; color: var(--muted); }
    `,
  ];
}

const definition = ({ verdict, runs, name, signature, where, details }: DefinitionLine) => html`
  <li class=${runs ? "runs" : ""}>
    <span class="verdict">${runs ? icon("check") : nothing}${verdict}</span>
    <span class="owner">
      <span class="name">${wrapNames(name, 24)}</span><span class="where muted">${wrapNames(where)}</span>
      ${signature ? html`<span class="signature">${signature}</span>` : nothing}
      ${details ? html`<span class="details muted">${wrapNames(details, 30)}</span>` : nothing}
    </span>
  </li>`;
