import { z } from "zod";
import { Approval, FieldChange } from "../../../shared/approvals.ts";
import { Timestamp } from "../../../shared/common.ts";
import { CallFailure } from "../../../shared/messages.ts";
import { Plan, WaitingUndo } from "./plans.ts";

export const ChangeStatus = z
  .enum(["applied", "unverified", "failed", "unknown"])
  .describe(
    "`unverified` if the service accepted it and nothing showed the change. `unknown` until a reply says otherwise",
  );
export type ChangeStatus = z.infer<typeof ChangeStatus>;

export const Change = z
  .object({
    id: z.string(),
    timestamp: Timestamp,
    service: z.string(),
    method: z.string(),
    url: z.string(),
    target: z.string().nullable().describe('Such as "issue #44, Fix the login"'),
    status: ChangeStatus,
    reason: z.string().nullable().describe("Why it is not `applied`, in the service's words if it gave any"),
    http_status: z.number().nullable(),
    requested_by: z.string(),
    approved_by: z.string(),
    thread_id: z.string().nullable(),
    run_id: z.string().nullable(),
    plan_id: z.string().nullable(),
    plan: Plan.optional().describe("With `group=plan`, the plan that this change stands for"),
    diff: z.array(FieldChange).describe("As read back from the service or, failing that, as proposed"),
    read_back: z.boolean(),
    can_undo: z.boolean(),
    undoes: z.string().nullable().describe("The change that it was sent to undo"),
    undone_by: z.string().nullable().describe("The change that undid it, unless that was undone in turn"),
    waiting_undo: WaitingUndo,
  })
  .meta({ id: "Change" });
export type Change = z.infer<typeof Change>;

export const ChangeDetail = Change.extend({
  body: z.unknown().describe("What was sent"),
  before: z.unknown().describe("The whole target, or null if it was not read or is very large"),
  after: z.unknown(),
}).meta({ id: "ChangeDetail" });
export type ChangeDetail = z.infer<typeof ChangeDetail>;

export const UndoProposal = z.object({
  thread_id: z
    .string()
    .describe("A hidden thread of yours, which holds the proposal for as long as it can be approved"),
  approval: Approval.nullable(),
  reason: z.string().optional().describe("Why there is no approval: a lock, or a failed dry run"),
  failure: CallFailure.optional(),
});
export type UndoProposal = z.infer<typeof UndoProposal>;

/** The fields that a tool's result has after one write was sent. */
export const WriteResult = z.object({
  change_id: z.string(),
  change_status: ChangeStatus.optional(),
  reason: z.string().optional(),
  target: z.string().optional(),
  http_status: z.number().optional(),
  changed: z.union([z.array(FieldChange), z.string()]).optional(),
  can_undo: z.boolean().optional(),
});
export type WriteResult = z.infer<typeof WriteResult>;
