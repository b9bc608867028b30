// Turns scenes into scans and links.
import { html } from "lit";
import type { ScanInput } from "../engine/engine.ts";
import type { Excerpt, Names } from "../protocol/generated.ts";
import { toSceneLink, type ViewState } from "../shared/state.ts";

export const sceneFile = "scene.json";

export const sceneInput = (scene: string): ScanInput => ({
  sources: [{ name: sceneFile, files: [{ path: sceneFile, blob: new Blob([scene]) }] }],
});

/** The part of a state that says how a scene is shown. The rest is about the files that are open. */
export function sceneViewOf(state: ViewState): ViewState {
  const { screen, scene, lesson, present, process, arch, platform, query, records, ...view } = state;
  return view;
}

/** The same for a scene cut from a process, in which the class may have another key and the images other indexes. */
export function excerptViewOf(state: ViewState, { class: key, images }: Excerpt): ViewState {
  const order = state.images?.map((index) => images[index] ?? -1).filter((index) => index >= 0);
  return { ...sceneViewOf(state), class: key, images: order };
}

/** Turns an order of an excerpt's images into one of the process's. Those that the excerpt leaves out keep their places. */
export function processOrderOf(order: number[], { images }: Excerpt): number[] {
  const moved = order.map((index) => images.indexOf(index));
  return images.map((inScene, index) => (inScene < 0 ? index : (moved.shift() ?? index)));
}

/** What follows the "#" of a link to a scene. */
export const linkFragment = (packed: string, state: ViewState) => toSceneLink(packed, sceneViewOf(state));

/** Lists the names that sharing a scene reveals. */
export const revealedNames = (reveals: Names[]) => html`
  <table class="revealed">
    ${reveals.map(({ label, names }) => html`<tr><th scope="row">${label}</th><td class="mono">${names.join(", ")}</td></tr>`)}
  </table>`;
