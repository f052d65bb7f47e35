// Writes the network's tables. A row belongs to its `source`, and no source touches another's rows.

import type { Database } from "@sqlite.org/sqlite-wasm";
import { readAll } from "../../../../core/sandbox/bytes.ts";
import { editImage, roomFor, writeTable } from "../../../../core/sandbox/sqlite/edit.ts";
import { sqlite } from "../../../../core/sandbox/sqlite/engine.ts";
import { insertRows } from "../../../../core/sandbox/sqlite/insert.ts";
import { type Column, hasColumn, quoteName, type Table } from "../../../../shared/tables.ts";
import { headersFor } from "../../contract/device-columns.ts";
import {
  DEVICE_FIELDS,
  type EditedTables,
  type Image,
  type InventoryChanges,
  NETWORK_SCHEMA,
  type TablesToFill,
} from "../../contract/network.ts";
import { hostnames, tableOf } from "../../contract/network-names.ts";
import { DEVICE_COLUMNS, deriveTables } from "./derive.ts";
import { mergeDevices } from "./devices.ts";
import { NETBOX_COLUMNS, syncNetBox } from "./netbox.ts";

const EMPTY_TABLE_BYTES = 16 * 1024;

const fullName = (table: string): string => `${NETWORK_SCHEMA}.${table}`;

const sqlName = ({ name }: Table): string => quoteName(name.slice(fullName("").length));

const counted = (db: Database, table: Table): Table => ({
  ...table,
  row_count: Number(db.selectValue(`SELECT count(*) FROM ${sqlName(table)}`)),
});

/** Whether sample rows may go into a table. They never go into one that holds only the team's rows. */
const takesSample = (db: Database, table: Table): boolean =>
  table.sample ||
  (hasColumn(table, "source") &&
    db.selectValue(`SELECT 1 FROM ${sqlName(table)} WHERE source = 'sample'`) === 1);

/** Fills an empty standard column from one such as "IP Address", which is kept for the queries that name it. */
function copyFromOwnColumns(db: Database, { columns }: Table): void {
  const own = columns.map(({ name }) => name).filter((name) => !DEVICE_FIELDS.includes(name.toLowerCase()));
  for (const field of DEVICE_FIELDS) {
    const [only, another] = headersFor(field, own);
    if (only && !another)
      db.exec(
        `UPDATE devices SET ${field} = ${quoteName(only)} WHERE (SELECT count(${field}) FROM devices) = 0`,
      );
  }
}

/** An upper bound: a stored row is smaller than its JSON, and each capture may need a new table. */
const roomForAll = (request: TablesToFill): number =>
  roomFor(JSON.stringify(request).length, 0, []) + (request.latest.length + 8) * EMPTY_TABLE_BYTES;

export async function fillNetworkTables(
  image: Image,
  present: Table[],
  request: TablesToFill,
): Promise<EditedTables> {
  const engine = await sqlite();
  const { source, inventory } = request;
  const tables: Table[] = [];
  let synced: InventoryChanges | undefined;

  /** Makes the table, or gives it the columns that it lacks. */
  function prepare(db: Database, table: string, columns: Column[]): Table | undefined {
    const before = present.find(({ name }) => name === fullName(table));
    if (before && source === "sample" && !takesSample(db, before)) return undefined;
    const missing = columns.filter(({ name }) => !before || !hasColumn(before, name));
    if (!before) writeTable(engine, db, { table, columns, rows: [] });
    else
      for (const { name, type } of missing)
        db.exec(`ALTER TABLE ${quoteName(table)} ADD COLUMN ${quoteName(name)} ${type}`);
    return {
      name: fullName(table),
      columns: [...(before?.columns ?? []), ...missing],
      row_count: 0,
      sample: source === "sample" && (before?.sample ?? true),
    };
  }

  const next = editImage(engine, image && (await readAll(image)), roomForAll(request), (db) => {
    const devices = prepare(db, "devices", DEVICE_COLUMNS);
    if (devices) copyFromOwnColumns(db, devices);
    const listed = inventory && prepare(db, "netbox_devices", NETBOX_COLUMNS);
    // NetBox is synced first, so that the values which devices report overwrite its values.
    synced = inventory && syncNetBox(db, inventory);
    if (listed) tables.push(counted(db, listed));
    const names = devices ? mergeDevices(db, request) : hostnames([]);
    if (devices) tables.push(counted(db, devices));

    for (const { table, columns, rows } of deriveTables(request, names)) {
      const prepared = prepare(db, table, columns);
      if (!prepared) continue;
      db.exec({ sql: `DELETE FROM ${quoteName(table)} WHERE source = ?`, bind: [source] });
      insertRows(
        engine,
        db,
        `INSERT INTO ${quoteName(table)} (${columns.map(({ name }) => quoteName(name))}) VALUES (${columns.map(() => "?")})`,
        rows.map((row) => columns.map(({ name }) => (name === "source" ? source : (row[name] ?? null)))),
      );
      tables.push(counted(db, prepared));
    }

    // A command's last parsed output may have gone, with its snapshot or its parser.
    const captured = [...request.latest, ...(request.deleted ?? [])];
    const unfilled = new Set(captured.map(({ command }) => fullName(tableOf(command))));
    for (const { name } of tables) unfilled.delete(name);
    for (const table of present.filter((table) => unfilled.has(table.name) && hasColumn(table, "source"))) {
      db.exec({ sql: `DELETE FROM ${sqlName(table)} WHERE source = ?`, bind: [source] });
      if (db.changes() > 0) tables.push(counted(db, table));
    }
  });
  return { image: next, tables, synced };
}

export async function removeSampleRows(image: Image, shared: Table[]): Promise<EditedTables> {
  const tables: Table[] = [];
  const next = editImage(await sqlite(), image && (await readAll(image)), 0, (db) => {
    for (const table of shared.filter((table) => takesSample(db, table))) {
      db.exec(`DELETE FROM ${sqlName(table)} WHERE source = 'sample'`);
      tables.push(counted(db, table));
    }
  });
  return { image: next, tables };
}
