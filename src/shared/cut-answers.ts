import type { Message } from "./messages.ts";

export const CUT_NOTES = {
  length: "The answer was cut short at the model's output limit.",
  credits: "The answer was cut short, because the credits left paid for no more.",
  filter: "The answer was cut short by the model provider's content filter.",
  stopped: "The answer was stopped before its end.",
};

export type Cut = keyof typeof CUT_NOTES;

/** The `finish_reason` of a message whose run was cancelled while the model wrote it. */
export const STOPPED = "cancelled";

/** Providers have several words for each cause. */
export function cutByReason(finishReason = ""): Cut | undefined {
  if (/filter|safety|sensitive|recitation/i.test(finishReason)) return "filter";
  return /length|max_tokens|insufficient_system_resource/i.test(finishReason) ? "length" : undefined;
}

/** What cut a model's message short, if anything did. */
export function cutOf(message: Message | undefined): Cut | undefined {
  if (message?.type !== "ai") return undefined;
  const { finish_reason, out_of_credits } = message.response_metadata;
  if (finish_reason === STOPPED) return "stopped";
  return out_of_credits ? "credits" : cutByReason(finish_reason);
}

/** For a result that carries an answer's text to a program or to another agent. */
export function cutFields(message: Message | undefined): { cut_by?: Cut; incomplete_because?: string } {
  const cut = cutOf(message);
  return cut ? { cut_by: cut, incomplete_because: CUT_NOTES[cut] } : {};
}

export const CONTINUE = "Continue from where you stopped.";
