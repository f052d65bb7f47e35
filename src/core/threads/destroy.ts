import { uniq } from "es-toolkit";
import type { Actor } from "../platform/actor.ts";
import { ignoreMissingTenant, tenantStub } from "../tenants/object.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import { storedMessages } from "./items.ts";
import { deliver, keepAwake } from "./outbox.ts";
import { cancelRun } from "./runner.ts";
import { activeRuns, type ThreadStore } from "./store.ts";

/** A person's request to delete the thread. */
export interface DeletionRequest {
  address: ThreadAddress;
  by: Actor;
}

const REQUEST = "deletion";

export const unfinishedDeletion = ({ storage }: ThreadStore): DeletionRequest | undefined =>
  storage.kv.get<DeletionRequest>(REQUEST);

/** A call that was still under way when its run was stopped has no audit event to show for it. */
function changingRuns(thread: ThreadStore): string[] {
  const writes = ({ name }: { name: string }): boolean =>
    (thread.toolkit.tools.get(name)?.effect ?? "read") !== "read";
  const runIds = Array.from(storedMessages(thread), (message) =>
    message.type === "ai" && message.tool_calls.some(writes) ? message.response_metadata.run_id : undefined,
  );
  return uniq(runIds.filter((id) => id !== undefined));
}

/** The request is stored first, so that after a crash the alarm goes on with it and no message is left behind. */
async function leaveTenant(thread: ThreadStore, request: DeletionRequest): Promise<void> {
  const { address, by } = request;
  thread.storage.kv.put(REQUEST, request);
  keepAwake(thread);
  thread.destroyed = true;
  try {
    await tenantStub(thread.env, address.tenantId)
      .removeThread(address, { by, changingRuns: changingRuns(thread) })
      .catch(ignoreMissingTenant);
  } catch (error) {
    thread.destroyed = false;
    keepAwake(thread);
    throw error;
  }
}

/** Stops every run, hands over the last records, and erases the object. */
export async function destroy(thread: ThreadStore, request?: DeletionRequest): Promise<void> {
  while (!thread.destroyed) {
    // Last in the queue first, so that stopping one run does not start the next.
    const last = activeRuns(thread).at(-1);
    if (last) await cancelRun(thread, last.id, "interrupt");
    else await deliver(thread);
    if (last || thread.destroyed || activeRuns(thread).length > 0) continue;
    if (request) await leaveTenant(thread, request);
    thread.destroyed = true;
    thread.log.wakeReaders();
    await thread.storage.deleteAll();
  }
}
