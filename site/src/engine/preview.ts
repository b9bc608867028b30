import type { RequestName } from "../protocol/requests.ts";
import { type Packed, unpack } from "./unpack.ts";

type Fields = Record<string, unknown>;

/** A request that the build made of the real engine, with its reply. */
interface Exchange {
  request: RequestName;
  args: Fields;
  reply: unknown;
}

/** Gives equal text for arguments that Go reads alike: to Go, a missing field and an empty one are the same. */
function canonical(args: Fields): string {
  const isEmpty = (value: unknown) => !value || (typeof value === "object" && Object.keys(value).length === 0);
  const names = Object.keys(args).filter((name) => name !== "width" && !isEmpty(args[name]));
  return JSON.stringify(names.sort().map((name) => [name, args[name]]));
}

/** The replies for an example's first screen, which site/preview.js recorded. They are shown until the worker has started. */
export class Preview {
  readonly example: string;
  private readonly exchanges: Promise<Exchange[]>;

  constructor({ example, recording }: { example: string; recording: Packed }) {
    this.example = example;
    const read = async () => unpack(recording, "application/json").json();
    // A browser that cannot unpack this cannot start the worker either, and is told so then.
    this.exchanges = read().catch(() => []);
  }

  /** Gives the recorded reply, if there is one. A picture is the one that was drawn for the nearest width. */
  async find(request: RequestName, args: Fields): Promise<unknown> {
    const wanted = canonical(args);
    const distance = (exchange: Exchange) => Math.abs(Number(exchange.args.width ?? 0) - Number(args.width ?? 0));
    const matches = (await this.exchanges).filter((one) => one.request === request && canonical(one.args) === wanted);
    return matches.sort((a, b) => distance(a) - distance(b))[0]?.reply;
  }
}
