import { type Message, textOf } from "../../../shared/messages.ts";
import type { Cron } from "./crons.ts";

/** What a schedule says each time that it runs. */
export function messageOf({ payload }: Cron): string {
  const { messages = [] } = (payload.input ?? {}) as { messages?: Partial<Message>[] };
  return textOf(messages.at(-1)?.content ?? "");
}
