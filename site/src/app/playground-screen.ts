// Connects the playground to the app: its screen, links to scenes, and the button that opens a class in it.
import { html } from "lit";
import { Playground } from "../playground/playground.ts";
import { excerptViewOf, sceneViewOf } from "../playground/scenes.ts";
import { say } from "../playground/words.ts";
import type { AppContext, Screen } from "./context.ts";

const name = "playground";
let element: Playground | undefined;

function playground(app: AppContext): Playground {
  element ??= new Playground(app.session.engine);
  return element;
}

export const playgroundScreen: Screen = {
  name,
  label: "playground",
  render(app) {
    const { state, language, theme, session } = app;
    const page = Object.assign(playground(app), { language, theme });
    if (state.scene !== undefined) {
      page.draft.open({ op: "link", value: state.scene }, sceneViewOf(state));
      // The scene leaves the URL, as it may now be edited. These three options stay, or the files would be read again.
      const { arch, platform, loader } = state;
      queueMicrotask(() => session.change({ screen: name, arch, platform, loader }, true));
    }
    return page;
  },
  shown: (app) => ({ scan: playground(app).draft.scan, state: playground(app).shown }),
  commit: (app) => playground(app).commit(),
};

async function open(app: AppContext): Promise<void> {
  if (!app.shown) return;
  const { scan, state, language } = app.shown;
  const excerpt = await scan.ask("sceneOf", { process: state.process, class: state.class, whole: true }, language);
  playground(app).draft.open({ op: "open", value: excerpt.scene }, excerptViewOf(state, excerpt));
  app.change({ screen: name });
}

/** The button, among a class's controls, that opens it as a scene. */
export const openInPlayground = (app: AppContext) => html`
  <button slot="actions" class="item" @click=${() => open(app).catch((error) => app.session.report(error))}>
    ${say(app.language, "openHere")}
  </button>`;
