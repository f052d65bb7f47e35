import { desc, eq, lte } from "drizzle-orm";
import { pick } from "es-toolkit";
import { cutOf } from "../../shared/cut-answers.ts";
import { LIMITS } from "../../shared/limits.ts";
import { type Message, textOf } from "../../shared/messages.ts";
import type { CancelAction, RunFailure } from "../../shared/runs.ts";
import type { PendingCall } from "../engine/run.ts";
import { newId } from "../platform/ids.ts";
import { isLogged, log } from "../platform/log.ts";
import { param, prepared } from "../platform/prepared.ts";
import type { RunEnded } from "../protocol/events.ts";
import { interruptOf } from "./approvals.ts";
import { headCheckpoint, resultsForOpenCalls, titleWith } from "./checkpoints.ts";
import { findMessage } from "./messages.ts";
import { noticeOf } from "./notices.ts";
import { checkpoints, messages, type PendingApproval, runs } from "./object-schema.ts";
import { auditRun, enqueue, updateThreadIndex } from "./outbox.ts";
import { commit, type RunRow, readState, type ThreadStore, updateRun, updateState } from "./store.ts";
import { storeStep } from "./transcript.ts";

/** How long a stateless run can still be joined after it has ended. */
export const TEMPORARY_THREAD_MS = 10 * 60_000;

export type RunOutcome =
  | { kind: "answered"; last: Message | undefined }
  | { kind: "paused"; calls: PendingCall[] }
  | { kind: "failed"; failure: RunFailure }
  | { kind: "stopped"; action: CancelAction };

/** Stores how a run ended. Every way out of a run comes through here. */
export function finishRun(thread: ThreadStore, run: RunRow, outcome: RunOutcome): void {
  commit(thread, () => {
    const ended = applyOutcome(thread, run, outcome);
    const { head, expiresAt } = readState(thread);
    updateRun(thread, run.id, { status: ended.status, failure: ended.error, headAfter: head, opening: null });
    const keptMs = ended.paused ? LIMITS.approvalMs : TEMPORARY_THREAD_MS;
    if (expiresAt) updateState(thread, { expiresAt: Date.now() + keptMs });
    thread.log.append(run.id, { type: "run_ended", agentId: run.agentId, ...ended });
    if (run.status === "running") forgetOldEvents(thread, run);
    updateThreadIndex(thread);
    enqueue(thread, { kind: "notice", notice: noticeOf(readState(thread), run, outcome) });
  });
  logEnd(thread, run, outcome);
}

function logEnd(thread: ThreadStore, run: RunRow, outcome: RunOutcome): void {
  const level = outcome.kind === "failed" ? "warn" : "info";
  if (!isLogged(thread.env, level)) return;
  log(thread.env, level, "run_ended", {
    tenant_id: run.actor.tenantId,
    thread_id: readState(thread).address.threadId,
    run_id: run.id,
    agent_id: run.agentId,
    outcome: outcome.kind,
    error: outcome.kind === "failed" ? outcome.failure.error : undefined,
    attempt: run.attempt,
    ms: Date.now() - Date.parse(run.createdAt),
  });
}

function applyOutcome(
  thread: ThreadStore,
  run: RunRow,
  outcome: RunOutcome,
): Omit<RunEnded, "type" | "agentId"> {
  switch (outcome.kind) {
    case "answered":
      // A dismissal, or a run on a thread that was already answered, adds no answer to record.
      if (outcome.last && readState(thread).head !== run.headBefore) auditAnswer(thread, run, outcome.last);
      return { status: "success" };
    case "paused":
      pendingApproval(thread, run, outcome.calls);
      return { status: "success", paused: true };
    case "failed":
      closeOpenCalls(thread, run);
      // The failure may have been a lost reply from the tenant object, after it had placed a hold.
      enqueue(thread, { kind: "attempts_over", runId: run.id, before: run.attempt + 1 });
      updateState(thread, { failure: outcome.failure });
      auditRun(thread, run, "run_failed", outcome.failure);
      return { status: "error", error: outcome.failure };
    case "stopped":
      auditStoppedAnswer(thread, run);
      closeOpenCalls(thread, run);
      if (outcome.action === "rollback") rollBack(thread, run);
      auditRun(thread, run, "run_cancelled", { action: outcome.action });
      return { status: "interrupted" };
  }
}

function auditAnswer(thread: ThreadStore, run: RunRow, answer: Message): void {
  auditRun(thread, run, "assistant_output_final", { text: textOf(answer.content), cut_by: cutOf(answer) });
}

function auditStoppedAnswer(thread: ThreadStore, run: RunRow): void {
  const tip = headCheckpoint(thread)?.lastMessage;
  const last = tip ? findMessage(thread, tip) : undefined;
  if (last?.type === "ai" && last.tool_calls.length === 0 && last.response_metadata.run_id === run.id)
    auditAnswer(thread, run, last);
}

function pendingApproval(thread: ThreadStore, run: RunRow, calls: PendingCall[]): void {
  const pendingApproval: PendingApproval = {
    ...pick(run, ["agentId", "assistantId"]),
    ...pick(run.options, ["approval", "instructions", "unlocksWrites", "view"]),
    interruptId: newId(),
    calls,
    requester: run.actor,
    options: pick(run.options, [
      "byCommand",
      "contextTokens",
      "safeTokens",
      "stated",
      "turn",
      "streamModes",
      "subgraphs",
      "webhook",
      "startedBy",
      "sealedCall",
    ]),
  };
  updateState(thread, { pendingApproval, title: titleWith(thread, calls[0]?.proposal) });
  thread.log.append(run.id, { type: "interrupt", interrupt: interruptOf(pendingApproval) });
  for (const { name, tool_call_id, args, description, proposal } of calls) {
    auditRun(thread, run, "approval_requested", { tool: name, tool_call_id, args, description, proposal });
  }
}

/** Providers refuse a conversation in which a call has no result. A run that never began left none. */
export function closeOpenCalls(thread: ThreadStore, { id, agentId, status }: RunRow): void {
  if (status !== "running") return;
  const results = resultsForOpenCalls(thread, headCheckpoint(thread)?.lastMessage ?? null);
  if (results.length > 0) storeStep(thread, { runId: id, agentId, path: [] }, results);
}

/** Removes the run and what it added to the conversation. The journal and the audit log keep what it did. */
function rollBack(thread: ThreadStore, run: RunRow): void {
  const { db } = thread;
  db.delete(runs).where(eq(runs.id, run.id)).run();
  if (run.status !== "running") return;
  db.delete(checkpoints).where(eq(checkpoints.runId, run.id)).run();
  db.delete(messages).where(eq(messages.runId, run.id)).run();
  updateState(thread, { head: run.headBefore, ...(run.headBefore === null && { title: null }) });
}

/** The oldest run, up to the given one, whose stream can still be replayed. */
const selectOldestReplayable = prepared((db) =>
  db
    .select({ firstEvent: runs.firstEvent })
    .from(runs)
    .where(lte(runs.seq, param("seq")))
    .orderBy(desc(runs.seq))
    .limit(1)
    .offset(LIMITS.replayableRuns - 1),
);

function forgetOldEvents(thread: ThreadStore, { seq }: RunRow): void {
  const oldest = selectOldestReplayable(thread).get({ seq });
  if (oldest) thread.log.forgetBefore(oldest.firstEvent);
}
