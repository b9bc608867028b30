// The diagram's request and reply, as core/draw/diagram has them.
import type { Choice } from "./requests.ts";

export interface Position {
  track: string;
  call: number;
  step: number;
}

/** What to draw: the part that belongs to the view state. */
export interface Subject extends Partial<Position> {
  class?: string;
  side?: string;
  array?: string;
  runtime?: string;
  compare?: string;
  mode?: string;
  selector?: string;
  unfold?: string[];
  reorder?: boolean;
  categories?: number[];
  images?: number[];
}

/** How to draw it. */
export interface Look {
  theme?: string;
  width?: number;
  animate?: boolean;
  compact?: boolean;
  hideVerdicts?: boolean;
  standalone?: boolean;
  play?: boolean;
}

export function subjectOf(state: Subject): Subject {
  const { side, array, runtime, compare, mode, selector, track, call, step, unfold, reorder, categories, images } =
    state;
  const position = { track, call, step, unfold };
  return {
    class: state.class,
    side,
    array,
    runtime,
    compare,
    mode,
    selector,
    reorder,
    categories,
    images,
    ...position,
  };
}

export interface Drawing {
  svg: string;
  width: number;
  height: number;
  side: string;
  array: string;
  runtime: string;
  mode: string;
  sides: Choice[];
  arrays: Choice[];
  runtimes: Choice[];
  modes: Choice[];
  selectors: string[];
  at: Position;
  first: Position;
  previous?: Position;
  next?: Position;
  tracks: Track[];
  steps: string[];
  panels: Caption[];
  notices: Notice[];
  description: string[];
  order?: Order;
}

export interface Track {
  track: string;
  label: string;
  calls: { call: number; label: string }[];
}

export interface Caption {
  title: string;
  text: string;
  codeTitle: string;
  code: { text: string; current: boolean }[];
}

export interface Notice {
  kind: "info" | "assumption" | "warning" | "whatif";
  text: string;
  action?: { label: string; runtime?: string };
}

export interface Movable {
  index: number;
  label: string;
  detail: string;
}

export interface Order {
  categories: Movable[];
  images: Movable[];
  summary: string;
  changes: { class: string; side: string; selector: string; text: string }[];
}
