import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Badge, SelectOption } from "../protocol/generated.ts";
import { type Icon, icon } from "./icons.ts";
import { wrapNames } from "./wrap.ts";

type Choose = (value: string) => void;

export const select = (label: string, choices: SelectOption[], chosen: string, choose: Choose) => html`
  <span class="select">
    <select aria-label=${label} title=${label} @change=${(event: Event) => choose(inputValue(event))}>
      ${choices.map((choice) => html`<option value=${choice.value} .selected=${live(choice.value === chosen)}>${choice.label}</option>`)}
    </select>
    ${icon("down")}
  </span>`;

export const segments = (label: string, choices: SelectOption[], chosen: string, choose: Choose) => html`
  <div class="segments" role="group" aria-label=${label}>
    ${choices.map((choice) => html`<button aria-pressed=${choice.value === chosen} @click=${() => choose(choice.value)}>${choice.label}</button>`)}
  </div>`;

/** Without `onClick` the button is disabled but stays focusable, so that the keyboard keeps its place at the last step. */
export const iconButton = (
  name: Icon,
  label: string,
  onClick: ((event: Event) => void) | undefined,
  classes = "",
) => html`
  <button class="button square ${classes}" aria-label=${label} title=${label} aria-disabled=${!onClick} @click=${onClick}>
    ${icon(name)}
  </button>`;

export const badge = (value?: Badge) =>
  value
    ? html`<span class="badge ${value.severity}" title=${value.title ?? nothing}>${icon(value.severity as Icon)}${value.text}</span>`
    : nothing;

/** Says whether the outcome is good or needs attention. */
export const verdictNotice = (good: boolean, text: string | undefined) =>
  html`<div class="notice ${good ? "good" : "warning"}">${icon(good ? "check" : "warning")}<p>${wrapNames(text)}</p></div>`;

export const inputValue = (event: Event) => (event.target as HTMLInputElement).value;
