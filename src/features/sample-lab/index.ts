import { groupBy } from "es-toolkit";
import { z } from "zod";
import { route } from "../../http/route.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { auditRecord } from "../../tenants/records.ts";
import { changeTables, listSchemas, splitName } from "../data/index.ts";
import type { Feature } from "../feature.ts";
import { SAMPLE_TABLES } from "./tables.ts";

/** Adds the sample tables that are missing. A table that has the same name is never overwritten. */
async function seed(workspace: Workspace): Promise<string[]> {
  const added: string[] = [];
  for (const [schema, wanted] of Object.entries(
    groupBy(SAMPLE_TABLES, ({ name }) => splitName(name).schema),
  )) {
    const { put = [] } = await changeTables(workspace, schema, (present) => ({
      put: wanted.filter(({ name }) => !present.some((table) => table.name === name)),
    }));
    added.push(...put.map(({ name }) => name));
  }
  return added;
}

async function unseed(workspace: Workspace): Promise<string[]> {
  const removed: string[] = [];
  for (const schema of await listSchemas(workspace)) {
    const { drop = [] } = await changeTables(workspace, schema.name, (tables) => ({
      drop: tables.filter(({ sample }) => sample),
    }));
    removed.push(...drop.map(({ name }) => name));
  }
  return removed;
}

const contract = {
  path: "/sample",
  access: "admin",
  reply: z.object({ tables: z.array(z.string()) }),
} as const;

const load = route({ ...contract, method: "post", summary: "Load the sample lab" }, async (c) => {
  const tables = await seed(c.workspace);
  await c.tenant.record(auditRecord(c.actor, "sample_loaded", { tables }));
  return { tables };
});

const remove = route({ ...contract, method: "delete", summary: "Remove the sample lab" }, async (c) => {
  const tables = await unseed(c.workspace);
  await c.tenant.record(auditRecord(c.actor, "sample_removed", { tables }));
  return { tables };
});

export const sampleLab: Feature = { name: "Sample lab", routes: [load, remove], seed };
