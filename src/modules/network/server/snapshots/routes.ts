import { implement } from "../../../../core/http/route.ts";
import { readBytes } from "../../../../core/platform/bytes.ts";
import { onePage } from "../../../../shared/common.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import { SNAPSHOT_ROUTES } from "../../contract/routes.ts";
import { findChanges } from "./changes.ts";
import { deleteSnapshot } from "./delete.ts";
import { importSnapshot } from "./import.ts";
import { syncInventory } from "./netbox.ts";
import { listSnapshots } from "./store.ts";
import { listUnparsed } from "./unparsed.ts";

export const snapshotRoutes = implement(SNAPSHOT_ROUTES, {
  importSnapshot: async (c) => {
    const file = new Blob([await readBytes(c.request, LIMITS.fileBytes)]);
    return importSnapshot(c.workspace, async () => file.stream(), c.query);
  },

  listSnapshots: async (c) => onePage(await listSnapshots(c.workspace, c.query.limit)),

  deleteSnapshot: (c) => deleteSnapshot(c.workspace, c.params.snapshot_id),

  listUnparsedCommands: async (c) => onePage(await listUnparsed(c.workspace)),

  listNetworkChanges: (c) => findChanges(c.workspace, c.query),

  syncInventory: (c) => syncInventory(c.workspace, c.body.service),
});
