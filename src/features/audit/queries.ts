import { and, asc, desc, eq, gt, gte, inArray, lt, or, type SQL, sql } from "drizzle-orm";
import type { AuditEvent, AuditQuery, RecordQuery, UsageRecord } from "../../api/audit.ts";
import { type Page, toPage } from "../../api/common.ts";
import { hasRole } from "../../api/tenants.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { auditEvents, usageRecords } from "../../tenants/postgres-schema.ts";

type RecordTable = typeof auditEvents | typeof usageRecords;

const isAscending = ({ order, run_id, thread_id }: RecordQuery): boolean =>
  order ? order === "asc" : Boolean(run_id ?? thread_id);

/** Admins see the whole tenant's records, and everyone else their own. */
function visible({ db, actor }: Workspace, table: RecordTable, query: RecordQuery): SQL | undefined {
  const { run_id, thread_id, agent_id, user_id, since, until, cursor } = query;
  return db.own(
    table,
    hasRole(actor.role, "admin") ? undefined : eq(table.user_id, actor.userId),
    run_id ? eq(table.run_id, run_id) : undefined,
    thread_id ? eq(table.thread_id, thread_id) : undefined,
    agent_id ? eq(table.agent_id, agent_id) : undefined,
    user_id ? eq(table.user_id, user_id) : undefined,
    since && gte(table.timestamp, since),
    until && lt(table.timestamp, until),
    cursor === undefined ? undefined : (isAscending(query) ? gt : lt)(table.seq, cursor),
  );
}

const inOrder = (table: RecordTable, query: RecordQuery): SQL => (isAscending(query) ? asc : desc)(table.seq);

function pageOfRows<Row extends { tenant_id: string; timestamp: Date; seq: number }>(
  rows: Row[],
  size: number,
) {
  const items = rows.map(({ tenant_id, timestamp, ...row }) => ({
    ...row,
    timestamp: timestamp.toISOString(),
  }));
  return toPage(items, size, ({ seq }) => seq);
}

const FAILED = or(
  eq(auditEvents.event_type, "run_failed"),
  and(eq(auditEvents.event_type, "tool_call"), sql`${auditEvents.payload} ->> 'status' <> 'success'`),
);

export async function listEvents(workspace: Workspace, query: AuditQuery): Promise<Page<AuditEvent>> {
  const ofType = query.event_type && inArray(auditEvents.event_type, query.event_type);
  const rows = await workspace.db.pg
    .select()
    .from(auditEvents)
    .where(and(visible(workspace, auditEvents, query), ofType, query.failed ? FAILED : undefined))
    .orderBy(inOrder(auditEvents, query))
    .limit(query.limit + 1);
  return pageOfRows(rows, query.limit);
}

export async function listUsage(workspace: Workspace, query: RecordQuery): Promise<Page<UsageRecord>> {
  const rows = await workspace.db.pg
    .select()
    .from(usageRecords)
    .where(visible(workspace, usageRecords, query))
    .orderBy(inOrder(usageRecords, query))
    .limit(query.limit + 1);
  return pageOfRows(rows, query.limit);
}
