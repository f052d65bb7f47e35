import { ApiError } from "../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import type { CancelAction } from "../../shared/runs.ts";
import { jsonBytes } from "../../shared/text.ts";
import { type Catalog, requireBoundAgent, withInstalled, withInstructions } from "../engine/agents.ts";
import { runAgent } from "../engine/loop.ts";
import { withTurnContext } from "../engine/messages.ts";
import { AwaitingApproval } from "../engine/run.ts";
import { logError, publicError } from "../platform/log.ts";
import { tenantStub } from "../tenants/object.ts";
import { currentWindow } from "../tenants/team-model.ts";
import { applyInput, findCheckpoint } from "./checkpoints.ts";
import { closeOpenCalls, finishRun, type RunOutcome } from "./finish.ts";
import { questionRunAt } from "./messages.ts";
import type { Opening } from "./object-schema.ts";
import { auditRun, enqueue, flushOutbox, keepAwake } from "./outbox.ts";
import { runContext } from "./run-context.ts";
import {
  activeRuns,
  commit,
  findRun,
  isActive,
  type RunRow,
  readState,
  requireRun,
  type ThreadStore,
  updateRun,
  updateState,
} from "./store.ts";

/** A run that is restarted this often without storing a step may be what brings the object down. */
const MAX_STALLS = 5;

/** Starts the next run unless one is under way. A run that a crash cut short is simply the next run. */
export function runQueue(thread: ThreadStore): void {
  if (thread.current || thread.destroyed) return;
  const [next] = activeRuns(thread);
  if (!next) return;
  const abort = new AbortController();
  const done = execute(thread, next.id, abort.signal).then(
    () => {
      thread.current = undefined;
      runQueue(thread);
      return flushOutbox(thread);
    },
    (error: unknown) => {
      // The run is still active in storage, so the alarm will take it up again.
      thread.current = undefined;
      logError("run_not_finished", error, { run_id: next.id });
    },
  );
  thread.current = { runId: next.id, abort, done };
}

async function execute(thread: ThreadStore, runId: string, signal: AbortSignal): Promise<void> {
  let outcome: RunOutcome | undefined;
  try {
    const stored = requireRun(thread, runId);
    const run = commit(thread, () => begin(thread, stored));
    if (run.stalls > MAX_STALLS)
      throw new ApiError("internal", "The run was restarted too often and was given up.");
    if (run.stop) outcome = { kind: "stopped", action: run.stop };
    else if (stored.opening?.kind === "dismiss") outcome = { kind: "answered", last: undefined };
    else {
      const catalog = thread.catalog ?? (await fetchCatalog(thread, run));
      const scope = {
        agent: withInstructions(requireBoundAgent(catalog, run.agentId), run.options.instructions),
        path: [],
      };
      const ready = run.options.asksWindow ? await withCurrentWindow(thread, run, signal) : run;
      outcome = { kind: "answered", last: await runAgent(runContext(thread, ready, catalog, signal), scope) };
    }
  } catch (error) {
    if (!signal.aborted) outcome = outcomeOf(error, runId);
  }
  // A cancelled sub-agent's call ends a moment after the loop does, and is paid for like any other.
  await Promise.allSettled(thread.unsettled);
  const run = requireRun(thread, runId);
  finishRun(
    thread,
    run,
    run.stop || !outcome ? { kind: "stopped", action: run.stop ?? "interrupt" } : outcome,
  );
}

/** A request brings the catalog along. A run that recovers from a crash, or resumes from the inbox, must fetch it. */
async function fetchCatalog({ env, builtIn }: ThreadStore, { actor }: RunRow): Promise<Catalog> {
  return withInstalled(builtIn, await tenantStub(env, actor.tenantId).installedCatalog());
}

async function withCurrentWindow(thread: ThreadStore, run: RunRow, signal: AbortSignal): Promise<RunRow> {
  const profile = await tenantStub(thread.env, run.actor.tenantId).readProfile();
  const options = {
    ...run.options,
    ...(await currentWindow(thread.env, profile, signal)),
    asksWindow: false,
  };
  commit(thread, () => updateRun(thread, run.id, { options }));
  return { ...run, options };
}

