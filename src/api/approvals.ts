import { z } from "zod";
import { JsonObject } from "./common.ts";

export const ApprovalMode = z.enum(["all", "writes", "auto"]);
export type ApprovalMode = z.infer<typeof ApprovalMode>;

const Action = z.object({ name: z.string(), args: JsonObject });

export const ActionRequest = Action.extend({
  tool_call_id: z.string(),
  description: z.string(),
  effect: z.enum(["read", "write", "external"]),
}).meta({ id: "ActionRequest" });
export type ActionRequest = z.infer<typeof ActionRequest>;

export const Interrupt = z
  .object({
    id: z.string(),
    value: z.object({
      action_requests: z.array(ActionRequest),
      review_configs: z.array(z.object({ action_name: z.string(), allowed_decisions: z.array(z.string()) })),
    }),
  })
  .meta({ id: "Interrupt" });
export type Interrupt = z.infer<typeof Interrupt>;

const answers = {
  tool_call_id: z.string().optional().describe("The call decided on. Without it, decisions go in order"),
};

export const Decision = z
  .discriminatedUnion("type", [
    z.object({ ...answers, type: z.literal("approve") }),
    z.object({ ...answers, type: z.literal("reject"), message: z.string().max(4000).nullish() }),
    z.object({
      ...answers,
      type: z.literal("edit"),
      edited_action: Action.optional(),
      editedAction: Action.optional(),
    }),
  ])
  .meta({ id: "Decision" });
export type Decision = z.infer<typeof Decision>;

export const Decisions = z.object({ decisions: z.array(Decision).min(1) });
