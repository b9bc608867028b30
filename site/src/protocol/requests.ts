import type { Requests } from "./generated.ts";

export type RequestName = keyof Requests;
/** Go reads a missing argument as its zero value. Any request about a scan may name one of its processes. */
export type Args<Name extends RequestName> = Partial<Requests[Name][0]> & { process?: string };
/** Every string in a reply is plain text in the reader's language. */
export type Reply<Name extends RequestName> = Requests[Name][1];
