import { z } from "zod";
import { FieldChange, PlanSummary, WriteAction } from "../../../shared/approvals.ts";
import { Label, pageOf, Timestamp } from "../../../shared/common.ts";
import { SERVICE_LIMITS } from "./limits.ts";

export const PlanStep = z.strictObject({
  id: z
    .string()
    .regex(/^[\w-]{1,50}$/, "Expected up to 50 letters, digits, _ and -")
    .nullish(),
  service: z.string().max(100),
  method: z.preprocess(
    (method) => (typeof method === "string" ? method.toUpperCase() : method),
    z.enum(["POST", "PUT", "PATCH", "DELETE"]),
  ),
  path: z.string().max(4000),
  params: z.record(z.string(), z.unknown()).nullish(),
  body: z.unknown().optional(),
  for_each: z.string().max(100).nullish().describe("A result_id. The step repeats for each of its rows"),
});
export type PlanStep = z.infer<typeof PlanStep>;

/** The arguments of `propose_plan`. */
export const NewPlan = z.object({
  title: Label,
  steps: z
    .array(PlanStep)
    .min(1)
    .max(SERVICE_LIMITS.planWrites, `A plan may have ${SERVICE_LIMITS.planWrites} writes at most`),
});
export type NewPlan = z.infer<typeof NewPlan>;

export const WriteStatus = z
  .enum(["pending", "sending", "applied", "unverified", "failed", "unknown", "skipped", "left_out"])
  .describe("`skipped` and `left_out` were never sent. `failed` includes one that a last check kept back");
export type WriteStatus = z.infer<typeof WriteStatus>;

export const PlanWrite = z
  .object({
    number: z.number().describe("From 1, in the order of sending"),
    step: z.string().describe("The step's id, or else its number"),
    service: z.string(),
    method: z.string(),
    url: z.string(),
    body: z.unknown().optional(),
    target: z.string(),
    action: WriteAction,
    diff: z.array(FieldChange).describe("As proposed or, once it is sent, as read back"),
    unchecked: z.array(z.string()),
    can_undo: z.boolean().nullable().describe("Null if that is known only once it is sent"),
    undo_note: z.string().optional(),
    deferred: z.boolean().describe("It rests on an earlier write, so it is checked just before it is sent"),
    needs: z.array(z.number()).describe("The earlier writes that it cannot do without"),
    status: WriteStatus,
    reason: z.string().nullable(),
    change_id: z.string().nullable(),
    undone: z.boolean(),
  })
  .meta({ id: "PlanWrite" });
export type PlanWrite = z.infer<typeof PlanWrite>;

export const PlanStatus = z
  .enum(["waiting", "discarded", "applying", "applied", "unverified", "stopped", "failed", "undone"])
  .describe(
    "`discarded` was never approved. `unverified` sent every write, and saw only some. `stopped` was stopped by a person or with its run",
  );
export type PlanStatus = z.infer<typeof PlanStatus>;

export const WaitingUndo = z
  .object({ approval_id: z.string(), requested_by: z.string() })
  .nullable()
  .describe("An undo that waits for approval");
export type WaitingUndo = z.infer<typeof WaitingUndo>;

export const Plan = PlanSummary.extend({
  id: z.string(),
  title: z.string(),
  timestamp: Timestamp,
  status: PlanStatus,
  reason: z.string().nullable().describe("Why it ended early, or what it is waiting for"),
  requested_by: z.string(),
  approved_by: z.string().nullable(),
  thread_id: z.string().nullable(),
  unchecked: z.array(z.string()),
  counts: z.record(WriteStatus, z.number()),
  undone: z.number().describe("How many of its changes are undone"),
  can_undo: z.boolean(),
  undoes: z.string().nullable().describe("The plan that it takes back"),
  waiting_undo: WaitingUndo,
}).meta({ id: "Plan" });
export type Plan = z.infer<typeof Plan>;

export const PlanPage = Plan.extend(pageOf(PlanWrite).shape).meta({ id: "PlanPage" });
export type PlanPage = z.infer<typeof PlanPage>;

/** The fields that a tool's result has once a plan was approved. `skipped` counts the writes that were left out too. */
export const PlanResult = z.object({
  plan_id: z.string(),
  applied: z.number(),
  failed: z.number(),
  skipped: z.number(),
  unverified: z.number().optional(),
  unknown: z.number().optional(),
  left_out: z.number().optional(),
  reason: z.string().optional(),
  can_undo: z.boolean().optional(),
  result_id: z.string().optional(),
});
export type PlanResult = z.infer<typeof PlanResult>;

export { withDependents } from "./plan-dependents.ts";
