import { sql } from "drizzle-orm";
import { pick } from "es-toolkit";
import type { Approval, ApprovalAnswer, ApprovalOutcome } from "../../shared/approvals.ts";
import { type PendingCall, progressOf } from "../engine/run.ts";
import { newId, now } from "../platform/ids.ts";
import { withReceipt } from "../platform/receipts.ts";
import type { Call } from "../platform/remote.ts";
import { resume, startQueued } from "./admit.ts";
import { answersInInbox, type Decider, interruptOf, nothingPending, whyNotApprover } from "./approvals.ts";
import { calls as journal } from "./object-schema.ts";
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

export type ProposalState =
  { state: "waiting"; approvalId: string; requestedBy: string } | { state: "approved" | "closed" };

/** `approved` lasts until the call has a result. */
export function proposalState(thread: ThreadStore, proposalId: string): ProposalState {
  const row = findState(thread);
  const review = row && summaryOf(thread, row).review;
  const pending = row?.pendingApproval;
  if (
    review &&
    review.expiresAt > now() &&
    pending?.calls.some(({ proposal }) => proposal?.id === proposalId)
  )
    return { state: "waiting", approvalId: review.id, requestedBy: pending.requester.userId };
  const isApproved =
    activeRuns(thread).length > 0 &&
    thread.db
      .select({ key: journal.key })
      .from(journal)
      .where(sql`json_extract(${journal.record}, '$.write.prepared.proposal.id') = ${proposalId}`)
      .get();
  return { state: isApproved ? "approved" : "closed" };
}

const PLAN_WAIT_MS = 5000;

type DecidedCall = Pick<PendingCall, "key" | "tool_call_id">;

function resultOf(
  thread: ThreadStore,
  { key, tool_call_id }: DecidedCall,
): ApprovalOutcome["results"][number] {
  const record = thread.destroyed ? undefined : journalOf(thread).get(key);
  if (record?.state === "done") {
    const shown = pick(record.result, ["reason", "change_id", "change_status", "plan_id"]);
    return { tool_call_id, status: record.result.status, ...(shown as Record<string, string>) };
  }
  const proposal = record?.state === "approved" ? record.write?.prepared.proposal : undefined;
  const isApplying = proposal?.plan && !readState(thread).pendingApproval && activeRuns(thread).length > 0;
  return isApplying
    ? { tool_call_id, status: "applying", plan_id: proposal.id }
    : { tool_call_id, status: "waiting" };
}

/** A write whose agent was removed during the wait is never reached, and must not seem to be waiting still. */
function finalResultOf(
  thread: ThreadStore,
  runId: string,
  call: DecidedCall,
): ApprovalOutcome["results"][number] {
  const result = resultOf(thread, call);
  if (thread.destroyed || readState(thread).pendingApproval) return result;
  // It may be waiting its turn behind a plan.
  if (activeRuns(thread).some(({ id }) => id === runId)) return result;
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

/**
 * Resumes the run, and resolves once each write has been made, refused or put up for approval again. A long plan goes
 * on after that.
 */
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

  const statuses = (): string[] => calls.map((decided) => resultOf(thread, decided).status);
  const patience = AbortSignal.timeout(PLAN_WAIT_MS);
  const timeUp = new Promise((resolve) => patience.addEventListener("abort", resolve));
  const isRunning = (): boolean =>
    !thread.destroyed && activeRuns(thread).some((active) => active.id === runId);
  while (isRunning() && statuses().some((status) => status === "waiting" || status === "applying")) {
    const isApplying =
      calls.some(({ key }) => progressOf(journalOf(thread), key)) && statuses().includes("applying");
    if (patience.aborted && isApplying) break;
    await Promise.race([thread.log.changed(), ...(patience.aborted ? [] : [timeUp])]);
  }
  await flushOutbox(thread);
  return {
    thread_id: address.threadId,
    run_id: runId,
    results: calls.map((decided) => finalResultOf(thread, runId, decided)),
  };
}
