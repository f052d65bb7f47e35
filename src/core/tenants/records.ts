import type { AuditEvent, AuditEventType, UsageRecord } from "../../shared/audit.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { Grant } from "../../shared/credits.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { RunNotice } from "../../shared/run-notice.ts";
import { hideInData } from "../../shared/secrets/index.ts";
import { clip } from "../../shared/text.ts";
import type { ThreadStatus } from "../../shared/threads.ts";
import type { ModelConfig } from "../models/config.ts";
import { costOf } from "../models/prices.ts";
import type { Usage } from "../models/usage.ts";
import type { Actor } from "../platform/actor.ts";
import { storableText } from "../platform/database.ts";
import { now } from "../platform/ids.ts";
import type { Person } from "./credentials.ts";

/** An event that has not yet taken its place in the chain. */
export interface AuditRecord {
  kind: "audit";
  row: Omit<AuditEvent, "seq" | "hash">;
  /** What is left of the earlier events that this one erases. Postgres takes both in one transaction. */
  erases?: AuditEvent[];
}

/** A change to an account. Each of its tenants copies it, and writes its own event. */
export interface AccountRecord {
  kind: "account";
  person: Person;
  /** Set for a new password, which ends every session but the one that is named. */
  password?: { keptId?: string };
}

/** What a tenant's object takes in once a change in Postgres has been committed. */
export type StagedRecord = AuditRecord | AccountRecord;

export type LedgerRecord = { kind: "usage"; row: Omit<UsageRecord, "seq"> } | { kind: "grant"; row: Grant };

/** What the tenant's outbox carries to Postgres. */
export type OutboxRecord = (Omit<AuditRecord, "row"> & { row: AuditEvent }) | LedgerRecord;

/** A file or handle that a thread's messages refer to. */
export interface ItemUse {
  itemId: string;
  isHeld: boolean;
}

/** What outlasts a thread that a person has deleted, until its deletion is complete. */
export interface DeletedThread {
  id: string;
  owner: Actor;
  /** An id can be used again. This thread's events are those from this time on, up to the number `through`. */
  since: string;
  through: number;
  /** The runs that, by its messages, called a tool that changes things. */
  changingRuns: string[];
  /** The files and handles that its owner put in it. Those that a call only named are not among them. */
  itemIds: string[];
}

/** A model call that has ended, and its worth in micros. The tenant object decides how much is charged. */
export interface Settlement {
  kind: "settlement";
  row: Omit<UsageRecord, "seq" | "credits" | "loss_credits">;
  micros: number;
}

/** What the thread index shows of a thread object. */
export interface ThreadSummary {
  status: ThreadStatus;
  binding: { graph_id: string; assistant_id: string } | null;
  title: string | null;
  /** The approval that external writes wait for. Undelivered records are stored under this name. */
  review: { id: string; expiresAt: string } | null;
  updatedAt: string;
}

/** What a thread's outbox carries to the tenant object. */
export type ThreadRecord =
  | AuditRecord
  | Settlement
  | { kind: "notice"; notice: RunNotice }
  | { kind: "items"; items: ItemUse[] }
  | { kind: "summary"; summary: ThreadSummary }
  /** No more settlements will come from the run's attempts before this one. */
  | { kind: "attempts_over"; runId: string; before: number };

export interface RecordOrigin {
  userId?: string;
  agentId?: string;
  threadId?: string;
  runId?: string;
}

function originFields({ userId, agentId, threadId, runId }: RecordOrigin) {
  return {
    // All random, since it salts an event's hash. See `erasure.ts`.
    id: crypto.randomUUID(),
    timestamp: now(),
    user_id: userId ?? null,
    agent_id: agentId ?? null,
    thread_id: threadId ?? null,
    run_id: runId ?? null,
  };
}

export interface MeteredCall {
  /** The id of its hold. */
  id: string;
  origin: RecordOrigin & { keyId?: string };
  config: ModelConfig;
  byok: boolean;
}

export function settlementOf(
  { id, origin, config, byok }: MeteredCall,
  usage: Usage,
  outcome: UsageRecord["outcome"],
): Settlement {
  const { usd, micros } = costOf(config.price, usage);
  const row = {
    ...originFields(origin),
    id,
    key_id: origin.keyId ?? null,
    provider: config.provider,
    model: config.model,
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cached_tokens: usage.cachedTokens,
    reasoning_tokens: usage.reasoningTokens,
    estimated: usage.estimated,
    outcome,
    byok,
    cost_usd: usd,
  };
  return { kind: "settlement", row, micros };
}

const MAX_PAYLOAD_CHARS = 4 * LIMITS.auditTextChars;

/** Makes a payload what Postgres will store. A model or a form can put a secret in one that never came in as text. */
function storablePayload(payload: JsonObject): JsonObject {
  const text = JSON.stringify(hideInData(payload), (_name, value: unknown) => {
    if (typeof value === "string") return storableText(clip(value, LIMITS.auditTextChars));
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [storableText(key), field]));
  });
  if (text.length <= MAX_PAYLOAD_CHARS) return JSON.parse(text);
  const { tool, status } = payload;
  return storablePayload({ tool, status, truncated: clip(text, LIMITS.auditTextChars) });
}

export function auditRecord(origin: RecordOrigin, type: AuditEventType, payload: JsonObject): AuditRecord {
  return {
    kind: "audit",
    row: { ...originFields(origin), event_type: type, payload: storablePayload(payload) },
  };
}
