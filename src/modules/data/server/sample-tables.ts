import type { Cell, Column } from "../../../shared/tables.ts";
import type { NewTable } from "./change-tables.ts";

const text = (...names: string[]): Column[] => names.map((name) => ({ name, type: "TEXT" }));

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

const sales: NewTable = {
  name: "sample.sales",
  sample: true,
  columns: [
    ...text("month", "region", "product"),
    { name: "units", type: "INTEGER" },
    { name: "revenue", type: "REAL" },
  ],
  rows: salesRows(),
};

export const SAMPLE_TABLES: NewTable[] = [sales];
