// A migration cannot reach the tables in the bucket. It marks their schema, and the first reader has them rebuilt.

import type { Workspace } from "../../../core/platform/workspace.ts";
import type { Table } from "../../../shared/tables.ts";
import { type DataSchema, listSchemas } from "./catalogue.ts";
import { dataSchemas } from "./postgres-schema.ts";

export async function currentSchemas(workspace: Workspace): Promise<DataSchema[]> {
  const schemas = await listSchemas(workspace);
  if (!schemas.some(({ outdated }) => outdated)) return schemas;
  const { db, team } = workspace;
  if (await team.rebuildTables())
    await db.pg.update(dataSchemas).set({ outdated: false }).where(db.own(dataSchemas));
  return listSchemas(workspace);
}

export const currentTables = async (workspace: Workspace): Promise<Table[]> =>
  (await currentSchemas(workspace)).flatMap(({ tables }) => tables);
