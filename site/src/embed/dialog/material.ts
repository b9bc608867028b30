// Asks the worker for all that one form of an embed is made of.
import { subjectOf } from "../../engine/drawing.ts";
import type { Scan } from "../../engine/engine.ts";
import { type Names, viewOf, viewOfExcerpt } from "../../playground/scenes.ts";
import type { Theme } from "../../shared/element.ts";
import { toPng } from "../../shared/save.ts";
import { toFragment, type ViewState } from "../../shared/state.ts";
import type { Language } from "../../shared/words.ts";
import type { Attributes } from "./snippets.ts";

export type Form = "element" | "iframe" | "svg" | "png";

/** What is on screen. `state.screen` says whether it is a lesson, the playground or a class of the open files. */
export interface Subject {
  scan: Scan;
  state: ViewState;
}

export interface Choices {
  form: Form;
  theme: Theme;
  play: boolean;
  language: Language;
}

interface Picture {
  svg: string;
  width: number;
  height: number;
  name: string;
  /** The step's title, and what the picture shows. */
  title: string;
  alt: string;
  previous?: ViewState;
  next?: ViewState;
}

export interface Material extends Picture {
  form: Form;
  /** For a picture. A light file comes before a dark one. */
  files: File[];
  /** For a live figure. The scene is JSON for the element, and packed for the iframe. */
  attributes: Attributes;
  scene?: string;
  reveals?: Names[];
}

export async function prepare(subject: Subject, choices: Choices): Promise<Material> {
  const { form, theme } = choices;
  const draw = subject.state.screen === "lessons" ? drawLesson : drawClass;
  const picture = await draw(subject, { ...choices, theme: theme === "dark" ? "dark" : "light" });
  if (form === "element" || form === "iframe")
    return { ...picture, form, files: [], ...(await live(subject, choices)) };

  const file = async (picture: Picture, suffix = "") => {
    const name = `${picture.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}${suffix}.${form}`;
    return form === "png"
      ? new File([await toPng(picture)], name, { type: "image/png" })
      : new File([picture.svg], name, { type: "image/svg+xml" });
  };
  const files =
    theme === "auto"
      ? [await file(picture, "-light"), await file(await draw(subject, { ...choices, theme: "dark" }), "-dark")]
      : [await file(picture)];
  return { ...picture, form, files, attributes: {} };
}

async function drawClass({ scan, state }: Subject, { form, theme, play, language }: Choices): Promise<Picture> {
  const look = { theme, standalone: true, play: play && form === "svg" };
  const { drawing, name, empty } = await scan.ask(
    "draw",
    { ...subjectOf(state), process: state.process, ...look },
    language,
  );
  if (!drawing) throw new Error(empty);
  const { panels, description, at, steps } = drawing;
  const suffix = steps?.length && !look.play ? `-${at.step}` : "";
  return { ...drawing, name: `${name}${suffix}`, title: panels?.[0]?.title ?? "", alt: description[0] ?? "" };
}

async function drawLesson({ scan, state }: Subject, { theme, language }: Choices): Promise<Picture> {
  const { lesson = 1, step = 1 } = state;
  const frame = await scan.engine.ask("lesson", { lesson, step, theme, standalone: true }, language);
  const { title = "", steps = 0 } = frame.course[lesson - 1] ?? {};
  const plain = (sentence: string) => sentence.replaceAll("`", "");
  return {
    ...frame,
    title: `${step}/${steps} · ${plain(frame.title)}`,
    alt: plain(`${title} · ${frame.title}`),
    previous: step > 1 ? { step: step - 1 } : undefined,
    next: step < steps ? { step: step + 1 } : undefined,
  };
}

async function live({ scan, state }: Subject, { form, theme, language }: Choices) {
  const look = { theme: theme === "auto" ? undefined : theme, language };
  if (state.screen === "lessons") return { attributes: { lesson: state.lesson ?? 1, step: state.step, ...look } };

  const excerpt = await scan.ask("sceneOf", { process: state.process, class: state.class }, language);
  const { scene, reveals } = excerpt;
  // The middle pane is always the diagram, as in the pictures, and no finding is open.
  const {
    class: name,
    side,
    runtime,
    step,
    view,
    message,
    finding,
    ...rest
  } = state.screen ? viewOf(state) : viewOfExcerpt(state, excerpt.class);
  const attributes = { "class-name": name, side, runtime, step, view: toFragment(rest), ...look };
  if (form === "element") return { attributes, scene, reveals };

  const { packed, refusal } = await scan.engine.ask("sceneLink", { scene }, language);
  if (!packed) throw new Error(refusal);
  return { attributes, scene: packed, reveals };
}
