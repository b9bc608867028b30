import { TaskStatus } from "@lit/task";
import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import type { Scan } from "../engine/engine.ts";
import type { Destination } from "../protocol/generated.ts";
import { segments } from "../shared/controls.ts";
import type { Change, Theme } from "../shared/element.ts";
import { isFreeKey } from "../shared/keys.ts";
import type { ViewState } from "../shared/state.ts";
import { base } from "../shared/styles.ts";
import { Pane } from "./pane.ts";
import "./bytes.ts";
import type { ClassList } from "./classes.ts";
import "./classes.ts";
import "./findings.ts";
import "./launch.ts";
import "./library.ts";
import "./lookup.ts";
import type { Stage } from "./stage.ts";
import "./stage.ts";

export const paneNames = ["classes", "diagram", "findings"] as const;
export type PaneName = (typeof paneNames)[number];

/** The element that has the focus, through every shadow root below this one. */
function focusedIn(root: ShadowRoot | null): HTMLElement | undefined {
  const focused = root?.activeElement as HTMLElement | null;
  return focused ? (focusedIn(focused.shadowRoot) ?? focused) : undefined;
}

/** The three panes. Where they do not fit side by side, a switch chooses which are shown. */
@customElement("catscan-explorer")
export class Explorer extends Pane {
  @property() theme: Theme = "auto";
  @property({ attribute: false }) panes: PaneName[] = [...paneNames];
  /** Whether the parent handles catscan-add, so that adding files can be offered. */
  @property({ type: Boolean }) canAdd = false;

  /** The pane in front where there is room for one, and the side pane where there is room for two. */
  @state() private front: PaneName = "diagram";
  @state() private side: PaneName = "findings";
  @query("catscan-stage") private stage!: Stage | null;
  @query("catscan-classes") private classes!: ClassList | null;

  /** The button that opened the what-if, and gets the focus back. */
  private reorderOpener?: HTMLElement;

  /** What to show when the state names no class: the worst finding. Reading the code may rank another first. */
  private readonly home = this.ask("home", () => ({}));
  /** The home that the reader has begun to use, and so must not lose to a new ranking. */
  private heldHome?: Destination;
  private lastShown?: ViewState;

