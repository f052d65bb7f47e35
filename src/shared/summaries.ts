import { z } from "zod";
import { JsonObject } from "./common.ts";
import { plural } from "./text.ts";

const UserWords = z.object({
  role: z.enum(["user", "system"]),
  text: z.string().describe("Word for word. `[…]` stands for a part that there was no room for"),
  shortened: z.boolean().optional(),
});
export type UserWords = z.infer<typeof UserWords>;

export const Summary = z
  .object({
    status: z
      .enum(["complete", "partial", "failed"])
      .describe("Whether `notes` cover all of the messages. The other fields never depend on a model"),
    notice: z.string().optional().describe("What is missing and why, unless the status is `complete`"),
    last_message_id: z.string().describe("It stands for this message and all before it"),
    message_count: z.number(),
    user_messages: z.array(UserWords),
    notes: z.string().describe("What a model wrote. It may repeat text from tools"),
    changes: z.array(JsonObject).describe("Calls that changed something or tried to, as each ended"),
    handles: z.array(JsonObject).describe("The results and files that can still be read"),
    skills: z.array(z.string()).describe("Those that were loaded in these messages"),
    left_out: z
      .object({ user_messages: z.number(), changes: z.number(), handles: z.number() })
      .describe("How many of each there was no room for"),
  })
  .describe("What the model gets in place of a long thread's first messages")
  .meta({ id: "Summary" });
export type Summary = z.infer<typeof Summary>;

/** What the stream mode `custom` sends. */
export type SummaryEvent = { type: "summarising" } | { type: "summary"; summary: Summary };

/** How many of the user's messages a summary does not hold whole. */
export const countShortened = ({
  user_messages,
  left_out,
}: Pick<Summary, "user_messages" | "left_out">): number =>
  left_out.user_messages + user_messages.filter(({ shortened }) => shortened).length;

/** One line for the user, which says what became of the earlier messages. */
export function describeSummary(summary: Summary): string {
  const shortened = countShortened(summary);
  return [
    summary.notice ??
      `Summarised ${plural(summary.message_count, "earlier message")} to fit the model's context.`,
    ...(shortened > 0
      ? [`${shortened} of yours did not fit whole, so repeat any rule that is not in the summary.`]
      : []),
  ].join(" ");
}

/** A change or a handle for the user: its call, and the rest on a second line. */
export function describeRecord({ call, from, ...fields }: JsonObject): string {
  const details = Object.entries(fields).map(([name, value]) => `${name}: ${value}`);
  return `${call ?? from}\n  ${details.join(", ")}`;
}
