import { eq } from "drizzle-orm";
import type { Cell, Column, Table } from "../../api/data.ts";
import { ApiError } from "../../api/errors.ts";
import { formatBytes, LIMITS } from "../../api/limits.ts";
import type { TableChange } from "../../api/sandbox.ts";
import { newId } from "../../platform/ids.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { type DataSchema, imagePath, listSchemas, splitName } from "./catalogue.ts";
import { dataSchemas } from "./postgres-schema.ts";

const MAX_TRIES = 20;

export interface NewTable {
  /** `schema.table` */
  name: string;
  columns: Column[];
  rows: Cell[][];
  sample: boolean;
}

export interface Plan {
  put?: NewTable[];
  drop?: Table[];
}

/**
 * Changes the tables of one schema, all or nothing, and returns the plan that was carried out.
 *
 * Images never change. A new one is written and swapped in only if the schema is still as it was read;
 * otherwise `plan` is asked again, so two changes at once lose nothing.
 */
export async function changeTables(
  workspace: Workspace,
  name: string,
  plan: (tables: Table[]) => Plan,
): Promise<Plan> {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const current = (await listSchemas(workspace)).find((schema) => schema.name === name);
    const { put = [], drop = [] } = plan(current?.tables ?? []);
    if (put.length + drop.length === 0) return {};

    const replaced = new Set([...put, ...drop].map((table) => table.name));
    const tables = [
      ...(current?.tables ?? []).filter((table) => !replaced.has(table.name)),
      ...put.map(({ rows, ...table }) => ({ ...table, row_count: rows.length })),
    ].sort((a, b) => a.name.localeCompare(b.name));
    const changes: TableChange[] = [
      ...drop.map((table) => ({ action: "drop" as const, table: splitName(table.name).table })),
      ...put.map(({ columns, rows, ...table }) => ({
        action: "replace" as const,
        table: splitName(table.name).table,
        columns,
        rows,
      })),
    ];

    const next = { tenant_id: workspace.db.tenantId, name, version: newId(), tables };
    const bytes = tables.length > 0 ? await writeImage(workspace, current, next, changes) : 0;
    if (bytes === undefined) continue;
    const swapped = await swap(workspace, current, { ...next, bytes });
    const unused = swapped ? current : next;
    if (unused) await workspace.files.delete(imagePath(unused));
    if (swapped) return { put, drop };
  }
  throw new ApiError("conflict", `The schema ${name} kept changing. Nothing was changed; try again.`);
}

/** Returns the new image's size, or `undefined` if the current one has just been replaced. */
async function writeImage(
  { files, sql }: Workspace,
  current: DataSchema | undefined,
  next: Pick<DataSchema, "name" | "version">,
  changes: TableChange[],
): Promise<number | undefined> {
  const before = current && (await files.get(imagePath(current)));
  if (before === null) return undefined;
  const { size, bytes } = await sql.rewrite(before?.body, changes);
  if (size > LIMITS.schemaBytes) {
    await bytes.cancel();
    throw new ApiError(
      "too_large",
      `The schema ${next.name} would pass the limit of ${formatBytes(LIMITS.schemaBytes)}.`,
    );
  }
  await files.put(imagePath(next), bytes.pipeThrough(new FixedLengthStream(size)));
  return size;
}

async function swap({ db }: Workspace, current: DataSchema | undefined, next: DataSchema): Promise<boolean> {
  const changed = { name: dataSchemas.name };
  if (!current) {
    return (await db.pg.insert(dataSchemas).values(next).onConflictDoNothing().returning(changed)).length > 0;
  }
  const unchanged = db.own(
    dataSchemas,
    eq(dataSchemas.name, current.name),
    eq(dataSchemas.version, current.version),
  );
  const rows =
    next.tables.length > 0
      ? await db.pg.update(dataSchemas).set(next).where(unchanged).returning(changed)
      : await db.pg.delete(dataSchemas).where(unchanged).returning(changed);
  return rows.length > 0;
}
