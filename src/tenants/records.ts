import type { AuditEvent, AuditEventType, UsageRecord } from "../api/audit.ts";
import type { JsonObject } from "../api/common.ts";
import { LIMITS } from "../api/limits.ts";
import { clip } from "../api/text.ts";
import type { ThreadStatus } from "../api/threads.ts";
import { storableText } from "../platform/database.ts";
import { newId, now } from "../platform/ids.ts";
import { redactField, redactText } from "../platform/redact.ts";

export type PostgresRecord =
  { kind: "audit"; row: Omit<AuditEvent, "seq"> } | { kind: "usage"; row: Omit<UsageRecord, "seq"> };

/** What the thread index shows of a thread object. */
export interface ThreadSummary {
  status: ThreadStatus;
  binding: { graph_id: string; assistant_id: string } | null;
  title: string | null;
  updatedAt: string;
}

/** What a thread's outbox carries to the tenant object. */
export type ThreadRecord = PostgresRecord | { kind: "summary"; summary: ThreadSummary };

export interface RecordOrigin {
  userId?: string;
  agentId?: string;
  threadId?: string;
  runId?: string;
}

export function originFields({ userId, agentId, threadId, runId }: RecordOrigin) {
  return {
    id: newId(),
    timestamp: now(),
    user_id: userId ?? null,
    agent_id: agentId ?? null,
    thread_id: threadId ?? null,
    run_id: runId ?? null,
  };
}

const MAX_PAYLOAD_CHARS = 4 * LIMITS.auditTextChars;

/** Redacts, bounds and cleans a payload once, here, so that what Postgres stores is what was recorded. */
function storablePayload(payload: JsonObject): JsonObject {
  const text = JSON.stringify(payload, (name, value: unknown) => {
    if (typeof value === "string") return storableText(redactField(name, clip(value, LIMITS.auditTextChars)));
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [storableText(key), field]));
  });
  if (text.length <= MAX_PAYLOAD_CHARS) return JSON.parse(text);
  const { tool, status } = payload;
  return storablePayload({ tool, status, truncated: redactText(clip(text, LIMITS.auditTextChars)) });
}

export function auditRecord(origin: RecordOrigin, type: AuditEventType, payload: JsonObject): PostgresRecord {
  return {
    kind: "audit",
    row: { ...originFields(origin), event_type: type, payload: storablePayload(payload) },
  };
}
