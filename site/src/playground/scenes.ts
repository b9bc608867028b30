// Turns scenes into scans and links.
import { html } from "lit";
import type { ScanInput } from "../engine/engine.ts";
import type { Names } from "../protocol/generated.ts";
import { toFragment, type ViewState } from "../shared/state.ts";

export const sceneFile = "scene.json";

export const sceneInput = (scene: string): ScanInput => ({
  sources: [{ name: sceneFile, files: [{ path: sceneFile, blob: new Blob([scene]) }] }],
});

/** The part of a state that says how a scene is shown. The rest is about the files that are open. */
export function sceneViewOf(state: ViewState): ViewState {
  const { screen, scene, lesson, present, process, arch, platform, query, records, ...view } = state;
  return view;
}

/** The same for a scene cut from real files, in which the class has the key `key` and a what-if's indexes do not apply. */
export function excerptViewOf(state: ViewState, key: string): ViewState {
  return { ...sceneViewOf(state), class: key, categories: undefined, images: undefined };
}

/** What follows the "#" of a link to a scene. */
export const linkFragment = (packed: string, state: ViewState): string =>
  toFragment({ ...sceneViewOf(state), screen: "playground", scene: packed });

/** Lists the names that sharing a scene reveals. */
export const revealedNames = (reveals: Names[]) => html`
  <table class="revealed">
    ${reveals.map(({ label, names }) => html`<tr><th scope="row">${label}</th><td class="mono">${names.join(", ")}</td></tr>`)}
  </table>`;