  constructor() {
    super();
    this.addEventListener("keydown", (event) => this.handleKey(event));
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      this.addEventListener(type, () => this.holdHome(), { passive: true });
    }
    this.addEventListener("catscan-change", ({ detail }) => this.followReorder(detail.patch?.reorder));
  }

  /** Left and right step, and "/" searches. The full page also passes on the keys pressed outside this element. */
  handleKey(event: KeyboardEvent): void {
    if (!isFreeKey(event)) return;
    if (event.key === "ArrowLeft") this.stage?.stepper?.step("previous");
    else if (event.key === "ArrowRight") this.stage?.stepper?.step("next");
    else if (event.key === "/" && this.classes) void this.search();
    else return;
    event.preventDefault();
  }

  private holdHome(): void {
    if (this.home.status === TaskStatus.COMPLETE && this.home.value?.class) this.heldHome ??= this.home.value;
  }

  private async search(): Promise<void> {
    this.bringToFront("classes");
    await this.updateComplete;
    this.classes?.focusSearch();
  }

  /** Choosing a class opens a finding too, but only choosing a finding scrolls past the array to its definitions. */
  private followFinding({ detail }: CustomEvent<Change>): void {
    const { selector, finding } = detail.state;
    if (selector && finding && finding !== this.shown.finding) this.stage?.revealMarked();
  }

  /** Choosing a row of the class list shows its class, even if that is the current one. Typing does not. */
  private followClass({ detail }: CustomEvent<Change>): void {
    if (!detail.minor && this.panes.includes("diagram")) this.front = "diagram";
  }

  /** The focus goes into the what-if when it is asked for, and back when it is closed. */
  private async followReorder(open?: boolean): Promise<void> {
    if (open === undefined) return;
    if (open) {
      this.reorderOpener = focusedIn(this.shadowRoot);
      this.front = "diagram";
    }
    await this.scan?.engine.painted();
    const inStage = (selector: string) => this.stage?.renderRoot.querySelector<HTMLElement>(selector);
    const opener = this.reorderOpener?.offsetParent ? this.reorderOpener : inStage(".figure");
    (open ? inStage("catscan-reorder") : opener)?.focus();
  }

  private bringToFront(pane: PaneName): void {
    // The header's button would stay pressed for a load order that is out of sight, and a tap would close it.
    if (this.state.view === "launch" && pane !== "diagram" && this.showsOnePane) this.change({ view: undefined }, true);
    this.front = pane;
    if (pane !== "diagram") this.side = pane;
  }

  private get showsOnePane(): boolean {
    return !!this.renderRoot.querySelector<HTMLElement>(".switch.one")?.offsetParent;
  }

  /** Reports whether a change is to be seen in the middle pane, which must then come to the front. */
  private opensInMiddle(before: ViewState, now: ViewState): boolean {
    const viewOpened = !!now.view && (before.view !== now.view || before.message !== now.message);
    const classOpened = this.front === "classes" && before.class !== now.class;
    // Choosing a finding may change the mode too, but leaves its pane in front, as it is read in place.
    const modeChosen = before.mode !== now.mode && before.finding === now.finding;
    return viewOpened || classOpened || modeChosen;
  }

  override willUpdate(changed: PropertyValues): void {
    const before = this.lastShown;
    if (changed.has("scan") || before?.process !== this.state.process) this.heldHome = undefined;
    this.lastShown = this.shown;
    if (before && this.opensInMiddle(before, this.lastShown)) this.front = "diagram";
    // Other files start with no class chosen, and may open on one of the same name.
    if (changed.has("scan") && !this.state.class && this.stage?.hasUpdated) this.stage.scrollToTop();
    const sides = this.panes.filter((pane) => pane !== "diagram");
    if (!this.panes.includes(this.front)) this.front = sides[0] ?? "diagram";
    if (!this.panes.includes(this.side)) this.side = sides[0] ?? "findings";
  }

  /** The state that the panes show. */
  get shown(): ViewState {
    return this.state.class ? this.state : { ...(this.heldHome ?? this.home.value), ...this.state };
  }

  override render() {
    const { shown: state, language, panes } = this;
    // The panes ask nothing while the home is not settled, since its answer would outdate theirs.
    const settled = this.state.class || this.heldHome || this.home.status !== TaskStatus.PENDING;
    const scan = settled ? this.scan : undefined;
    const has = (pane: PaneName) => panes.includes(pane);
    const sides = panes.filter((pane) => pane !== "diagram");
    return html`
      <div class="panes" data-front=${this.front} data-side=${has("diagram") ? this.side : nothing}>
        ${this.renderSwitch("one", panes, this.front)}
        ${has("diagram") ? this.renderSwitch("two", sides, this.side) : nothing}
        ${has("classes") ? html`<catscan-classes class="classes" .scan=${scan} .state=${state} .language=${language} @catscan-change=${this.followClass}></catscan-classes>` : nothing}
        ${has("diagram") ? this.renderMiddle(scan, state) : nothing}
        ${has("findings") ? html`<catscan-findings class="findings" .scan=${scan} .state=${state} .language=${language} .canAdd=${this.canAdd} @catscan-change=${this.followFinding}></catscan-findings>` : nothing}
      </div>
      <catscan-bytes .scan=${scan} .state=${state} .language=${language}></catscan-bytes>`;
  }

  private renderSwitch(room: string, panes: PaneName[], chosen: PaneName) {
    if (panes.length < 2) return nothing;
    const choices = panes.map((pane) => ({ value: pane, label: this.say(pane) }));
    return html`<div class="switch ${room}">${segments(this.say("pane"), choices, chosen, (pane) => this.bringToFront(pane as PaneName))}</div>`;
  }

  private renderMiddle(scan: Scan | undefined, state: ViewState) {
    const { language } = this;
    switch (state.view) {
      case "launch":
        return html`<catscan-launch class="diagram" .scan=${scan} .state=${state} .language=${language}></catscan-launch>`;
      case "library":
        return html`<catscan-library class="diagram" .scan=${scan} .state=${state} .language=${language}></catscan-library>`;
      case "lookup":
        return html`<catscan-lookup class="diagram" .scan=${scan} .state=${state} .language=${language}></catscan-lookup>`;
      default:
        return html`<catscan-stage class="diagram" .scan=${scan} .state=${state} .language=${language}
          .theme=${this.theme}><slot name="actions" slot="actions"></slot></catscan-stage>`;
    }
  }

  static override styles = [
    base,
    css`
      :host { display: block; min-height: 0; container-type: inline-size; }
      .panes { display: grid; height: 100%; grid-template: auto minmax(0, 1fr) / auto minmax(0, 1fr) auto; }
      .panes > * { min-width: 0; min-height: 0; }
      .classes { grid-area: 2 / 1; width: clamp(220px, 16.5cqw, 320px); border-right: 1px solid var(--line); }
      .diagram { grid-area: 1 / 2 / 3; background: var(--ground); }
      .findings { grid-area: 2 / 3; width: clamp(320px, 26cqw, 480px); border-left: 1px solid var(--line); }
      .panes:not([data-side]) .findings { grid-column: 2 / 4; width: auto; }
      .switch { display: none; padding: 10px 14px 0; }
      .segments { display: flex; }
      .segments button { flex: 1; }
      @container (760px <= width < 1120px) {
        .switch.two { display: block; grid-area: 1 / 3; border-left: 1px solid var(--line); }
        [data-side] .classes { grid-area: 2 / 3; width: 320px; border-right: 0; border-left: 1px solid var(--line); }
        [data-side="classes"] .findings, [data-side="findings"] .classes { display: none; }
      }
      @container (width < 760px) {
        .switch.one { display: block; grid-area: 1 / 1 / 2 / 4; padding: 8px 10px; border-bottom: 1px solid var(--line); }
        .panes > :is(.classes, .diagram, .findings) { grid-area: 2 / 1 / 3 / 4; width: auto; border: 0; }
        .diagram { padding-inline: 10px; }
        .panes:not([data-front="classes"]) .classes,
        .panes:not([data-front="diagram"]) .diagram,
        .panes:not([data-front="findings"]) .findings { display: none; }
      }
    `,
  ];
}
