// The worker's requests and replies, as core/ui/view has them. Every string is plain text in the reader's language.
import type { ViewState } from "../shared/state.ts";
import type { Drawing, Look, Subject } from "./drawing.ts";

/** Each request by name. Another file may add its own, by merging into this interface. */
export interface Requests {
  summary: [object, Summary];
  home: [object, ViewState];
  classes: [{ query?: string; class?: string; others: boolean; offset: number; count: number }, ClassRows];
  findings: [{ finding?: string; notes?: boolean; opened: Record<string, boolean>; longer: string[] }, Findings];
  draw: [Subject & Look, ClassDrawing];
  launch: [{ count: number }, Launch];
  lookup: [{ message?: string }, Lookups];
  record: [{ record: string; count: number }, Bytes];
  report: [{ format: "markdown" | "json"; finding?: string; notes?: boolean }, string];
  /** The size of the WebAssembly memory in bytes. It never shrinks, so this is also its peak. */
  memory: [object, number];
}

export type RequestName = keyof Requests;
export type Args<Name extends RequestName> = Requests[Name][0] & { process?: string };
export type Reply<Name extends RequestName> = Requests[Name][1];

export interface Progress {
  text: string;
  done: number;
  total: number;
}

export interface Choice {
  value: string;
  label: string;
}

export interface Choices {
  chosen: string;
  choices: Choice[];
}

export interface Badge {
  severity: "error" | "warning" | "note";
  text: string;
  title?: string;
}

/** Files that were not analysed, and why. */
export interface Problems {
  title: string;
  lines: string[];
}

export interface Summary {
  unread?: Problems;
  refused?: Problems;
  skipped?: Problems;
  /** Absent where nothing could be analysed. */
  counts?: string;
  process: Choices;
  arch: Choices;
  platform: Choices;
}

export interface ClassRow {
  kind: "heading" | "others" | "code" | "action";
  title: string;
  detail?: string;
  badge?: Badge;
  target?: ViewState;
}

export interface ClassRows {
  total: number;
  /** The row of the chosen class, or -1. */
  chosen: number;
  offset: number;
  rows: ClassRow[];
}

export interface Definition {
  verdict: string;
  runs?: boolean;
  name: string;
  signature?: string;
  where: string;
  details?: string;
}

export interface Finding {
  key: string;
  title: string;
  badge: Badge;
  target: ViewState;
  definitions?: Definition[];
  moreDefinitions?: string;
  doubt?: string;
  /** Only the chosen finding has the rest. */
  sentences?: { label: string; text: string }[];
  confirm?: { label: string; text: string; code: string };
  unknownOwner?: boolean;
  canReorder?: boolean;
}

export interface Group {
  key: string;
  /** Absent for a finding on its own. */
  title?: string;
  badge: Badge;
  /** A closed group has a preview instead of findings. */
  preview?: string[];
  findings?: Finding[];
  more?: string;
}

export interface Findings {
  badges?: Badge[];
  /** Stands in for the findings where there are none. It is `clean` only if everything was read. */
  verdict?: { text: string; clean: boolean };
  groups?: Group[];
  more?: string;
  notes?: string;
  caveats?: string[];
}

export interface ClassDrawing {
  key?: string;
  name?: string;
  detail?: string;
  record?: string;
  drawing?: Drawing;
  /** Why there is no drawing. */
  empty?: string;
}

export interface Launch {
  loader: Choices;
  sections: { title: string; text: string; rows?: LaunchRow[]; numbered?: boolean; more?: string }[];
}

export interface LaunchRow {
  title: string;
  detail?: string;
  badge?: Badge;
  link?: string;
  target?: ViewState;
}

export interface Lookups {
  lookups?: Lookup[];
  remarks?: Line[];
}

export interface Lookup {
  title: string;
  verdict: string;
  found: boolean;
  lines: Line[];
  target?: ViewState;
}

export interface Line {
  depth: number;
  text: string;
}

export interface Bytes {
  title: string;
  detail: string;
  fields?: { offset: string; name: string; bytes: string; value: string; meaning: string; record?: string }[];
  more?: string;
}