function outcomeOf(error: unknown, runId: string): RunOutcome {
  if (error instanceof AwaitingApproval) {
    // A pending approval is stored as one row. Local workerd would store a larger one, and Cloudflare would not.
    if (jsonBytes(error.calls) <= LIMITS.messageBytes) return { kind: "paused", calls: error.calls };
    const message = `The calls that need approval pass the limit of ${formatBytes(LIMITS.messageBytes)}, so none was made. Ask for fewer at once.`;
    return { kind: "failed", failure: { error: "too_large", message } };
  }
  const { code, message } = publicError(error, { run_id: runId });
  return { kind: "failed", failure: { error: code, message } };
}

/** Marks a run as running and, on its first attempt, applies its opening to the conversation. */
function begin(thread: ThreadStore, stored: RunRow): RunRow {
  const changes = {
    status: "running",
    attempt: stored.attempt + 1,
    stalls: stored.stalls + 1,
    headBefore: stored.opening ? readState(thread).head : stored.headBefore,
    opening: null,
  } as const;
  const run = { ...stored, ...changes };
  updateRun(thread, run.id, changes);
  thread.log.append(run.id, { type: "run_started", agentId: run.agentId, attempt: run.attempt });
  if (run.attempt > 1) enqueue(thread, { kind: "attempts_over", runId: run.id, before: run.attempt });
  if (stored.opening) open(thread, run, stored.opening);
  const { head } = readState(thread);
  if (head) thread.log.append(run.id, { type: "checkpoint", checkpointId: head });
  return run;
}

function open(thread: ThreadStore, run: RunRow, opening: Opening): void {
  const { head, pendingApproval } = readState(thread);
  // The checkpoint was there at admission. If it has gone since, a rollback took it, back to the head.
  const from =
    opening.kind === "input"
      ? (findCheckpoint(thread, opening.checkpointId) ?? findCheckpoint(thread, head))
      : undefined;
  if (opening.kind === "input" && opening.routing) {
    const question_run_id = questionRunAt(thread, from?.lastMessage ?? null, opening.edits);
    auditRun(thread, run, "agent_routed", { ...opening.routing, question_run_id });
  }
  for (const { name, tool_call_id, args } of pendingApproval?.calls ?? []) {
    auditRun(thread, run, "approval_decided", { tool: name, tool_call_id, args, decision: "dismiss" });
  }
  const interruptId = opening.kind === "resume" ? opening.interruptId : pendingApproval?.interruptId;
  if (interruptId) thread.log.append(run.id, { type: "answered", interruptId });
  if (opening.kind === "input") {
    applyInput(thread, from, withTurnContext(opening.edits, run.options.turn), {
      source: "input",
      runId: run.id,
      agentId: run.agentId,
    });
  } else if (opening.kind === "dismiss") {
    closeOpenCalls(thread, run);
    updateState(thread, { pendingApproval: null });
  }
}

/** Aborts the run under way if it has been asked to stop. */
export function abortIfAsked(thread: ThreadStore): void {
  const { current } = thread;
  if (current && findRun(thread, current.runId)?.stop) current.abort.abort();
}

/** Ends a run that waits its turn, or marks the one under way. A run that has already ended stays as it is. */
export function askToStop(thread: ThreadStore, runId: string, action: CancelAction): void {
  const run = requireRun(thread, runId);
  if (!isActive(run)) return;
  if (thread.current?.runId === runId) updateRun(thread, runId, { stop: action });
  else finishRun(thread, run, { kind: "stopped", action });
}

/** Resolves once the end of a run that was asked to stop is stored. */
export function untilStopped(thread: ThreadStore, runId: string): Promise<void> {
  abortIfAsked(thread);
  return thread.current?.runId === runId ? thread.current.done : flushOutbox(thread);
}

export async function cancelRun(thread: ThreadStore, runId: string, action: CancelAction): Promise<void> {
  askToStop(thread, runId, action);
  await untilStopped(thread, runId);
}

/** Takes up whatever an earlier instance of the object left unfinished. */
export function recover(thread: ThreadStore): void {
  const [interrupted] = activeRuns(thread);
  if (!interrupted) return;
  thread.log.skipAhead();
  keepAwake(thread);
  runQueue(thread);
}
