import { eq } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { captures } from "./postgres-schema.ts";
import { newestCaptures, removeSnapshot, requireSnapshot } from "./store.ts";
import { fillTables } from "./tables.ts";

/** Deletes an import, and refills the tables from the captures that remain. */
export async function deleteSnapshot(workspace: Workspace, id: string): Promise<void> {
  const snapshot = await requireSnapshot(workspace, id);
  if (snapshot.source === "sample")
    throw new ApiError("invalid_request", "This snapshot goes with the sample lab. Remove that instead.");
  const deleted = await newestCaptures(workspace, [eq(captures.snapshot_id, id)]);
  await removeSnapshot(workspace, snapshot);
  await fillTables(workspace, "import", { deleted });
}
