import { union } from "es-toolkit";
import { type ApprovalAnswer, type Decision, Decisions, type Interrupt } from "../../shared/approvals.ts";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError, parseOrRefuse } from "../../shared/errors.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { hasRole } from "../../shared/tenants.ts";
import { plural } from "../../shared/text.ts";
import { parseArgs } from "../engine/gate.ts";
import type { CallRecord, PendingCall } from "../engine/run.ts";
import type { Actor } from "../platform/actor.ts";
import type { PendingApproval } from "./object-schema.ts";
import { auditRun, type RunIdentity } from "./outbox.ts";
import { journalOf, type ThreadStore, updateState } from "./store.ts";

const ALLOWED_DECISIONS = ["approve", "edit", "reject"];

export function interruptOf({ interruptId, calls }: PendingApproval): Interrupt {
  return {
    id: interruptId,
    value: {
      action_requests: calls.map(({ key, basis, ...request }) => request),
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

function decisionsIn(resume: JsonObject, { interruptId }: PendingApproval): Decision[] {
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

/** Who answers an approval, and whether the tenant requires a second approver. */
export interface Decider {
  actor: Actor;
  secondApprover: boolean;
}

/** Why someone may not approve an external write, if they may not. */
export function whyNotApprover(
  { actor, secondApprover }: Decider,
  { requester }: PendingApproval,
  call: PendingCall,
): string | undefined {
  if (!hasRole(actor.role, "admin"))
    return "Only an admin can approve a write to a service. It waits in their inbox.";
  if (secondApprover && [requester.userId, ...(call.edited_by ?? [])].includes(actor.userId)) {
    return "This team needs a second approver: an admin who neither asked for this write nor edited it.";
  }
  return undefined;
}

function editedArgs(
  thread: ThreadStore,
  call: PendingCall,
  decision: Decision & { type: "edit" },
): JsonObject {
  const action = decision.edited_action ?? decision.editedAction;
  const tool = thread.toolkit.tools.get(call.name);
  if (!tool || action?.name !== call.name)
    throw refuse(`An edit needs an edited_action named "${call.name}".`);
  // Checked now, so that a slip in the edit leaves the approval open.
  parseArgs(tool, action.args);
  return action.args;
}

function recordFor(
  thread: ThreadStore,
  pendingApproval: PendingApproval,
  decider: Decider,
  call: PendingCall,
  decision: Decision,
): CallRecord {
  if (decision.type === "reject") {
    const who = decider.actor.userId === pendingApproval.requester.userId ? "The user" : "An admin";
    const feedback = decision.message ? hideInText(decision.message) : undefined;
    const why = feedback ? `They said: ${feedback}` : "Do not try it again unless they ask.";
    return {
      state: "done",
      result: { status: "error", reason: `${who} rejected this call. ${why}` },
      feedback,
    };
  }
  const edited = decision.type === "edit";
  const args = edited ? editedArgs(thread, call, decision) : call.args;
  const { proposal, basis = {}, edited_by = [] } = call;
  const leftOut = decision.type === "approve" ? decision.leave_out : undefined;
  const stray = leftOut?.find((number) => number > (proposal?.plan?.writes ?? 0));
  if (stray)
    throw refuse(`leave_out: ${proposal?.plan ? `the plan has no write ${stray}` : "this is not a plan"}.`);
  if (!proposal) return { state: "approved", args };

  const refusal = whyNotApprover(decider, pendingApproval, call);
  if (refusal && !edited) throw new ApiError("forbidden", refusal);
  const { userId } = decider.actor;
  const editors = edited ? union(edited_by, [userId]) : edited_by;
  return {
    state: "approved",
    args,
    write: {
      prepared: { proposal, basis },
      edited,
      editors,
      approverId: refusal ? undefined : userId,
      leftOut,
    },
  };
}

/** The calls that an answer is to, each with its decision. */
export type Answers = [PendingCall, Decision][];

export const answersInChat = (pendingApproval: PendingApproval, resume: JsonObject): Answers =>
  match(pendingApproval.calls, decisionsIn(resume, pendingApproval));

/** The inbox shows only external writes. Any other waiting call is asked about again, in the thread. */
export function answersInInbox(pendingApproval: PendingApproval, answer: ApprovalAnswer): Answers {
  const writes = pendingApproval.calls.filter(({ proposal }) => proposal);
  if ("decisions" in answer) return match(writes, answer.decisions);
  const isForAll = answer.type !== "edit" && !answer.tool_call_id;
  if (isForAll && answer.type === "approve" && answer.leave_out?.length && writes.length > 1)
    throw refuse("leave_out is for one plan. Give a decision for each action.");
  return match(writes, isForAll ? writes.map(() => answer) : [answer]);
}

/** Writes a person's decisions to the journal and closes the approval, so each can be given only once. */
export function decide(
  thread: ThreadStore,
  run: RunIdentity,
  pendingApproval: PendingApproval,
  decider: Decider,
  answers: Answers,
): void {
  const journal = journalOf(thread);
  for (const [call, decision] of answers) {
    const record = recordFor(thread, pendingApproval, decider, call, decision);
    journal.put(call.key, record);
    auditRun(thread, { ...run, actor: decider.actor }, "approval_decided", {
      tool: call.name,
      tool_call_id: call.tool_call_id,
      decision: decision.type,
      args: record.state === "approved" ? record.args : call.args,
      proposal_id: call.proposal?.id,
      leave_out: decision.type === "approve" ? decision.leave_out : undefined,
      message: decision.type === "reject" ? decision.message : undefined,
    });
  }
  updateState(thread, { pendingApproval: null });
}
