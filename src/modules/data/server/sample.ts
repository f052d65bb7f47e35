import { groupBy } from "es-toolkit";
import { sampleEvent, type Workspace } from "../../../core/platform/workspace.ts";
import { listSchemas, splitName } from "./catalogue.ts";
import { changeTables } from "./change-tables.ts";
import { SAMPLE_TABLES } from "./sample-tables.ts";

const namesOf = (tables: { name: string }[]): string[] => tables.map(({ name }) => name);

/** Adds the sample tables that are missing. A table that has the same name is never overwritten. */
export async function addSampleTables(workspace: Workspace): Promise<string[]> {
  const added: string[] = [];
  for (const [schema, wanted] of Object.entries(
    groupBy(SAMPLE_TABLES, ({ name }) => splitName(name).schema),
  )) {
    const { put = [] } = await changeTables(
      workspace,
      schema,
      (present) => ({
        put: wanted.filter(({ name }) => !present.some((table) => table.name === name)),
      }),
      ({ put }) => sampleEvent("loaded", { tables: namesOf(put) }),
    );
    added.push(...namesOf(put));
  }
  return added;
}

export async function removeSampleTables(workspace: Workspace): Promise<string[]> {
  const removed: string[] = [];
  for (const schema of await listSchemas(workspace)) {
    const { drop = [] } = await changeTables(
      workspace,
      schema.name,
      (tables) => ({
        drop: tables.filter(({ sample }) => sample),
      }),
      ({ drop }) => sampleEvent("removed", { tables: namesOf(drop) }),
    );
    removed.push(...namesOf(drop));
  }
  return removed;
}
