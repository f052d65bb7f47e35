import { groupBy } from "es-toolkit";
import type { AiMessage } from "../../shared/messages.ts";
import { clip, plural } from "../../shared/text.ts";
import { callKey } from "./messages.ts";
import type { PendingCall, RunContext } from "./run.ts";

const REASON_CHARS = 300;

/** Tells an approver of the step's refused calls to tools that write, so that a part is not taken for the whole. */
export function withOmitted(
  { journal, tools }: RunContext,
  request: AiMessage,
  calls: PendingCall[],
): PendingCall[] {
  const reasons = request.tool_calls.flatMap((call) => {
    const record = journal.get(callKey(request, call));
    const wasRefused = record?.state === "done" && record.failure && tools.get(call.name)?.external;
    return wasRefused ? clip(String(record.result.reason), REASON_CHARS) : [];
  });
  const omitted = Object.entries(groupBy(reasons, (reason) => reason)).map(
    ([reason, { length }]) =>
      `${plural(length, "more call")} of this step ${length === 1 ? "is" : "are"} not in this review. ${reason}`,
  );
  const first = calls.find(({ proposal }) => proposal);
  return calls.map((call) =>
    call === first && omitted.length > 0 ? { ...call, omitted: [...(call.omitted ?? []), ...omitted] } : call,
  );
}
