import { z } from "zod";
import { Id, JsonObject, limit, NumberCursor, Timestamp } from "./common.ts";
import { Period } from "./credits.ts";

/** The types of audit event, by who writes them. A module's `contract/audit.ts` adds its own. */
export interface AuditEventTypes {
  core:
    | "user_input_received"
    | "agent_routed"
    | "model_call"
    | "tool_call"
    | "approval_requested"
    | "approval_decided"
    | "write_started"
    | "assistant_output_final"
    | "run_failed"
    | "run_cancelled"
    | "thread_state_updated"
    | "thread_deleted"
    | "thread_erased"
    | "thread_shared"
    | "assistant_changed"
    | "package_changed"
    | "tenant_created"
    | "tenant_changed"
    | "tenant_exported"
    | "credits_granted"
    | "settings_changed"
    | "provider_changed"
    | "member_invited"
    | "invitation_revoked"
    | "member_joined"
    | "member_changed"
    | "member_removed"
    | "key_created"
    | "key_changed"
    | "key_revoked"
    | "signed_in"
    | "sign_in_failed"
    | "signed_out"
    | "credentials_changed"
    | "sample_loaded"
    | "sample_removed";
}

export type AuditEventType = AuditEventTypes[keyof AuditEventTypes];

const Origin = z.object({
  id: z.string(),
  seq: z.number(),
  timestamp: Timestamp,
  user_id: z.string().nullable(),
  agent_id: z.string().nullable(),
  thread_id: z.string().nullable(),
  run_id: z.string().nullable(),
});

export const AuditEvent = Origin.extend({
  event_type: z.string(),
  payload: JsonObject.describe("It has `erased: true` once its text has gone with a deleted thread"),
  hash: z.string().describe("Covers this event and, through the hash before it, all earlier ones"),
}).meta({
  id: "AuditEvent",
});
export type AuditEvent = z.infer<typeof AuditEvent>;

/** The payload of a `thread_erased` event. */
export interface Erasure {
  runs: string[];
  /** Every event of those runs from this time on, up to the number `through`, is erased. */
  since: string;
  through: number;
  /** By sequence number, a hash of each erased event's remaining fields and of the previous event's hash. */
  pins: Record<string, string>;
}

export const isErased = ({ payload }: Pick<AuditEvent, "payload">): boolean => payload.erased === true;

export const UsageRecord = Origin.extend({
  key_id: z.string().nullable(),
  provider: z.string(),
  model: z.string(),
  input_tokens: z.number(),
  output_tokens: z.number(),
  cached_tokens: z.number().describe("The part of `input_tokens` that the provider read from its cache"),
  reasoning_tokens: z.number().describe("The part of `output_tokens` spent on reasoning"),
  estimated: z.boolean().describe("The provider reported no usage, so the counts are estimates"),
  outcome: z
    .enum(["success", "error", "cancelled", "lost"])
    .describe("`lost` was cut short by a crash, and is free"),
  byok: z.boolean().describe("Made with the tenant's own key"),
  cost_usd: z.number().describe("By the price table, or 0 for a model that it does not list"),
  credits: z.number(),
  loss_credits: z.number().describe("What the call was worth beyond what could be charged"),
}).meta({ id: "UsageRecord" });
export type UsageRecord = z.infer<typeof UsageRecord>;

export const Word = z.string().regex(/^[\w.-]{1,100}$/, "Expected letters, digits, _, . or -");

export const RecordQuery = z.object({
  run_id: Id.optional(),
  thread_id: Id.optional(),
  agent_id: Word.optional(),
  user_id: Word.optional(),
  ...Period.shape,
  order: z.enum(["asc", "desc"]).optional().describe("Oldest first for one run or thread, else newest first"),
  limit: limit(200),
  cursor: NumberCursor,
});
export type RecordQuery = z.infer<typeof RecordQuery>;
