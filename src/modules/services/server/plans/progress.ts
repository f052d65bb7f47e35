// A write's status is its change's, once it has one.

import { and, count, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { type Plan, WriteStatus } from "../../contract/plans.ts";
import { changes } from "../postgres-schema.ts";
import { planWrites } from "./postgres-schema.ts";

export const ITS_CHANGE = and(eq(changes.tenant_id, planWrites.tenant_id), eq(changes.id, planWrites.id));

/** `isOpen` says that the plan waits or is being applied. A change that has no reason yet has had no reply. */
export const statusOfWrite = (isOpen: boolean): SQL<WriteStatus> =>
  isOpen
    ? sql`case when ${changes.status} = 'unknown' and ${changes.reason} is null then 'sending'
        else coalesce(${changes.status}, ${planWrites.status}) end`
    : sql`coalesce(${changes.status}, nullif(${planWrites.status}, 'pending'), 'skipped')`;

export interface Tally extends Pick<Plan, "counts" | "undone"> {
  undoable: number;
  /** Those that changed something, and are not undone. */
  standing: number;
}

export async function tallyOf({ db }: Workspace, planId: string, isOpen: boolean): Promise<Tally> {
  const status = statusOfWrite(isOpen);
  const countIf = (condition: SQL): SQL<number> => sql`count(*) filter (where ${condition})`.mapWith(Number);
  const isLive = sql`${changes.undone_by} is null and ${inArray(changes.status, ["applied", "unverified"])}`;
  const rows = await db.pg
    .select({
      status,
      writes: count(),
      undone: count(changes.undone_by),
      undoable: countIf(
        sql`${isLive} and ${changes.undone_maybe_by} is null and ${changes.inverse} is not null`,
      ),
      standing: countIf(
        sql`${isLive} and not (${changes.read_back} and ${changes.content}::text like '{"diff":[]%')`,
      ),
    })
    .from(planWrites)
    .leftJoin(changes, ITS_CHANGE)
    .where(db.own(planWrites, eq(planWrites.plan_id, planId)))
    .groupBy(status);
  const total = (field: "undone" | "undoable" | "standing"): number =>
    rows.reduce((sum, row) => sum + row[field], 0);
  const counts = WriteStatus.options.map((name) => [
    name,
    rows.find((row) => row.status === name)?.writes ?? 0,
  ]);
  return {
    counts: Object.fromEntries(counts),
    undone: total("undone"),
    undoable: total("undoable"),
    standing: total("standing"),
  };
}
