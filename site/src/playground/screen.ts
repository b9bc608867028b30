// The playground's place in the app: a screen, the way in from a class, and links.
import { html } from "lit";
import type { App } from "../app/app.ts";
import type { Screen } from "../app/screens.ts";
import { Playground } from "./playground.ts";
import { viewOf, viewOfExcerpt } from "./scenes.ts";
import { say } from "./words.ts";

const name = "playground";
let element: Playground | undefined;

function playground(app: App): Playground {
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
      page.draft.open({ op: "link", value: state.scene }, viewOf(state));
      // The address must not go on naming a scene that is then edited. Without these three the files would be read again.
      const { arch, platform, loader } = state;
      queueMicrotask(() => session.change({ screen: name, arch, platform, loader }, true));
    }
    return page;
  },
  shown: (app) => ({ scan: playground(app).draft.scan, state: playground(app).shown }),
};

async function open(app: App): Promise<void> {
  if (!app.shown) return;
  const { scan, state, language } = app.shown;
  const { scene, class: key } = await scan.ask("sceneOf", { process: state.process, class: state.class }, language);
  playground(app).draft.open({ op: "open", value: scene }, viewOfExcerpt(state, key));
  app.change({ screen: name });
}

/** The button, among a class's controls, that opens it as a scene. */
export const openInPlayground = (app: App) => html`
  <button slot="actions" class="link" style="margin-inline-start: 8px" @click=${() => open(app).catch((error) => app.session.report(error))}>
    ${say(app.language, "openHere")}
  </button>`;
