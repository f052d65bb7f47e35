import { eq } from "drizzle-orm";
import { delay, xorBy } from "es-toolkit";
import { newId } from "../../../core/platform/ids.ts";
import { inSandbox } from "../../../core/platform/sandbox.ts";
import type { ChangeEvent, Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { Cell, Column, NewImage, Table } from "../../../shared/tables.ts";
import type { TableChange } from "../contract/jobs.ts";
import { type DataSchema, imagePath, listSchemas, requireTable, splitName } from "./catalogue.ts";
import { dataSchemas } from "./postgres-schema.ts";

const MAX_TRIES = 30;
const BACKOFF_MS = 25;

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

/** Gives the schema's current image, or nothing if the schema is new. */
export type OpenImage = () => Promise<ReadableStream<Uint8Array> | undefined>;

type Edit<Result> =
  | { result: Result; tables?: undefined }
  | {
      result: Result;
      tables: Table[];
      /** Absent if no table is left. */
      image?: NewImage;
      /** Null if the tables are derived from another change, which has its own audit event. */
      event: ChangeEvent | null;
    };

/**
 * Changes one schema, all or nothing.
 *
 * Images never change. A new one is written and swapped in only if the schema is still as it was read;
 * otherwise `edit` is run again, so two changes at once lose nothing.
 */
export async function changeSchema<Result>(
  workspace: Workspace,
  name: string,
  edit: (tables: Table[], openImage: OpenImage) => Promise<Edit<Result>>,
): Promise<Result> {
  const { files, db } = workspace;
  const conflict = new ApiError(
    "conflict",
    `The schema ${name} kept changing. Nothing was changed; try again.`,
  );
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    if (tries > 0) await delay(Math.random() * tries * BACKOFF_MS);
    const current = (await listSchemas(workspace)).find((schema) => schema.name === name);
    const openImage: OpenImage = async () => {
      const object = current && (await files.get(imagePath(current)));
      if (object === null) throw conflict;
      return object?.body;
    };
    const edited = await edit(current?.tables ?? [], openImage).catch((error: unknown) => {
      if (error !== conflict) throw error;
    });
    if (!edited) continue;
    if (!edited.tables) return edited.result;
    const { result, tables, image, event } = edited;

    const sorted = tables.toSorted((a, b) => a.name.localeCompare(b.name));
    const next = { tenant_id: db.tenantId, name, version: newId(), tables: sorted, bytes: image?.size ?? 0 };
    if (image) await files.put(imagePath(next), image.bytes.pipeThrough(new FixedLengthStream(image.size)));
    const swap = swapStatement(workspace, current, next);
    const swapped = event ? await workspace.commit(event, swap) : (await swap).rowCount > 0;
    const unused = swapped ? current : next;
    if (unused) await files.delete(imagePath(unused));
    if (!swapped) continue;
    if (xorBy(current?.tables ?? [], tables, (table) => table.name).length > 0)
      await workspace.team.refreshNames();
    return result;
  }
  throw conflict;
}

/** Puts and drops whole tables, and returns the plan that was carried out. */
export function changeTables(
  workspace: Workspace,
  name: string,
  plan: (tables: Table[]) => Plan,
  eventOf: (plan: Required<Plan>) => ChangeEvent,
): Promise<Plan> {
  return changeSchema<Plan>(workspace, name, async (present, openImage) => {
    const { put = [], drop = [] } = plan(present);
    if (put.length + drop.length === 0) return { result: {} };

    const replaced = new Set([...put, ...drop].map((table) => table.name));
    const tables = [
      ...present.filter((table) => !replaced.has(table.name)),
      ...put.map(({ rows, ...table }) => ({ ...table, row_count: rows.length })),
    ];
    const changes: TableChange[] = [
      ...drop.map((table) => ({ action: "drop" as const, table: splitName(table.name).table })),
      ...put.map(({ columns, rows, ...table }) => ({
        action: "replace" as const,
        table: splitName(table.name).table,
        columns,
        rows,
      })),
    ];
    const rewrite = async (): Promise<NewImage> => workspace.sandbox.rewrite(await openImage(), changes);
    const image = tables.length > 0 ? await inSandbox(workspace, "this schema", rewrite) : undefined;
    return { result: { put, drop }, tables, image, event: eventOf({ put, drop }) };
  });
}

export async function deleteTable(workspace: Workspace, name: string): Promise<Table> {
  const table = await requireTable(workspace, name);
  await changeTables(
    workspace,
    splitName(table.name).schema,
    (tables) => ({
      drop: tables.filter((other) => other.name === table.name),
    }),
    () => ({
      type: "table_changed",
      payload: { action: "deleted", name: table.name, row_count: table.row_count },
    }),
  );
  return table;
}

function swapStatement({ db }: Workspace, current: DataSchema | undefined, next: DataSchema) {
  if (!current) return db.pg.insert(dataSchemas).values(next).onConflictDoNothing();
  const unchanged = db.own(
    dataSchemas,
    eq(dataSchemas.name, current.name),
    eq(dataSchemas.version, current.version),
  );
  return next.tables.length > 0
    ? db.pg.update(dataSchemas).set(next).where(unchanged)
    : db.pg.delete(dataSchemas).where(unchanged);
}
