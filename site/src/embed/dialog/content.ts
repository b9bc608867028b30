// Asks the worker for the pictures or the scene that an embed consists of.

import type { Scan } from "../../engine/engine.ts";
import { drawStandalone } from "../../engine/standalone.ts";
import { excerptViewOf } from "../../playground/scenes.ts";
import { attributeOptions, type Excerpt } from "../../protocol/generated.ts";
import type { Theme } from "../../shared/element.ts";
import { type Picture, pictureFile } from "../../shared/save.ts";
import { toFragment, type ViewState } from "../../shared/state.ts";
import type { Language } from "../../shared/words.ts";
import type { Attributes } from "./snippets.ts";

export type Form = "element" | "iframe" | "svg" | "png";

/** What is on screen. `state.screen` says whether it is a lesson, the playground or a class of the open files. */
export interface EmbedTarget {
  scan: Scan;
  state: ViewState;
}

export interface EmbedOptions {
  form: Form;
  theme: Theme;
  play: boolean;
  language: Language;
}

interface StepPicture extends Picture {
  name: string;
  /** The step's title, and what the picture shows. */
  title: string;
  alt: string;
  previous?: ViewState;
  next?: ViewState;
}

export interface EmbedContent extends StepPicture {
  form: Form;
  /** For a picture. A light file comes before a dark one. */
  files: File[];
  /** For a live figure. The scene is JSON for the element, and packed for the iframe. */
  attributes: Attributes;
  scene?: string;
  excerpt?: Excerpt;
}

export async function prepareContent(target: EmbedTarget, choices: EmbedOptions): Promise<EmbedContent> {
  const { form, theme } = choices;
  const draw = target.state.screen === "lessons" ? drawLesson : drawClass;
  const picture = await draw(target, { ...choices, theme: theme === "dark" ? "dark" : "light" });
  if (form === "element" || form === "iframe")
    return { ...picture, form, files: [], ...(await liveContent(target, choices)) };

  const file = (picture: StepPicture, suffix = "") =>
    pictureFile(picture, picture.name.replace(/[^\p{L}\p{N}_-]+/gu, "-") + suffix, form);
  const files =
    theme === "auto"
      ? [await file(picture, "-light"), await file(await draw(target, { ...choices, theme: "dark" }), "-dark")]
      : [await file(picture)];
  return { ...picture, form, files, attributes: {} };
}

async function drawClass(
  { scan, state }: EmbedTarget,
  { form, theme, play, language }: EmbedOptions,
): Promise<StepPicture> {
  const look = { theme, play: play && form === "svg" };
  const drawing = await drawStandalone(scan, state, look, language);
  const { panels, description, at, steps, name } = drawing;
  const suffix = steps?.length && !look.play ? `-${at.step}` : "";
  return { ...drawing, name: `${name}${suffix}`, title: panels?.[0]?.title ?? "", alt: description[0] ?? "" };
}

async function drawLesson({ scan, state }: EmbedTarget, { theme, language }: EmbedOptions): Promise<StepPicture> {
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

async function liveContent({ scan, state }: EmbedTarget, { form, theme, language }: EmbedOptions) {
  const look = { theme: theme === "auto" ? undefined : theme, language };
  if (state.screen === "lessons") return { attributes: { lesson: state.lesson ?? 1, step: state.step, ...look } };

  const excerpt = await scan.ask("sceneOf", { process: state.process, class: state.class }, language);
  const { scene } = excerpt;
  const { class: name, ...rest } = excerptViewOf(state, excerpt);
  const attributes: Attributes = { "class-name": name };
  for (const option of Object.keys(attributeOptions) as (keyof typeof attributeOptions)[]) {
    attributes[option] = rest[option];
    delete rest[option];
  }
  Object.assign(attributes, { view: toFragment(rest), ...look });
  if (form === "element") return { attributes, scene, excerpt };

  const { packed, refusal } = await scan.engine.ask("sceneLink", { scene }, language);
  if (!packed) throw new Error(refusal);
  return { attributes, scene: packed, excerpt };
}
