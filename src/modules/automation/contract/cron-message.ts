import { type Message, textOf } from "../../../shared/messages.ts";
import type { Cron } from "./crons.ts";

/** The message that a schedule sends on each run. */
export function messageOf({ payload }: Cron): string {
  const { messages = [] } = (payload.input ?? {}) as { messages?: Partial<Message>[] };
  return textOf(messages.at(-1)?.content ?? "");
}
