import type { Cron } from "./crons.ts";
import { type Message, textOf } from "./messages.ts";

/** What a schedule says each time that it runs. */
export function messageOf({ payload }: Cron): string {
  const { messages = [] } = (payload.input ?? {}) as { messages?: Partial<Message>[] };
  return textOf(messages.at(-1)?.content ?? "");
}
