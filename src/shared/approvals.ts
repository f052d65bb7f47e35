import { z } from "zod";
import { Timestamp } from "./common.ts";
import { ToolRequest } from "./messages.ts";
import { ShownNote } from "./notes.ts";

export const ApprovalMode = z.enum(["all", "writes", "auto"]);
export type ApprovalMode = z.infer<typeof ApprovalMode>;

export const FieldChange = z
  .object({
    field: z.string(),
    before: z.unknown().optional().describe("Absent if the field did not exist, or could not be read"),
    after: z.unknown().optional().describe("Absent if the field is removed"),
    patch: z
      .string()
      .optional()
      .describe(
        "For text of several lines, the hunks of a unified diff. Long text has no `before` or `after`",
      ),
    in_words: z
      .object({ before: z.string().optional(), after: z.string().optional() })
      .optional()
      .describe("The names of values that are only ids"),
    known_after: z
      .string()
      .optional()
      .describe("The step of the plan whose reply gives the value of `after`"),
  })
  .meta({ id: "FieldChange" });
export type FieldChange = z.infer<typeof FieldChange>;

export const WriteAction = z.enum(["create", "update", "delete", "other"]);
export type WriteAction = z.infer<typeof WriteAction>;

/** Writes of a plan that are alike. */
export const WriteGroup = z
  .object({
    text: z.string().describe('Such as "60 issues: state open → closed"'),
    service: z.string(),
    action: WriteAction,
    count: z.number(),
    can_undo: z.boolean().nullable().describe("Null if that is known only once they are sent"),
    deferred: z.number().describe("How many are checked just before they are sent"),
  })
  .meta({ id: "WriteGroup" });
export type WriteGroup = z.infer<typeof WriteGroup>;

export const PlanSummary = z
  .object({
    writes: z.number(),
    groups: z.array(WriteGroup).describe("Deletions and what cannot be undone come first"),
  })
  .meta({ id: "PlanSummary" });
export type PlanSummary = z.infer<typeof PlanSummary>;

/** What a dry run found out about a write to an outside service, or about a plan of them. */
export const Proposal = z
  .object({
    id: z.string().describe("The change's id, if it is sent, or the plan's"),
    service: z.string(),
    method: z.string().describe("`PLAN` for a plan"),
    url: z.string().describe("For a plan, the path that lists its writes"),
    summary: z.string().describe("What the API's description calls the operation, or the plan's title"),
    target: z.string().optional().describe('What it changes, such as "issue #44, Fix the login"'),
    action: WriteAction.optional(),
    diff: z.array(FieldChange),
    unchecked: z.array(z.string()).describe("What the dry run could not check"),
    can_undo: z.boolean().nullish().describe("Null if that is known only once it is sent"),
    undo_note: z
      .string()
      .optional()
      .describe("Why it cannot be undone, or what an undo would not bring back"),
    undoes: z.string().optional().describe("The change or the plan that it takes back"),
    plan: PlanSummary.optional(),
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
  omitted: z
    .array(z.string())
    .optional()
    .describe("Calls of the same step that were refused, and so are not in this review"),
  notes: z.array(ShownNote).optional().describe("The team's notes that bear on it"),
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

/** Ignoring it would send the very writes that were meant to be left out. */
const Misplaced = z
  .null('Expected "leave_out", inside the decision that approves')
  .optional()
  .describe("Refused, since it is a slip for the `leave_out` of a decision");

export const Decision = z
  .discriminatedUnion("type", [
    z.object({
      ...answers,
      type: z.literal("approve"),
      leaveOut: Misplaced,
      leave_out: z
        .array(z.number().int().min(1))
        .max(10_000)
        .optional()
        .describe(
          "For a plan: the numbers of writes not to send. Those that depend on them are left out too",
        ),
    }),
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

export const Decisions = z.object({
  decisions: z.array(Decision).min(1),
  leave_out: Misplaced,
  leaveOut: Misplaced,
});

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
          .enum(["success", "error", "blocked", "hard_block", "waiting", "applying"])
          .describe("`waiting` is an edit that needs approval, and `applying` a plan that is under way"),
        reason: z.string().optional(),
        change_id: z.string().optional(),
        change_status: z.string().optional().describe("Only `applied` means that the change was seen"),
        plan_id: z.string().optional(),
      }),
    ),
  })
  .meta({ id: "ApprovalOutcome" });
export type ApprovalOutcome = z.infer<typeof ApprovalOutcome>;
