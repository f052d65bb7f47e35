import { z } from "zod";
import { Id, JsonObject, limit, NumberCursor, Timestamp } from "./common.ts";

export const AuditEventType = z.enum([
  "user_input_received",
  "agent_routed",
  "model_call",
  "tool_call",
  "approval_requested",
  "approval_decided",
  "assistant_output_final",
  "run_failed",
  "run_cancelled",
  "thread_state_updated",
  "thread_deleted",
  "assistant_changed",
  "tenant_created",
  "signed_in",
  "signed_out",
  "credentials_changed",
  "sample_loaded",
  "sample_removed",
]);
export type AuditEventType = z.infer<typeof AuditEventType>;

const Origin = z.object({
  id: z.string(),
  seq: z.number(),
  timestamp: Timestamp,
  user_id: z.string().nullable(),
  agent_id: z.string().nullable(),
  thread_id: z.string().nullable(),
  run_id: z.string().nullable(),
});

export const AuditEvent = Origin.extend({ event_type: z.string(), payload: JsonObject }).meta({
  id: "AuditEvent",
});
export type AuditEvent = z.infer<typeof AuditEvent>;

export const UsageRecord = Origin.extend({
  provider: z.string(),
  model: z.string(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cached_tokens: z.number().describe("The part of `input_tokens` that the provider read from its cache"),
  reasoning_tokens: z.number().describe("The part of `output_tokens` spent on reasoning"),
  estimated: z.boolean().describe("The provider reported no usage, so the counts are estimates"),
  outcome: z.enum(["success", "error", "cancelled"]),
}).meta({ id: "UsageRecord" });
export type UsageRecord = z.infer<typeof UsageRecord>;

const Word = z.string().regex(/^[\w.-]{1,100}$/, "Expected letters, digits, _, . or -");

export const RecordQuery = z.object({
  run_id: Id.optional(),
  thread_id: Id.optional(),
  agent_id: Word.optional(),
  user_id: Word.optional(),
  since: z.coerce.date<string>().optional(),
  until: z.coerce.date<string>().optional(),
  order: z.enum(["asc", "desc"]).optional().describe("Oldest first for one run or thread, else newest first"),
  limit: limit(200),
  cursor: NumberCursor,
});
export type RecordQuery = z.infer<typeof RecordQuery>;

export const AuditQuery = RecordQuery.extend({
  event_type: z
    .preprocess((types: string | string[]) => [types].flat(), z.array(Word))
    .optional()
    .describe("May be repeated"),
  failed: z.stringbool().optional().describe("Only failed runs and failed tool calls"),
});
export type AuditQuery = z.infer<typeof AuditQuery>;
