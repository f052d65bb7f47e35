import { chunk } from "es-toolkit";
import type { Env } from "../platform/env.ts";
import { deleteResults, resultsMadeBy } from "../platform/results.ts";
import { tenantStub } from "../tenants/object.ts";
import type { DeletedThread } from "../tenants/records.ts";
import type { TenantData } from "../tenants/tenant-data.ts";
import { workspaceOf } from "../tenants/workspace.ts";

/** The bucket deletes 1,000 objects at once, and a file is two. */
const ITEMS_AT_ONCE = 500;

/**
 * Deletes what a deleted thread left outside the audit log. A file or handle that something else uses stays, and
 * is looked at again with each later deletion. Every step can be repeated.
 */
export async function cleanUpThread(env: Env, modules: TenantData[], thread: DeletedThread): Promise<void> {
  const { tenantId, userId: ownerId } = thread.owner;
  const tenant = tenantStub(env, tenantId);
  const workspace = workspaceOf(env, thread.owner);
  const parts = modules.flatMap(({ threadDeletion }) => threadDeletion ?? []);
  await Promise.all(parts.map(({ forget }) => forget?.(env, thread)));

  const files = (await Promise.all(parts.map(({ filesOf }) => filesOf?.(workspace, thread) ?? []))).flat();
  await tenant.releaseItems(files.map((id) => ({ id, kind: "file", ownerId })));
  for await (const ids of resultsMadeBy(
    workspace.files,
    { userId: ownerId, threadId: thread.id },
    thread.since,
  ))
    if (ids.length > 0) await tenant.releaseItems(ids.map((id) => ({ id, kind: "result", ownerId })));

  const released = await tenant.unusedItems();
  if (released.length === 0) return;
  const inUse = new Set(
    (await Promise.all(parts.map(({ itemsInUse }) => itemsInUse?.(env, tenantId) ?? []))).flat(),
  );
  for (const items of chunk(
    released.filter(({ id }) => !inUse.has(id)),
    ITEMS_AT_ONCE,
  )) {
    const idsOf = (wanted: string): string[] =>
      items.filter(({ kind }) => kind === wanted).map(({ id }) => id);
    await Promise.all([
      ...parts.map(({ deleteFiles }) => deleteFiles?.(workspace, idsOf("file"))),
      deleteResults(workspace.files, idsOf("result")),
    ]);
    await tenant.forgetItems(items.map(({ id }) => id));
  }
}
