import { z } from "zod";
import { Timestamp } from "./common.ts";
import { ToolRequest } from "./messages.ts";

export const ApprovalMode = z.enum(["all", "writes", "auto"]);
export type ApprovalMode = z.infer<typeof ApprovalMode>;

export const FieldChange = z
  .object({
    field: z.string(),
    before: z.unknown().optional().describe("Absent if the field did not exist, or could not be read"),
    after: z.unknown().optional().describe("Absent if the field is removed"),
  })
  .meta({ id: "FieldChange" });
export type FieldChange = z.infer<typeof FieldChange>;

/** What a dry run found out about a write to an outside service. */
export const Proposal = z
  .object({
    id: z.string().describe("The change's id, if it is sent"),
    service: z.string(),
    method: z.string(),
    url: z.string(),
    summary: z.string().describe("What the API's description calls the operation"),
    diff: z.array(FieldChange),
    unchecked: z.array(z.string()).describe("What the dry run could not check"),
    expires_at: Timestamp,
  })
  .meta({ id: "Proposal" });
export type Proposal = z.infer<typeof Proposal>;

export const Effect = z.enum(["read", "write", "teach", "publish", "external"]);
export type Effect = z.infer<typeof Effect>;

/** Whether calls with this effect need approval in every approval mode. */
export const alwaysAsks = (effect: Effect): boolean => effect !== "read" && effect !== "write";

export const ActionRequest = ToolRequest.extend({
  tool_call_id: z.string(),
  description: z.string(),
  effect: Effect,
  proposal: Proposal.optional().describe("For an external write, which only an admin can approve"),
  edited_by: z.array(z.string()).optional().describe("The users who have edited the proposal"),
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
      edited_action: ToolRequest.optional(),
      editedAction: ToolRequest.optional(),
    }),
  ])
  .meta({ id: "Decision" });
export type Decision = z.infer<typeof Decision>;

export const Decisions = z.object({ decisions: z.array(Decision).min(1) });

export const Approval = z
  .object({
    id: z.string().describe("The interrupt's id"),
    thread_id: z.string(),
    requested_by: z.string(),
    expires_at: Timestamp,
    can_approve: z.boolean().describe("Whether the caller may approve it. Whoever sees it may reject it"),
    action_requests: z
      .array(ActionRequest)
      .describe("The step's external writes, and nothing else of the thread"),
  })
  .meta({ id: "Approval" });
export type Approval = z.infer<typeof Approval>;

export const ApprovalAnswer = z
  .union([Decision, Decisions], 'Expected a decision such as {"type": "approve"}, or {"decisions": [...]}')
  .describe("One decision for all of the writes, or one for each");
export type ApprovalAnswer = z.infer<typeof ApprovalAnswer>;

export const ApprovalOutcome = z
  .object({
    thread_id: z.string(),
    run_id: z.string(),
    results: z.array(
      z.object({
        tool_call_id: z.string(),
        status: z
          .enum(["success", "error", "blocked", "hard_block", "waiting"])
          .describe("`waiting` is an edit that needs approval"),
        reason: z.string().optional(),
        change_id: z.string().optional(),
      }),
    ),
  })
  .meta({ id: "ApprovalOutcome" });
export type ApprovalOutcome = z.infer<typeof ApprovalOutcome>;
