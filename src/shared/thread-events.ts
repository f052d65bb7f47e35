import { z } from "zod";
import { JsonObject } from "./common.ts";

// Version 2 of the LangGraph protocol: commands go to a thread, and events come from it.

export const Command = z.object({
  id: z.number(),
  method: z.string().max(100),
  params: JsonObject.default({}),
});

export const CommandReply = z.discriminatedUnion("type", [
  z.object({ type: z.literal("success"), id: z.number(), result: JsonObject, meta: JsonObject }),
  z.object({ type: z.literal("error"), id: z.number(), error: z.string(), message: z.string() }),
]);

const Answer = z.object({ interrupt_id: z.string(), response: JsonObject });

export const Answers = z.union([
  z.object({ responses: z.array(Answer).min(1) }).transform(({ responses }) => responses),
  Answer.transform((answer) => [answer]),
]);

export const Subscription = z.object({
  channels: z.array(z.string().max(100)).min(1).max(50),
  namespaces: z
    .array(z.array(z.string().max(300)))
    .max(200)
    .nullish(),
  depth: z.number().int().min(0).nullish(),
  since: z.number().int().min(0).nullish(),
});
export type Subscription = z.infer<typeof Subscription>;
