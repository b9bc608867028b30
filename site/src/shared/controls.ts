import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Badge, Choice } from "../engine/requests.ts";
import { type Icon, icon } from "./icons.ts";

type Choose = (value: string) => void;

export const select = (label: string, choices: Choice[], chosen: string, choose: Choose) => html`
  <span class="select">
    <select aria-label=${label} title=${label} @change=${(event: Event) => choose(inputValue(event))}>
      ${choices.map((choice) => html`<option value=${choice.value} .selected=${live(choice.value === chosen)}>${choice.label}</option>`)}
    </select>
    ${icon("down")}
  </span>`;

export const segments = (label: string, choices: Choice[], chosen: string, choose: Choose) => html`
  <div class="segments" role="group" aria-label=${label}>
    ${choices.map((choice) => html`<button aria-pressed=${choice.value === chosen} @click=${() => choose(choice.value)}>${choice.label}</button>`)}
  </div>`;

/** A button that cannot act stays focusable, so that the keyboard keeps its place at the end of a run. */
export const iconButton = (name: Icon, label: string, act: ((event: Event) => void) | undefined, look = "") => html`
  <button class="button square ${look}" aria-label=${label} title=${label} aria-disabled=${!act} @click=${act}>
    ${icon(name)}
  </button>`;

export const badge = (value?: Badge) =>
  value
    ? html`<span class="badge ${value.severity}" title=${value.title ?? nothing}>${icon(value.severity)}${value.text}</span>`
    : nothing;

export const inputValue = (event: Event) => (event.target as HTMLInputElement).value;
