import { sampleEvent, type Workspace } from "../../../core/platform/workspace.ts";
import type { Cell } from "../../../shared/tables.ts";
import { listSchemas, splitName } from "./catalogue.ts";
import { changeTables, type NewTable } from "./change-tables.ts";

const REGION_SHARES = { North: 1.2, South: 0.8, East: 1.5, West: 1 };
const UNIT_PRICES = { Router: 1800, Switch: 950, "Access point": 240 };
const MONTHLY_UNITS = [18, 16, 22, 24, 27, 31, 26, 25, 33, 36, 42, 47];

/** Made-up figures with a trend and a summer dip, so that a chart of them has something to show. */
function salesRows(): Cell[][] {
  return MONTHLY_UNITS.flatMap((base, month) =>
    Object.entries(REGION_SHARES).flatMap(([region, share]) =>
      Object.entries(UNIT_PRICES).map(([product, price], rank) => {
        const units = Math.round(base * share * (rank + 1) * 0.5);
        return [`2026-${String(month + 1).padStart(2, "0")}`, region, product, units, units * price];
      }),
    ),
  );
}

const SALES: NewTable = {
  name: "sample.sales",
  sample: true,
  columns: [
    { name: "month", type: "TEXT" },
    { name: "region", type: "TEXT" },
    { name: "product", type: "TEXT" },
    { name: "units", type: "INTEGER" },
    { name: "revenue", type: "REAL" },
  ],
  rows: salesRows(),
};

const namesOf = (tables: { name: string }[]): string[] => tables.map(({ name }) => name);

/** Adds the sample table, unless a table already has its name. */
export async function addSampleTables(workspace: Workspace): Promise<string[]> {
  const { put = [] } = await changeTables(
    workspace,
    splitName(SALES.name).schema,
    (present) => ({ put: namesOf(present).includes(SALES.name) ? [] : [SALES] }),
    ({ put }) => sampleEvent("loaded", { tables: namesOf(put) }),
  );
  return namesOf(put);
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
