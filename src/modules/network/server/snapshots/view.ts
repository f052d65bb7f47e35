// Reads the network's tables so that the sample lab's devices are never mixed with real ones.

import type { Workspace } from "../../../../core/platform/workspace.ts";
import { hasColumn, quoteTable, type Table } from "../../../../shared/tables.ts";
import { currentTables, type RowReader, rowReader } from "../../../data/server/index.ts";
import { NETWORK_SCHEMA } from "../../contract/network.ts";

export interface NetworkView {
  tables: Table[];
  read: RowReader;
  /** Whether the network that `read` sees is the sample lab. */
  isSample: boolean;
}

const INVENTORY = ["netops.devices", "netops.topology_links"];

const hasSource = (table: Table): boolean =>
  table.name.startsWith(`${NETWORK_SCHEMA}.`) && hasColumn(table, "source");

/** The team's tables, without the sample lab's rows once it has devices or links of its own. */
export async function networkView(workspace: Workspace): Promise<NetworkView> {
  const tables = await currentTables(workspace);
  const read = rowReader(workspace);
  const queries = tables
    .filter(({ name }) => INVENTORY.includes(name))
    .map(
      (table) =>
        `SELECT DISTINCT ${hasSource(table) ? "source IS 'sample'" : "0"} FROM ${quoteTable(table.name)}`,
    );
  const found = queries.length > 0 ? (await read(queries.join(" UNION "), {}, 2)).rows.flat() : [];
  const [hasReal, hasSample] = [found.includes(0), found.includes(1)];
  const shared = tables.filter(hasSource);
  if (!hasReal || !(hasSample || shared.some(({ sample }) => sample)))
    return { tables, read, isSample: hasSample };
  const names = shared.map(({ name }) => name);
  return { tables, read: rowReader(workspace, names), isSample: false };
}
