import { urlOptions } from "../protocol/generated.ts";

interface Codec {
  read(values: string[]): unknown;
  write(value: unknown): string[];
}

const integer = (digits = "") => Number(digits) | 0;

/** How a value of each type is read from the URL fragment, and written to it. */
const codecs = {
  string: { read: ([value = ""]: string[]) => value, write: (value: string) => [value] },
  number: { read: ([value]: string[]) => integer(value), write: (value: number) => [String(value)] },
  boolean: { read: (): boolean => true, write: (value: boolean) => (value ? ["1"] : []) },
  "string[]": { read: (values: string[]) => values, write: (values: string[]) => values },
  "number[]": {
    read: ([list = ""]: string[]) => list.split(".").map(integer),
    write: (list: number[]) => [list.join(".")],
  },
};

/** Everything that says what is on screen. A field added here is kept in the URL fragment. */
const fields = {
  /** A top-level screen; absent for the explorer. */
  screen: "string",
  /** A packed scene. Only a link has one: the playground takes it out of the address. */
  scene: "string",
  /** The link that held the scene was cut short after it. */
  cut: "boolean",
  /** The lesson, whose step is `step`, and whether it fills the window as a slide. */
  lesson: "number",
  present: "boolean",
  /** The page that follows the last lesson is shown. */
  finished: "boolean",

  // What is analysed. Changing the last three reads the files again.
  process: "string",
  arch: "string",
  platform: "string",
  loader: "string",

  // The left pane and the findings.
  /** What the left pane lists: "libraries", or absent for classes. */
  list: "string",
  query: "string",
  finding: "string",
  notes: "boolean",

  /** The middle pane: "launch", "lookup" (of `message`), "library" (named by `library`), or absent for the diagram. */
  view: "string",
  library: "string",
  message: "string",
  /** The records opened as bytes, each reached from the one before. */
  records: "string[]",

  // The diagram: a class, and the view options that Go declares.
  class: "string",
  ...urlOptions,
} as const;

type Field = keyof typeof fields;
export type ViewState = { [Name in Field]?: ReturnType<(typeof codecs)[(typeof fields)[Name]]["read"]> };
export type ViewOptions = Pick<ViewState, "class" | keyof typeof urlOptions>;

/** The part of a state that says what the diagram shows: the arguments of a "draw" request. */
export function viewOptionsOf(state: ViewState): ViewOptions {
  const names = ["class", ...Object.keys(urlOptions)] as Field[];
  return Object.fromEntries(names.map((name) => [name, state[name]]));
}

const position: Field[] = ["track", "call", "step", "unfold"];
const ofClass: Field[] = ["side", "array", "mode", "selector", "finding", "categories", ...position];
const ofProcess: Field[] = ["class", "view", "library", "message", "records", "reorder", "images", ...ofClass];

/** For each field, the others that lose their meaning, and are cleared, when it changes. */
const dependents: { [Name in Field]?: Field[] } = {
  screen: ["lesson", "present", "finished", ...position],
  lesson: position,
  process: ofProcess,
  arch: ["records", "categories", "images", ...position],
  platform: ["arch", "records", "categories", "images", ...position],
  loader: ["records", "categories", "images", ...position],
  class: ofClass,
  side: ["selector", ...position],
  array: position,
  runtime: position,
  compare: position,
  mode: position,
  selector: position,
  categories: position,
  images: ["categories", ...position],
};

/** Applies a change. A field that the patch gives as undefined is removed. */
export function applyPatch(state: ViewState, patch: ViewState): ViewState {
  const kept = { ...state };
  for (const name of Object.keys(patch) as Field[]) {
    if (String(patch[name]) === String(state[name])) continue;
    for (const dependent of dependents[name] ?? []) delete kept[dependent];
  }
  return Object.fromEntries(Object.entries({ ...kept, ...patch }).filter(([, value]) => value !== undefined));
}

const fieldCodecs = Object.entries(fields).map(([name, type]) => [name, codecs[type]] as [Field, Codec]);

export function toFragment(state: ViewState): string {
  const pairs = fieldCodecs.flatMap(([name, codec]) =>
    state[name] ? codec.write(state[name]).map((v) => [name, v]) : [],
  );
  return new URLSearchParams(pairs).toString();
}

/** Writes a link to a scene. The scene and the view are between two marks, so that a link that is cut anywhere can be told. */
export function toSceneLink(scene: string, view: ViewState): string {
  const fields = toFragment({ ...view, scene, cut: undefined });
  return `screen=playground&begin=1&${fields}&end=1`;
}

/** Reads the fields of a fragment. Where it is a link to a scene and is cut short, `cut` is set, and half a view field is dropped. */
function readFields(fragment: string): URLSearchParams {
  const params = new URLSearchParams(fragment);
  const last = fragment.slice(fragment.lastIndexOf("&") + 1);
  // A link without the marks is known to be cut only where its last field has no value.
  const cut = params.has("begin") ? !params.has("end") : params.has("scene") && !/=./.test(last);
  if (!cut) return params;
  const kept = new URLSearchParams(fragment.slice(0, fragment.length - last.length));
  kept.set("scene", params.get("scene") ?? "");
  kept.set("cut", "1");
  return kept;
}

export function fromFragment(fragment: string): ViewState {
  const params = readFields(fragment.replace(/^#/, ""));
  const given = fieldCodecs.filter(([name]) => params.has(name));
  return Object.fromEntries(given.map(([name, codec]) => [name, codec.read(params.getAll(name))]));
}

/** Adds the value to a list, or takes it out. */
export function toggled(values: string[] = [], value: string): string[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}
