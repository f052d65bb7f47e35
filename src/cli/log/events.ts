import type { AuditEvent, AuditEventType } from "../../api/audit.ts";
import type { Client, RequestOptions } from "../../api/client.ts";
import type { JsonObject, Page } from "../../api/common.ts";
import { clip, plural } from "../../api/text.ts";
import { describeCall } from "../chat/steps.ts";
import { duration } from "../terminal/time.ts";

const DETAIL_CHARS = 300;

/** Every event that matches, fetched a page at a time as the caller reads on. */
export async function* auditEvents(
  client: Client,
  query: RequestOptions["query"],
): AsyncGenerator<AuditEvent> {
  for (let cursor: string | undefined; ; ) {
    const page: Page<AuditEvent> = await client.json("GET", "/audit/events", { query: { ...query, cursor } });
    yield* page.items;
    if (page.next === null) return;
    cursor = page.next;
  }
}

const joined = (...parts: unknown[]): string => parts.filter(Boolean).join(", ");

const callIn = ({ tool, args }: JsonObject): string => describeCall(String(tool), (args ?? {}) as JsonObject);

const took = ({ duration_ms }: JsonObject): string => duration(Number(duration_ms));

const DETAILS: Partial<Record<AuditEventType, (payload: JsonObject) => unknown>> = {
  user_input_received: ({ text }) => text,
  agent_routed: ({ reason, keywords }) =>
    Array.isArray(keywords) ? `keywords: ${keywords.join(", ")}` : reason,
  model_call: (call) =>
    joined(
      call.model,
      `${plural(Number(call.input_tokens), "token")} in`,
      `${call.output_tokens} out`,
      took(call),
      call.error,
    ),
  tool_call: (call) =>
    call.status === "success" ? joined(callIn(call), took(call)) : `${call.tool} failed: ${call.reason}`,
  approval_requested: callIn,
  approval_decided: (decided) => joined(`${decided.decision} ${callIn(decided)}`, decided.message),
  assistant_output_final: ({ text }) => text,
  run_failed: ({ error, message }) => `${error}: ${message}`,
  run_cancelled: ({ action }) => action,
};

/** What an event says, in a line. A type that is not known here shows its payload. */
export function detailOf({ event_type, payload }: AuditEvent): string {
  const describe = DETAILS[event_type as AuditEventType] ?? JSON.stringify;
  return clip(String(describe(payload) ?? ""), DETAIL_CHARS);
}
