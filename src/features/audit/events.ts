import { and, eq, inArray, or, sql } from "drizzle-orm";
import type { AuditEvent, AuditQuery } from "../../api/audit.ts";
import type { Page } from "../../api/common.ts";
import type { Workspace } from "../../platform/workspace.ts";
import { auditEvents } from "../../tenants/postgres-schema.ts";
import { inOrder, matchingRecords, pageOfRecords } from "../../tenants/record-queries.ts";

const FAILED = or(
  eq(auditEvents.event_type, "run_failed"),
  and(eq(auditEvents.event_type, "tool_call"), sql`${auditEvents.payload} ->> 'status' <> 'success'`),
);

export async function listEvents(workspace: Workspace, query: AuditQuery): Promise<Page<AuditEvent>> {
  const ofType = query.event_type && inArray(auditEvents.event_type, query.event_type);
  const rows = await workspace.db.pg
    .select()
    .from(auditEvents)
    .where(
      and(await matchingRecords(workspace, auditEvents, query), ofType, query.failed ? FAILED : undefined),
    )
    .orderBy(inOrder(auditEvents, query))
    .limit(query.limit + 1);
  return pageOfRecords(rows, query.limit);
}
