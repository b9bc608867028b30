import type { AppContext, Shown } from "./context.ts";

/** What an export or an embed takes: what is on screen, once all that was typed is in it. There is none if that is refused. */
export async function outgoing(app: AppContext): Promise<Shown | undefined> {
  const ready = (await app.screen?.commit?.(app)) ?? true;
  return ready ? app.shown : undefined;
}
