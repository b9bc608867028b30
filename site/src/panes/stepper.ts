import { css, html, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Drawing, Position } from "../protocol/generated.ts";
import { iconButton, inputValue, select } from "../shared/controls.ts";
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
    const { previous, next } = this.drawing;
    return html`
      ${iconButton("left", this.say("previous"), previous && (() => this.go(previous)))}
      <button class="button play" ?hidden=${!previous && !next} @click=${this.togglePlay}>
        ${icon(this.playing ? "pause" : "play")}<span>${this.say(this.playing ? "pause" : "play")}</span>
      </button>
      ${iconButton("right", this.say("next"), next && (() => this.go(next)))}
      ${this.renderSteps()}
      ${this.renderCalls()}`;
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

  /** The calls of all tracks, in one menu. The swizzles, and a track that makes no call, are one choice each. */
  private renderCalls() {
    const { tracks, at } = this.drawing;
    const choices = tracks.flatMap(({ track, label, calls }) => {
      const word = track === "replay" ? "replayOf" : "callOf";
      if (calls.length === 0 || track === "hooks") return [{ value: `${track} 1`, label }];
      return calls.map(({ call, label }) => ({ value: `${track} ${call}`, label: this.say(word, { label }) }));
    });
    const choose = (value: string) => {
      const [track, call] = value.split(" ");
      this.go({ track, call: Number(call), step: 1 });
    };
    return choices.length > 1 ? select(this.say("call"), choices, `${at.track} ${at.call}`, choose) : nothing;
  }

  static override styles = [
    base,
    css`
      :host { display: flex; align-items: center; gap: 6px; }
      .play { flex: none; min-width: 78px; }
      .select { margin-inline-start: auto; max-width: 22em; font-size: 12.5px; }
      @container (width < 520px) {
        .play { min-width: 0; width: 30px; padding: 0; }
        .play span { position: absolute; clip-path: inset(50%); }
      }
      input { padding: 0; border: 0; background: none; accent-color: var(--ink); }
      .steps { display: flex; flex: none; }
      .steps button { display: grid; place-items: center; width: 24px; height: 24px; border-radius: 12px; }
      .steps button::before { content: ""; width: 9px; height: 9px; border: 1.5px solid var(--muted); border-radius: 5px; }
      .steps button:hover { background: var(--line); }
      .steps [aria-current]::before { width: 18px; border-color: var(--ink); background: var(--ink); }
    `,
  ];
}
