// Scenes as core/ui/playground has them, and the way to a link. Nothing here knows the app.
import { html } from "lit";
import type { Recipe } from "../engine/engine.ts";
import { toFragment, type ViewState } from "../shared/state.ts";
import type { Language } from "../shared/words.ts";

declare module "../engine/requests.ts" {
  interface Requests {
    sceneEdit: [Edit & { scene?: string; at?: string; to?: string }, Edited | { problem: Problem }];
    sceneOf: [{ class?: string }, { scene: string; class: string; reveals: Names[] }];
    sceneLink: [{ scene: string }, Link];
  }
}

export interface Edit {
  op: "open" | "preset" | "link" | "add" | "set" | "switch" | "move" | "remove";
  field?: string;
  value?: string;
  on?: boolean;
}

export interface Edited {
  scene: string;
  outline: Image[];
  /** The place of what was added or moved. */
  at?: string;
  show: ViewState;
  classes?: string[];
}

export type Problem = Record<Language, string>;

export interface Item {
  /** Where it is now. `key` follows it when it moves. */
  at: string;
  key: string;
  name: string;
}

export interface Image extends Item {
  role: "executable" | "library" | "object" | "dlopen";
  member?: string;
  merged: boolean;
  classes: Holder[];
  categories: Holder[];
}

export interface Holder extends Item {
  base: string;
  class: string;
  load: boolean;
  realized: boolean;
  forced: boolean;
  members: Member[];
}

export interface Member extends Item {
  owner?: string;
}

export interface Names {
  label: string;
  names: string[];
}

export interface Link {
  packed?: string;
  refusal?: string;
  reveals: Names[];
}

export const sceneFile = "scene.json";

export const sceneRecipe = (scene: string): Recipe => ({
  sources: [{ name: sceneFile, files: [{ path: sceneFile, blob: new Blob([scene]) }] }],
});

/** The part of a state that says how a scene is shown. The rest is about the files that are open. */
export function viewOf(state: ViewState): ViewState {
  const { screen, scene, lesson, present, process, arch, platform, query, records, ...view } = state;
  return view;
}

/** The same for a scene cut from real files, where the class has `key` and a what-if's places mean nothing. */
export function viewOfExcerpt(state: ViewState, key: string): ViewState {
  return { ...viewOf(state), class: key, categories: undefined, images: undefined };
}

/** What follows the "#" of a link to a scene. */
export const linkFragment = (packed: string, state: ViewState): string =>
  toFragment({ ...viewOf(state), screen: "playground", scene: packed });

/** Lists the names in a scene. */
export const revealed = (reveals: Names[]) => html`
  <table class="revealed">
    ${reveals.map(({ label, names }) => html`<tr><th scope="row">${label}</th><td class="mono">${names.join(", ")}</td></tr>`)}
  </table>`;
