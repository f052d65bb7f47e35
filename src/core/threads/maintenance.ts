import { eq } from "drizzle-orm";
import { ApiError } from "../../shared/errors.ts";
import type { CheckpointRef } from "../../shared/threads.ts";
import type { Actor } from "../platform/actor.ts";
import { withReceipt } from "../platform/receipts.ts";
import type { Call } from "../platform/remote.ts";
import type { MessageEdit } from "../protocol/input.ts";
import { tenantStub } from "../tenants/object.ts";
import { auditRecord } from "../tenants/records.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import { requireRoom } from "./admit.ts";
import type { Binding } from "./binding.ts";
import { applyInput, findCheckpoint, requireCheckpoint } from "./checkpoints.ts";
import { destroy, unfinishedDeletion } from "./destroy.ts";
import { runs } from "./object-schema.ts";
import { deliver, enqueue, flushOutbox, keepAwake, updateThreadIndex } from "./outbox.ts";
import { runQueue } from "./runner.ts";
import {
  activeRuns,
  commit,
  ensureState,
  findState,
  isActive,
  requireRun,
  type ThreadRow,
  type ThreadStore,
  updateState,
} from "./store.ts";
import { checkpointRef } from "./views.ts";

// Everything that changes a thread other than a run.

/** Commits a change, and resolves once the thread index shows it. */
export async function change<T>(
  thread: ThreadStore,
  address: ThreadAddress,
  apply: (row: ThreadRow) => T,
): Promise<T> {
  const result = commit(thread, () => {
    const applied = apply(ensureState(thread, address));
    updateThreadIndex(thread);
    return applied;
  });
  keepAwake(thread);
  await flushOutbox(thread);
  return result;
}

export function bind(thread: ThreadStore, address: ThreadAddress, binding: Binding): Promise<void> {
  return change(thread, address, () => updateState(thread, { binding }));
}

export interface StateWrite {
  address: ThreadAddress;
  actor: Actor;
  edits: MessageEdit[];
  checkpointId?: string;
}

export function writeState(thread: ThreadStore, call: Call, write: StateWrite): Promise<CheckpointRef> {
  const { address, actor, edits, checkpointId } = write;
  const apply = ({ head, binding }: ThreadRow): CheckpointRef => {
    if (activeRuns(thread).length > 0) {
      throw new ApiError("thread_busy", "The state cannot be changed while a run is under way.");
    }
    const from = checkpointId ? requireCheckpoint(thread, checkpointId) : findCheckpoint(thread, head);
    requireRoom(thread, from?.lastMessage ?? null);
    const { id } = applyInput(thread, from, edits, {
      source: "update",
      runId: null,
      agentId: binding?.graph_id ?? null,
    });
    const origin = { userId: actor.userId, threadId: address.threadId, agentId: binding?.graph_id };
    enqueue(
      thread,
      auditRecord(origin, "thread_state_updated", { checkpoint_id: id, messages: edits.length }),
    );
    return checkpointRef(address.threadId, id);
  };
  return change(thread, address, (row) => withReceipt(thread.storage, call, () => apply(row)));
}

export function deleteRun(thread: ThreadStore, runId: string): void {
  if (isActive(requireRun(thread, runId)))
    throw new ApiError("thread_busy", "Cancel the run before deleting it.");
  thread.db.delete(runs).where(eq(runs.id, runId)).run();
}

export async function onAlarm(thread: ThreadStore): Promise<void> {
  if (thread.destroyed) return;
  keepAwake(thread);
  const request = unfinishedDeletion(thread);
  if (request) return destroy(thread, request);
  runQueue(thread);
  const row = findState(thread);
  if (!row?.expiresAt || row.expiresAt > Date.now() || thread.current) return flushOutbox(thread);
  await deliver(thread);
  await tenantStub(thread.env, row.address.tenantId).removeThread(row.address);
  await destroy(thread);
}
