import { html } from "lit";
import "../lessons/course.ts";
import type { Example } from "../protocol/generated.ts";
import type { Screen } from "./context.ts";
import { playgroundScreen } from "./playground-screen.ts";

const lessonsScreen: Screen = {
  name: "lessons",
  label: "lessons",
  render(app) {
    const explore = ({ detail: { path, ...state } }: CustomEvent<Example>) =>
      app.session.navigate({ files: { example: path }, state }, "push");
    // An error, as from a link to a step that does not exist, goes once the reader moves on.
    const moved = () => app.session.failure && app.session.dismiss();
    return html`
      <catscan-course .engine=${app.session.engine} .state=${app.state} .language=${app.language} .theme=${app.theme}
        .dark=${app.dark} @explore=${explore} @catscan-change=${moved}></catscan-course>`;
  },
};

export const screens = [lessonsScreen, playgroundScreen];
