import type { Approval, ApprovalAnswer, ApprovalOutcome } from "../../shared/approvals.ts";
import type { PendingCall } from "../engine/run.ts";
import { newId } from "../platform/ids.ts";
import { withReceipt } from "../platform/receipts.ts";
import type { Call } from "../platform/remote.ts";
import { resume, startQueued } from "./admit.ts";
import { answersInInbox, type Decider, interruptOf, nothingPending, whyNotApprover } from "./approvals.ts";
import { flushOutbox, summaryOf } from "./outbox.ts";
import { activeRuns, findRun, findState, journalOf, readState, type ThreadStore } from "./store.ts";

// A pending approval of external writes, as the inbox shows it: the proposals, and nothing of the conversation.

export function approvalOf(thread: ThreadStore, viewer: Decider): Approval | undefined {
  const row = findState(thread);
  const review = row && summaryOf(thread, row).review;
  if (!row?.pendingApproval || !review) return undefined;
  const { pendingApproval } = row;
  return {
    id: review.id,
    thread_id: row.address.threadId,
    requested_by: pendingApproval.requester.userId,
    expires_at: review.expiresAt,
    can_approve: pendingApproval.calls.every(
      (call) => !call.proposal || !whyNotApprover(viewer, pendingApproval, call),
    ),
    action_requests: interruptOf(pendingApproval).value.action_requests.filter(({ proposal }) => proposal),
  };
}

type DecidedCall = Pick<PendingCall, "key" | "tool_call_id">;

function resultOf(
  thread: ThreadStore,
  { key, tool_call_id }: DecidedCall,
): ApprovalOutcome["results"][number] {
  const record = thread.destroyed ? undefined : journalOf(thread).get(key);
  if (record?.state !== "done") return { tool_call_id, status: "waiting" };
  const { status, reason, change_id } = record.result;
  return {
    tool_call_id,
    status,
    reason: reason as string | undefined,
    change_id: change_id as string | undefined,
  };
}

/** A write whose agent was removed during the wait is never reached, and must not seem to be waiting still. */
function finalResultOf(
  thread: ThreadStore,
  runId: string,
  call: DecidedCall,
): ApprovalOutcome["results"][number] {
  const result = resultOf(thread, call);
  if (thread.destroyed || readState(thread).pendingApproval) return result;
  const failure = findRun(thread, runId)?.failure;
  if (failure?.error === "agent_removed") return { ...result, status: "error", reason: failure.message };
  const isUntouched = journalOf(thread).get(call.key)?.state === "approved";
  return isUntouched
    ? { ...result, status: "error", reason: "The run ended without making this write." }
    : result;
}

function resumeFromInbox(
  thread: ThreadStore,
  id: string,
  decider: Decider,
  answer: ApprovalAnswer,
): { runId: string; calls: DecidedCall[] } {
  const { pendingApproval } = readState(thread);
  if (pendingApproval?.interruptId !== id || activeRuns(thread).length > 0) throw nothingPending();
  const answers = answersInInbox(pendingApproval, answer);
  const options = { ...pendingApproval.options, multitask: "reject", config: {}, metadata: {} } as const;
  // Agents may have been changed or removed during the wait.
  thread.catalog = undefined;
  const run = resume(
    thread,
    pendingApproval,
    { ...decider, id: newId(), fingerprint: undefined, options },
    answers,
  );
  return { runId: run.id, calls: answers.map(([{ key, tool_call_id }]) => ({ key, tool_call_id })) };
}

/** Resumes the run, and resolves once each write has been made, refused or put up for approval again. */
export async function answerApproval(
  thread: ThreadStore,
  call: Call,
  id: string,
  decider: Decider,
  answer: ApprovalAnswer,
): Promise<ApprovalOutcome> {
  const { address } = readState(thread);
  const { runId, calls } = startQueued(thread, () =>
    withReceipt(thread.storage, call, () => resumeFromInbox(thread, id, decider, answer)),
  );

  const isWaiting = (decided: DecidedCall): boolean => resultOf(thread, decided).status === "waiting";
  const isRunning = (): boolean =>
    !thread.destroyed && activeRuns(thread).some((active) => active.id === runId);
  while (isRunning() && calls.some(isWaiting)) await thread.log.changed();
  await flushOutbox(thread);
  return {
    thread_id: address.threadId,
    run_id: runId,
    results: calls.map((decided) => finalResultOf(thread, runId, decided)),
  };
}
