import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import type { Drawing, Position, Track } from "../protocol/generated.ts";
import { iconButton, inputValue } from "../shared/controls.ts";
import { icon } from "../shared/icons.ts";
import { base } from "../shared/styles.ts";
import { Pane } from "./pane.ts";

/** Long enough for a slide to end and its caption to be seen. */
const playInterval = 1600;

/** A search through more lists than this gets a slider instead of dots. */
const maxDots = 8;

/** Moves through a drawing's calls and steps. */
@customElement("catscan-stepper")
export class Stepper extends Pane {
  @property({ attribute: false }) drawing!: Drawing;
  @state() private playing = false;
  private timer?: number;

  /** Takes one step, and reports whether there was one to take. */
  step(direction: "previous" | "next"): boolean {
    const position = this.drawing[direction];
    if (position) this.go(position);
    return !!position;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.playing = false;
  }

  override willUpdate(changed: PropertyValues): void {
    // Anything that drops the position, such as another class, stops playing.
    if (changed.has("state") && this.state.step === undefined) this.playing = false;
    if (changed.has("drawing") && !this.drawing.next) this.playing = false;
  }

  override updated(): void {
    clearTimeout(this.timer);
    if (this.playing) this.timer = setTimeout(() => this.change({ ...this.drawing.next }, true), playInterval);
  }

  private go(position: Partial<Position>): void {
    this.playing = false;
    this.change(position, true);
  }

  private togglePlay(): void {
    this.playing = !this.playing;
    // From the opening picture, or from the end, playing starts at the first step.
    const { first, next } = this.drawing;
    if (this.playing) this.change({ ...(next && this.state.step ? next : first) }, true);
  }

  override render() {
    const { tracks, previous, next } = this.drawing;
    return html`
      <div class="tracks">${tracks?.map((track) => this.renderTrack(track))}</div>
      <div class="row end">
        ${this.renderSteps()}
        ${iconButton("left", this.say("previous"), previous && (() => this.go(previous)))}
        <button class="button play" ?hidden=${!previous && !next} @click=${this.togglePlay}>
          ${icon(this.playing ? "pause" : "play")}${this.say(this.playing ? "pause" : "play")}
        </button>
        ${iconButton("right", this.say("next"), next && (() => this.go(next)))}
      </div>`;
  }

  private renderSteps() {
    const { steps, at } = this.drawing;
    const go = (step: number) => this.go({ ...at, step });
    if (steps.length > maxDots) {
      return html`<input type="range" aria-label=${this.say("steps")} min="1" max=${steps.length} .value=${String(at.step)}
        @input=${(event: Event) => go(Number(inputValue(event)))}>`;
    }
    const dot = (title: string, i: number) => html`
      <button aria-label=${title} title=${title} aria-current=${i + 1 === at.step ? "step" : nothing} @click=${() => go(i + 1)}></button>`;
    return html`<div class="steps" role="group" aria-label=${this.say("steps")}>${steps.map(dot)}</div>`;
  }

  private renderTrack({ track, label, calls }: Track) {
    const { at } = this.drawing;
    return html`
      <div class="row" role="group" aria-label=${label}>
        <span class="muted small">${label}</span>
        ${repeat(
          calls,
          ({ call }) => call,
          ({ call, label }, i) => html`
            ${call > (calls[i - 1]?.call ?? call) + 1 ? html`<span class="muted">…</span>` : nothing}
            <button class="button call" title=${label} aria-current=${at.track === track && at.call === call}
              @click=${() => this.go({ track, call, step: 1 })}><span>${at.track === track ? label : call}</span></button>`,
        )}
      </div>`;
  }

  static override styles = [
    base,
    css`
      :host { display: flex; flex-wrap: wrap; align-items: end; gap: 8px 12px; }
      .tracks { flex: 1 1 280px; min-width: 0; display: flex; flex-wrap: wrap; gap: 6px 16px; }
      .row { gap: 6px; }
      .call { min-height: 28px; padding: 2px 9px; font-size: 12.5px; }
      .call span { max-width: 9em; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
      .play { min-width: 78px; }
      input { padding: 0; border: 0; background: none; accent-color: var(--ink); }
      .steps { display: flex; }
      .steps button { display: grid; place-items: center; width: 24px; height: 24px; border-radius: 12px; }
      .steps button::before { content: ""; width: 9px; height: 9px; border: 1.5px solid var(--muted); border-radius: 5px; }
      .steps button:hover { background: var(--line); }
      .steps [aria-current]::before { width: 18px; border-color: var(--ink); background: var(--ink); }
    `,
  ];
}
