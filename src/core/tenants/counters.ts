import { now } from "../platform/ids.ts";
import { rowsBy } from "../platform/prepared.ts";
import { counters } from "./object-schema.ts";
import type { TenantStore } from "./store.ts";

/** How much of an ISO timestamp names each period. */
const PERIOD_CHARS = { minute: 16, day: 10, month: 7 };

/** A number that goes back to zero when its period, in UTC, ends. */
export interface Counter {
  name: string;
  per: keyof typeof PERIOD_CHARS;
}

const periodOf = ({ per }: Counter): string => now().slice(0, PERIOD_CHARS[per]);

const counterRows = rowsBy(counters, counters.name);

export function readCounter(tenant: TenantStore, counter: Counter): number {
  const row = counterRows.find(tenant, counter.name);
  return row?.period === periodOf(counter) ? row.used : 0;
}

export function addToCounter(tenant: TenantStore, counter: Counter, amount: number): void {
  const used = readCounter(tenant, counter) + amount;
  counterRows.put(tenant, { name: counter.name, period: periodOf(counter), used });
}

/** The micros that a member or a key has spent this month. */
export const spendOf = (id: string): Counter => ({ name: `spend/${id}`, per: "month" });
