interface Codec<T> {
  read(values: string[]): T;
  write(value: T): string[];
}

const text: Codec<string> = { read: (values) => values[0] ?? "", write: (value) => [value] };
const texts: Codec<string[]> = { read: (values) => values, write: (values) => values };
const flag: Codec<boolean> = { read: () => true, write: (value) => (value ? ["1"] : []) };
const whole = (digits = "") => Number(digits) | 0;
const number: Codec<number> = { read: (values) => whole(values[0]), write: (value) => [String(value)] };
const numbers: Codec<number[]> = {
  read: (values) => text.read(values).split(".").map(whole),
  write: (values) => [values.join(".")],
};

/** Everything that says what is on screen. A field added here is kept in the URL fragment. */
const fields = {
  /** A top-level screen; absent for the explorer. */
  screen: text,
  /** A packed scene. Only a link has one: the playground takes it out of the address. */
  scene: text,
  /** The lesson, whose step is `step`, and whether it fills the window as a slide. */
  lesson: number,
  present: flag,

  // What is analysed. Changing the last three reads the files again.
  process: text,
  arch: text,
  platform: text,
  loader: text,

  // The class list and the findings.
  query: text,
  finding: text,
  notes: flag,

  /** The middle pane: "launch", "lookup" (of `message`), or absent for the diagram. */
  view: text,
  message: text,
  /** The records opened as bytes, each reached from the one before. */
  records: texts,

  // The diagram: a class, and the fields of a DrawRequest.
  class: text,
  side: text,
  array: text,
  runtime: text,
  compare: text,
  mode: text,
  selector: text,
  track: text,
  call: number,
  step: number,
  unfold: texts,
  reorder: flag,
  categories: numbers,
  images: numbers,
};

type Field = keyof typeof fields;
export type ViewState = { [Name in Field]?: ReturnType<(typeof fields)[Name]["read"]> };

const position: Field[] = ["track", "call", "step", "unfold"];
const ofClass: Field[] = ["side", "array", "mode", "selector", "finding", "categories", ...position];
const ofProcess: Field[] = ["class", "view", "message", "records", "reorder", "images", ...ofClass];

/** The fields that lose their meaning when another changes. */
const dependents: { [Name in Field]?: Field[] } = {
  screen: ["lesson", "present", ...position],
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
export function advance(state: ViewState, patch: ViewState): ViewState {
  const kept = { ...state };
  for (const name of Object.keys(patch) as Field[]) {
    if (String(patch[name]) === String(state[name])) continue;
    for (const dependent of dependents[name] ?? []) delete kept[dependent];
  }
  return Object.fromEntries(Object.entries({ ...kept, ...patch }).filter(([, value]) => value !== undefined));
}

const codecs = Object.entries(fields) as [Field, Codec<unknown>][];

export function toFragment(state: ViewState): string {
  const pairs = codecs.flatMap(([name, codec]) => (state[name] ? codec.write(state[name]).map((v) => [name, v]) : []));
  return new URLSearchParams(pairs).toString();
}

export function fromFragment(fragment: string): ViewState {
  const params = new URLSearchParams(fragment.replace(/^#/, ""));
  const given = codecs.filter(([name]) => params.has(name));
  return Object.fromEntries(given.map(([name, codec]) => [name, codec.read(params.getAll(name))]));
}

/** Adds the value to a list, or takes it out. */
export function toggled(values: string[] = [], value: string): string[] {
  return values.includes(value) ? values.filter((other) => other !== value) : [...values, value];
}
