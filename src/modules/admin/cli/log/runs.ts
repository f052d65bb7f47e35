import { itemsOf } from "../../../../cli/pages.ts";
import type { AuditEvent } from "../../../../shared/audit.ts";
import type { Client } from "../../../../shared/client.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { detailOf } from "./events.ts";

/** A run begins with a question, with routing alone (a regenerated answer), or with a decision. */
const BEGINNINGS = ["user_input_received", "agent_routed", "approval_decided"];

const STATUS_BY_ENDING: Record<string, string> = {
  assistant_output_final: "success",
  approval_requested: "paused",
  run_failed: "error",
  run_cancelled: "cancelled",
};

const STEPS = ["model_call", "tool_call"];

export interface RunSummary {
  run_id: string;
  thread_id: string | null;
  agent_id: string | null;
  started_at: string;
  status: string;
  /** The question, or the decision that the run went on from. */
  input: string;
}

/** A slash command has no model call after its tool call, so the run's status is the tool's. */
function statusOf(ending = "running", beginning: AuditEvent, lastStep?: AuditEvent): string {
  if (ending !== "success" || lastStep?.event_type === "model_call") return ending;
  if (beginning.payload.decision === "reject") return "rejected";
  return lastStep && lastStep.payload.status !== "success" ? "error" : ending;
}

/** The latest runs, newest first, pieced together from the audit log. */
export async function recentRuns(client: Client, count: number, threadId?: string): Promise<RunSummary[]> {
  const statuses = new Map<string, string>();
  const beginnings = new Map<string, AuditEvent>();
  const lastSteps = new Map<string, AuditEvent>();
  const events = itemsOf(client, "/audit/events", {
    query: {
      event_type: [...BEGINNINGS, ...STEPS, ...Object.keys(STATUS_BY_ENDING)],
      thread_id: threadId,
      order: "desc",
      limit: Math.min(8 * (count + 1), LIMITS.pageItems),
    },
  });
  for await (const event of events) {
    const { run_id, event_type } = event;
    if (!run_id) continue;
    const status = STATUS_BY_ENDING[event_type];
    if (status) statuses.set(run_id, statuses.get(run_id) ?? status);
    else if (STEPS.includes(event_type)) lastSteps.set(run_id, lastSteps.get(run_id) ?? event);
    else if (beginnings.has(run_id) || beginnings.size < count) beginnings.set(run_id, event);
    else break;
  }
  return [...beginnings].map(([run_id, event]) => ({
    run_id,
    thread_id: event.thread_id,
    agent_id: event.agent_id,
    started_at: event.timestamp,
    status: statusOf(statuses.get(run_id), event, lastSteps.get(run_id)),
    input: event.event_type === "agent_routed" ? "" : detailOf(event),
  }));
}
