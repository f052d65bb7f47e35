import {
  boolean,
  foreignKey,
  integer,
  json,
  jsonb,
  pgTable,
  primaryKey,
  text,
  timestamp,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import type { Sealed } from "../../../../core/platform/sealing.ts";
import type { PlanSummary } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import type { ProposalRef } from "../postgres-schema.ts";
import type { Basis } from "../writing/drift.ts";
import type { Review } from "../writing/dry-run.ts";
import type { Source } from "./source.ts";

export const plans = pgTable(
  "plans",
  {
    tenant_id: uuid().notNull(),
    id: uuid().notNull(),
    timestamp: timestamp({ withTimezone: true }).notNull(),
    title: text().notNull(),
    /** Its thread knows whether a `proposed` plan still waits, and whether an `applying` one still has a run. */
    status: text().$type<"proposed" | "applying" | "finished" | "stopped" | "failed">().notNull(),
    reason: text(),
    stop_asked: boolean().notNull().default(false),
    requested_by: text().notNull(),
    approved_by: text(),
    thread_id: uuid(),
    summary: json().$type<PlanSummary & { unchecked: string[] }>().notNull(),
    undoes: uuid(),
    last_undo: jsonb().$type<ProposalRef>(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.id] })],
);

export type PlanRow = typeof plans.$inferSelect;

export interface WriteReview extends Review {
  step: string;
  body?: unknown;
  deferred: boolean;
  needs: number[];
}

export const planWrites = pgTable(
  "plan_writes",
  {
    tenant_id: uuid().notNull(),
    /** Also the id of its change, which has its status once it is started. */
    id: uuid().notNull(),
    plan_id: uuid().notNull(),
    number: integer().notNull(),
    status: text().$type<"pending" | "left_out" | "skipped" | "failed">().notNull(),
    reason: text(),
    review: json().$type<WriteReview>().notNull(),
    /** What a search of the plan looks in, in lower case. */
    search: text().notNull(),
    basis: json().$type<Basis>().notNull(),
    source: json().$type<Source>(),
    /** In place of `source`, if that holds a secret. */
    sealed_source: text().$type<Sealed>(),
    /** The fields of its reply that later writes use. */
    reply: json().$type<JsonObject>(),
  },
  (table) => [
    primaryKey({ columns: [table.tenant_id, table.id] }),
    unique("plan_writes_in_order").on(table.tenant_id, table.plan_id, table.number),
    foreignKey({
      name: "plan_writes_plan",
      columns: [table.tenant_id, table.plan_id],
      foreignColumns: [plans.tenant_id, plans.id],
    }).onDelete("cascade"),
  ],
);

export type WriteRow = typeof planWrites.$inferSelect;
