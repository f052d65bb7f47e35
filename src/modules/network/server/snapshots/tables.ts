import { inSandbox } from "../../../../core/platform/sandbox.ts";
import type { ChangeEvent, Workspace } from "../../../../core/platform/workspace.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { LIMITS } from "../../../../shared/limits.ts";
import type { Table } from "../../../../shared/tables.ts";
import { changeSchema, rowReader } from "../../../data/server/index.ts";
import {
  type CaptureSource,
  type EditedTables,
  type Image,
  type InventoryChanges,
  type KnownDevice,
  NETWORK_SCHEMA,
  type TablesToFill,
} from "../../contract/network.ts";
import { formerNeighbors } from "./former-neighbors.ts";
import { dated, fromSource, isReadable, newestCaptures } from "./store.ts";

export interface Filled {
  written: string[];
  /** Those of the written tables that are new. */
  made: string[];
  synced?: InventoryChanges;
}

type Edit = (image: Image, present: Table[]) => Promise<EditedTables>;

/** `prepare` runs again if a concurrent change wins. It returns undefined if there is nothing to do. */
function editTables(
  workspace: Workspace,
  prepare: (present: Table[]) => Promise<Edit | undefined>,
  eventOf?: (filled: Filled) => ChangeEvent,
): Promise<Filled> {
  return changeSchema<Filled>(workspace, NETWORK_SCHEMA, async (present, openImage) => {
    const edit = await prepare(present);
    if (!edit) return { result: { written: [], made: [] } };
    const { image, tables, synced } = await inSandbox(workspace, "the network's tables", async () =>
      edit(await openImage(), present),
    );
    const written = tables.map(({ name }) => name).sort();
    const made = written.filter((name) => !present.some((table) => table.name === name));
    const result = { written, made, synced };
    return {
      event: eventOf?.(result) ?? null,
      image,
      tables: [...present.filter(({ name }) => !written.includes(name)), ...tables],
      result,
    };
  });
}

/** Rebuilds one source's rows from its newest captures, so the order in which imports arrive does not matter. */
export function fillTables(
  workspace: Workspace,
  source: CaptureSource,
  more: Pick<TablesToFill, "inventory" | "listed" | "deleted"> = {},
  eventOf?: (filled: Filled) => ChangeEvent,
): Promise<Filled> {
  return editTables(
    workspace,
    async () => {
      const [readable, latest, former] = await Promise.all([
        newestCaptures(workspace, [fromSource(source), isReadable], ["parsed"]),
        newestCaptures(workspace, [fromSource(source)]),
        formerNeighbors(workspace, source),
      ]);
      const request = { source, latest: latest.map(dated), readable: readable.map(dated), former, ...more };
      return (image, present) => workspace.sandbox.fillNetworkTables(image, present, request);
    },
    eventOf,
  );
}

/** For the tables that the sample lab shares with real devices. */
export function removeSampleRows(workspace: Workspace): Promise<Filled> {
  return editTables(workspace, async (present) => {
    const shared = present.filter(({ sample }) => !sample);
    return shared.length > 0 ? (image) => workspace.sandbox.removeSampleRows(image, shared) : undefined;
  });
}

/** The real devices of the inventory, which may be a table of the team's own making. */
export async function inventoryDevices(workspace: Workspace): Promise<KnownDevice[]> {
  try {
    const { columns, rows } = await rowReader(workspace)(
      "SELECT * FROM netops.devices",
      {},
      LIMITS.resultRows,
    );
    const [hostname = -1, platform = -1, source = -1] = ["hostname", "platform", "source"].map((wanted) =>
      columns.findIndex((name) => name.toLowerCase() === wanted),
    );
    return rows
      .filter((row) => row[hostname] && row[source] !== "sample")
      .map((row) => ({ hostname: String(row[hostname]), platform: row[platform]?.toString() }));
  } catch (error) {
    if (isApiError(error) && error.code === "sql_error") return [];
    throw error;
  }
}
