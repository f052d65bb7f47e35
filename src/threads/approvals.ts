import { type Decision, Decisions, type Interrupt } from "../api/approvals.ts";
import type { JsonObject } from "../api/common.ts";
import { ApiError, parseOrRefuse } from "../api/errors.ts";
import { plural } from "../api/text.ts";
import { parseArgs } from "../engine/gate.ts";
import type { CallRecord, PendingCall } from "../engine/run.ts";
import type { Pause } from "./object-schema.ts";
import { auditRun, type RunIdentity } from "./outbox.ts";
import { ledgerOf, type ThreadStore, updateState } from "./store.ts";

const ALLOWED_DECISIONS = ["approve", "edit", "reject"];

export function interruptOf({ interruptId, calls }: Pause): Interrupt {
  return {
    id: interruptId,
    value: {
      action_requests: calls.map(({ key, ...request }) => request),
      review_configs: calls.map(({ name }) => ({ action_name: name, allowed_decisions: ALLOWED_DECISIONS })),
    },
  };
}

export const nothingPending = (): ApiError =>
  new ApiError(
    "no_pending_approval",
    "No approval is waiting here. It was already answered, or the thread moved on.",
  );

const refuse = (message: string): ApiError => new ApiError("invalid_request", message);

function decisionsIn(resume: JsonObject, { interruptId }: Pause): Decision[] {
  const addressed = "decisions" in resume || Object.keys(resume).length === 0 ? resume : resume[interruptId];
  if (addressed === undefined) throw nothingPending();
  return parseOrRefuse(Decisions, addressed).decisions;
}

/** Pairs each waiting call with its decision. Nothing is guessed: any mismatch refuses them all. */
function match(calls: PendingCall[], decisions: Decision[]): [PendingCall, Decision][] {
  if (decisions.length !== calls.length) {
    throw refuse(
      `Expected ${plural(calls.length, "decision")}, one for each action, and got ${decisions.length}.`,
    );
  }
  const open = new Set(calls);
  return decisions.map((decision, index) => {
    const { tool_call_id } = decision;
    const call = tool_call_id ? [...open].find((each) => each.tool_call_id === tool_call_id) : calls[index];
    if (!call || !open.delete(call)) throw refuse(`decisions[${index}] answers no waiting call.`);
    return [call, decision];
  });
}

function recordFor(thread: ThreadStore, call: PendingCall, decision: Decision): CallRecord {
  if (decision.type === "approve") return { state: "approved", args: call.args };
  if (decision.type === "reject") {
    const why = decision.message ? `They said: ${decision.message}` : "Do not try it again unless they ask.";
    return { state: "done", result: { status: "error", reason: `The user rejected this call. ${why}` } };
  }
  const action = decision.edited_action ?? decision.editedAction;
  const tool = thread.tools.get(call.name);
  if (!tool || action?.name !== call.name)
    throw refuse(`An edit needs an edited_action named "${call.name}".`);
  // Checked now, so that a slip in the edit leaves the approval open.
  parseArgs(tool, action.args);
  return { state: "approved", args: action.args };
}

/** Writes a person's decisions to the ledger and ends the pause, so each can be given only once. */
export function decide(thread: ThreadStore, run: RunIdentity, pause: Pause, resume: JsonObject): void {
  const ledger = ledgerOf(thread);
  for (const [call, decision] of match(pause.calls, decisionsIn(resume, pause))) {
    const record = recordFor(thread, call, decision);
    ledger.put(call.key, record);
    auditRun(thread, run, "approval_decided", {
      tool: call.name,
      tool_call_id: call.tool_call_id,
      decision: decision.type,
      args: record.state === "approved" ? record.args : call.args,
      message: decision.type === "reject" ? decision.message : undefined,
    });
  }
  updateState(thread, { pause: null });
}
