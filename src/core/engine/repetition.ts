import type { Message } from "../../shared/messages.ts";

const LONGEST_CYCLE = 3;

/** The calls are refused with a warning the third time, and the run stops the fourth. */
export const REPEATS_TO_WARN = 3;
export const REPEATS_TO_STOP = 4;

/** How many times in a row the current turn has ended with the same step, or short cycle of steps. */
export function repeatCount(messages: Message[]): number {
  const steps = messages
    .slice(messages.findLastIndex(({ type }) => type === "human") + 1)
    .flatMap((message) =>
      message.type === "ai"
        ? [
            JSON.stringify(
              message.tool_calls.map(({ name, args, invalid_args }) => [name, args, invalid_args]),
            ),
          ]
        : [],
    )
    .reverse();

  let most = 1;
  for (let length = 1; length <= LONGEST_CYCLE; length++) {
    const firstOdd = steps.findIndex((step, index) => step !== steps[index % length]);
    most = Math.max(most, Math.floor((firstOdd === -1 ? steps.length : firstOdd) / length));
  }
  return most;
}
