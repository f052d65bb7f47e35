import { describeCall } from "../../../../cli/chat/steps.ts";
import { shortId } from "../../../../cli/ids.ts";
import type { NameOf } from "../../../../cli/lookup.ts";
import { duration, localTime } from "../../../../cli/terminal/time.ts";
import { credits, valueText } from "../../../../cli/terminal/values.ts";
import { type AuditEvent, type AuditEventType, isErased } from "../../../../shared/audit.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { clip, plural } from "../../../../shared/text.ts";

const DETAIL_CHARS = 300;

const joined = (...parts: unknown[]): string => parts.filter(Boolean).join(", ");

const callIn = ({ tool, args }: JsonObject): string => describeCall(String(tool), (args ?? {}) as JsonObject);

const took = ({ duration_ms }: JsonObject): string => duration(Number(duration_ms));

const changesIn = (changes: JsonObject): string =>
  joined(...Object.entries(changes).map(([name, value]) => `${name}: ${valueText(value)}`));

const memberIn = ({ email, member }: JsonObject, nameOf: NameOf): unknown => email ?? nameOf(String(member));

const nothing = (): string => "";

const DETAILS: Partial<Record<AuditEventType, (payload: JsonObject, nameOf: NameOf) => unknown>> = {
  user_input_received: ({ text }) => text,
  agent_routed: ({ reason, keywords, service, agents }) => {
    const detail = [keywords ?? service ?? agents ?? []].flat().join(", ");
    return detail ? `${reason}: ${detail}` : reason;
  },
  model_call: (call) =>
    joined(
      call.model,
      `${plural(Number(call.input_tokens), "token")} in`,
      `${call.output_tokens} out`,
      call.purpose === "summary" && "for a summary",
      call.byok && "own key",
      call.estimated && "estimated",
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
  thread_state_updated: ({ messages }) => plural(Number(messages), "message"),
  thread_deleted: changesIn,
  thread_erased: ({ runs }) => `the text of ${plural([runs].flat().length, "run")}`,
  thread_shared: ({ shared }) => (shared ? "shared with the team" : "no longer shared"),
  assistant_changed: ({ action, assistant_id }) => `${action} ${shortId(String(assistant_id))}`,
  tenant_created: ({ name }) => name,
  tenant_changed: ({ limits, ...others }) => changesIn({ ...others, ...(limits as JsonObject) }),
  tenant_exported: nothing,
  credits_granted: ({ amount, reason }) => joined(credits(Number(amount)), reason),
  settings_changed: changesIn,
  provider_changed: ({ removed, provider, model, base_url }) =>
    removed ? "removed" : joined(provider, model, base_url),
  member_invited: ({ email, role }) => `${email ?? "anyone with the link"} as ${role}`,
  invitation_revoked: ({ invitation_id }) => shortId(String(invitation_id)),
  member_joined: ({ email, role }) => `${email} as ${role}`,
  member_changed: ({ email, member, ...changes }, nameOf) =>
    joined(memberIn({ email, member }, nameOf), changesIn(changes)),
  member_removed: memberIn,
  key_created: ({ name, role, expires_at }) =>
    joined(name, role, expires_at && `until ${localTime(String(expires_at))}`),
  key_changed: ({ name, monthly_cap }) => joined(name, changesIn({ monthly_cap })),
  key_revoked: ({ name }) => name,
  signed_in: ({ method }) => `by ${method}`,
  sign_in_failed: nothing,
  signed_out: nothing,
  credentials_changed: ({ email }) => email,
  password_reset_issued: nothing,
  sample_loaded: (names) => valueText(Object.values(names).flat()),
  sample_removed: (names) => valueText(Object.values(names).flat()),
};

/** What an event says, in a line. A type that is not known here shows its payload. */
export function detailOf({ event_type, payload }: AuditEvent, nameOf: NameOf = shortId): string {
  if (isErased({ payload }) && event_type !== "model_call")
    return joined(payload.tool, payload.status, payload.error, "(erased)");
  const describe = DETAILS[event_type as AuditEventType];
  return clip(String((describe ? describe(payload, nameOf) : JSON.stringify(payload)) ?? ""), DETAIL_CHARS);
}
