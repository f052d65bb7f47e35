import { and, desc, eq, lt, lte } from "drizzle-orm";
import type { Interrupt } from "../../shared/approvals.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { Run, RunStatus } from "../../shared/runs.ts";
import type {
  CheckpointRef,
  HistoryQuery,
  RunValues,
  Thread,
  ThreadState,
  Values,
} from "../../shared/threads.ts";
import { contains } from "../platform/json.ts";
import type { ThreadSummary } from "../tenants/records.ts";
import { interruptOf } from "./approvals.ts";
import { type Checkpoint, findCheckpoint, requireCheckpoint } from "./checkpoints.ts";
import { sizeAt } from "./messages.ts";
import { checkpoints, runs } from "./object-schema.ts";
import { summaryOf } from "./outbox.ts";
import {
  findState,
  newestRuns,
  type RunRow,
  readState,
  statusOf,
  type ThreadRow,
  type ThreadStore,
} from "./store.ts";
import { valuesOf } from "./summaries.ts";

// How the thread's rows look in the LangGraph protocol.

const EMPTY_STATE: ThreadState = {
  values: {},
  next: [],
  tasks: [],
  interrupts: [],
  metadata: {},
  created_at: null,
  checkpoint: null,
  parent_checkpoint: null,
};

function valuesAt(thread: ThreadStore, checkpoint: Checkpoint | undefined): Values {
  return checkpoint ? valuesOf(thread, checkpoint.lastMessage) : {};
}

const interruptsAt = ({ pendingApproval, head }: ThreadRow, checkpointId: string | null): Interrupt[] =>
  pendingApproval && head === checkpointId ? [interruptOf(pendingApproval)] : [];

export const checkpointRef = (threadId: string, id: string): CheckpointRef => ({
  thread_id: threadId,
  checkpoint_ns: "",
  checkpoint_id: id,
  checkpoint_map: null,
});

function metadataOf({ source, step, runId, agentId }: Checkpoint): JsonObject {
  return { source, step, run_id: runId, graph_id: agentId, parents: {} };
}

function stateAt(thread: ThreadStore, row: ThreadRow, checkpoint: Checkpoint): ThreadState {
  const { id, parentId } = checkpoint;
  const { threadId } = row.address;
  const isHead = id === row.head;
  // After a cancel nothing is due. Clients would show a step that is still listed as a breakpoint.
  const next = isHead && statusOf(thread, row) === "idle" ? null : checkpoint.next;
  const interrupts = interruptsAt(row, id);
  const error = isHead ? (row.failure?.message ?? null) : null;
  return {
    values: valuesAt(thread, checkpoint),
    next: next ? [next] : [],
    tasks: next ? [{ id, name: next, error, interrupts, state: null, checkpoint: null }] : [],
    interrupts,
    metadata: metadataOf(checkpoint),
    created_at: checkpoint.createdAt,
    checkpoint: checkpointRef(threadId, id),
    parent_checkpoint: parentId ? checkpointRef(threadId, parentId) : null,
  };
}

export function threadState(thread: ThreadStore, checkpointId: string | undefined): ThreadState {
  const row = findState(thread);
  const checkpoint = checkpointId
    ? requireCheckpoint(thread, checkpointId)
    : findCheckpoint(thread, row?.head);
  return row && checkpoint ? stateAt(thread, row, checkpoint) : EMPTY_STATE;
}

/** History as pieces of one JSON list. Every state repeats the conversation, so the whole can be huge. */
export function* historyJson(thread: ThreadStore, query: HistoryQuery): Generator<string> {
  const upTo = query.checkpoint?.checkpoint_id;
  const candidates = thread.db
    .select()
    .from(checkpoints)
    .where(
      and(
        query.before ? lt(checkpoints.id, query.before) : undefined,
        upTo ? lte(checkpoints.id, upTo) : undefined,
      ),
    )
    .orderBy(desc(checkpoints.id))
    .limit(query.metadata ? Number.MAX_SAFE_INTEGER : query.limit)
    .all();
  const found = candidates.filter((checkpoint) => contains(metadataOf(checkpoint), query.metadata ?? {}));
  yield "[";
  for (const [index, checkpoint] of found.slice(0, query.limit).entries()) {
    yield `${index > 0 ? "," : ""}${JSON.stringify(stateAt(thread, readState(thread), checkpoint))}`;
  }
  yield "]";
}

const SHORT_THREAD_BYTES = 1_000_000;

export type ThreadSnapshot = Pick<Thread, "values" | "interrupts"> & { summary?: ThreadSummary };

export function threadSnapshot(thread: ThreadStore): ThreadSnapshot {
  const row = findState(thread);
  if (!row) return { values: {}, interrupts: {} };
  return {
    summary: summaryOf(thread, row),
    values: valuesAt(thread, findCheckpoint(thread, row.head)),
    interrupts: row.pendingApproval && row.head ? { [row.head]: interruptsAt(row, row.head) } : {},
  };
}

/** Gives `undefined` for a long thread, so that a caller never holds several long ones in memory. */
export function shortThreadSnapshot(thread: ThreadStore): ThreadSnapshot | undefined {
  const tip = findCheckpoint(thread, findState(thread)?.head ?? null)?.lastMessage ?? null;
  return sizeAt(thread, tip).bytesThrough > SHORT_THREAD_BYTES ? undefined : threadSnapshot(thread);
}

/** What `wait` and `join` return. A run that was rolled back has no row, and gives the thread as it is. */
export function finalValues(thread: ThreadStore, run: RunRow | undefined): RunValues {
  if (run?.failure) return { __error__: run.failure };
  const row = readState(thread);
  const head = run ? run.headAfter : row.head;
  const interrupts = interruptsAt(row, head);
  return {
    ...valuesAt(thread, findCheckpoint(thread, head)),
    ...(interrupts.length > 0 && { __interrupt__: interrupts }),
  };
}

export function runView(thread: ThreadStore, run: RunRow): Run {
  const { metadata, multitask, config, streamModes, subgraphs } = run.options;
  return {
    run_id: run.id,
    thread_id: readState(thread).address.threadId,
    assistant_id: run.assistantId,
    agent_id: run.agentId,
    status: run.status,
    error: run.failure,
    metadata,
    multitask_strategy: multitask,
    kwargs: { config, stream_mode: streamModes, subgraphs },
    created_at: run.createdAt,
    updated_at: run.updatedAt,
  };
}

export interface RunFilter {
  status?: RunStatus;
  limit: number;
  offset: number;
}

export function listRuns(thread: ThreadStore, { status, limit, offset }: RunFilter): Run[] {
  const found = newestRuns(thread)
    .where(status && eq(runs.status, status))
    .limit(limit)
    .offset(offset)
    .all();
  return found.map((run) => runView(thread, run));
}
