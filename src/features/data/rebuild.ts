// A migration cannot reach the tables in the bucket. It marks their schema, and the first reader has them rebuilt.

import type { Feature } from "../../core/module.ts";
import type { Workspace } from "../../core/platform/workspace.ts";
import type { Table } from "../../shared/data.ts";
import { type DataSchema, listSchemas } from "./catalogue.ts";
import { dataSchemas } from "./postgres-schema.ts";

export async function currentSchemas(workspace: Workspace): Promise<DataSchema[]> {
  const schemas = await listSchemas(workspace);
  if (!schemas.some(({ outdated }) => outdated)) return schemas;
  await workspace.team.rebuildTables();
  return listSchemas(workspace);
}

export const currentTables = async (workspace: Workspace): Promise<Table[]> =>
  (await currentSchemas(workspace)).flatMap(({ tables }) => tables);

/** Readers wait for this, so a feature's `rebuild` must run no query on the team's tables. */
export async function rebuildTables(workspace: Workspace, features: Feature[]): Promise<void> {
  const { db } = workspace;
  for (const { rebuild } of features) await rebuild?.(workspace);
  await db.pg.update(dataSchemas).set({ outdated: false }).where(db.own(dataSchemas));
}
