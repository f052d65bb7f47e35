import { z } from "zod";
import { route } from "../../core/http/route.ts";
import { readBytes } from "../../core/platform/bytes.ts";
import { Id, limit, onePage, pageOf } from "../../shared/common.ts";
import { LIMITS } from "../../shared/limits.ts";
import {
  ChangesQuery,
  ImportedSnapshot,
  InventorySync,
  NetworkChanges,
  Snapshot,
  SnapshotImport,
  SyncedInventory,
  Unparsed,
} from "../../shared/network.ts";
import { findChanges } from "./changes.ts";
import { deleteSnapshot } from "./delete.ts";
import { importSnapshot } from "./import.ts";
import { syncInventory } from "./netbox.ts";
import { listSnapshots } from "./store.ts";
import { listUnparsed } from "./unparsed.ts";

const reads = { method: "get", access: "viewer" } as const;
const writes = { method: "post", access: "member" } as const;

export const routes = [
  route(
    {
      ...writes,
      path: "/network/snapshots",
      summary: "Import device output: a zip of devices/<host>/<command>.txt, or a terminal's log",
      query: SnapshotImport,
      takesFile: true,
      reply: ImportedSnapshot,
    },
    async (c) => {
      const file = new Blob([await readBytes(c.request, LIMITS.fileBytes)]);
      return importSnapshot(c.workspace, async () => file.stream(), c.query);
    },
  ),
  route(
    {
      ...reads,
      path: "/network/snapshots",
      summary: "List the newest snapshots",
      query: z.object({ limit: limit(100) }),
      reply: pageOf(Snapshot),
    },
    async (c) => onePage(await listSnapshots(c.workspace, c.query.limit)),
  ),
  route(
    {
      method: "delete",
      path: "/network/snapshots/{snapshot_id}",
      summary: "Delete a snapshot, and what the tables have from it alone",
      access: "member",
      params: z.object({ snapshot_id: Id }),
    },
    (c) => deleteSnapshot(c.workspace, c.params.snapshot_id),
  ),
  route(
    { ...reads, path: "/network/unparsed", summary: "What was not parsed, and why", reply: pageOf(Unparsed) },
    async (c) => onePage(await listUnparsed(c.workspace)),
  ),
  route(
    {
      ...reads,
      path: "/network/changes",
      summary: "What changed in the newest collection or in one snapshot, configurations included",
      query: ChangesQuery,
      reply: NetworkChanges,
    },
    (c) => findChanges(c.workspace, c.query),
  ),
  route(
    {
      ...writes,
      path: "/network/sync",
      summary: "Make a registered NetBox's part of netops.devices equal to it",
      body: InventorySync,
      reply: SyncedInventory,
    },
    (c) => syncInventory(c.workspace, c.body.service),
  ),
];
