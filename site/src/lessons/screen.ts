import { html } from "lit";
import type { Screen } from "../app/screens.ts";
import "./course.ts";
import type { Frame } from "./frame.ts";

export const lessonsScreen: Screen = {
  name: "lessons",
  label: "lessons",
  render(app) {
    const explore = ({ detail }: CustomEvent<NonNullable<Frame["example"]>>) =>
      app.session.go({ files: { example: detail.path }, state: { class: detail.class } }, "push");
    return html`
      <catscan-course .engine=${app.session.engine} .state=${app.state} .language=${app.language} .theme=${app.theme}
        .dark=${app.dark} @explore=${explore}></catscan-course>`;
  },
};
