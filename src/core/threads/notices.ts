import { cutFields } from "../../shared/cut-answers.ts";
import { type Message, textOf } from "../../shared/messages.ts";
import type { RunNotice } from "../../shared/run-notice.ts";
import { clip } from "../../shared/text.ts";
import { newId, now } from "../platform/ids.ts";
import { parseJsonObject } from "../platform/json.ts";
import type { RunOutcome } from "./finish.ts";
import type { RunRow, ThreadRow } from "./store.ts";

const TEXT_CHARS = 8000;

/** A direct call's run ends on its tool's result, and counts as failed if the tool did. */
function endingOf(last: Message | undefined): Partial<RunNotice["data"]> {
  const text = textOf(last?.content ?? "");
  if (last?.type !== "tool" || last.status === "success")
    return { status: "success", answer: clip(text, TEXT_CHARS), ...cutFields(last) };
  return {
    status: "error",
    error: { error: "tool_failed", message: clip(String(parseJsonObject(text)?.reason), TEXT_CHARS) },
  };
}

function detailsOf(outcome: RunOutcome, { pendingApproval }: ThreadRow): Partial<RunNotice["data"]> {
  switch (outcome.kind) {
    case "answered":
      return endingOf(outcome.last);
    case "paused":
      return {
        approval_id: pendingApproval?.interruptId,
        requests: outcome.calls.map(({ name, description }) => ({
          tool: name,
          description: clip(description, 500),
        })),
      };
    case "failed":
      return { status: "error", error: outcome.failure };
    case "stopped":
      return { status: "interrupted" };
  }
}

/** How a run came to a stop, for the tenant's webhooks. */
export function noticeOf(
  row: ThreadRow,
  { id, agentId, actor, options }: RunRow,
  outcome: RunOutcome,
): RunNotice {
  const origin = { run_id: id, thread_id: row.address.threadId, agent_id: agentId, user_id: actor.userId };
  return {
    id: newId(),
    type: outcome.kind === "paused" ? "approval.requested" : "run.ended",
    timestamp: now(),
    webhook: options.webhook,
    data: { ...origin, ...options.startedBy, ...detailsOf(outcome, row) },
  };
}
