import { and, eq, inArray, or, sql } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { auditEvents } from "../../../../core/tenants/postgres-schema.ts";
import { inOrder, matchingRecords, pageOfRecords } from "../../../../core/tenants/record-queries.ts";
import type { AuditEvent } from "../../../../shared/audit.ts";
import type { Page } from "../../../../shared/common.ts";
import type { AuditQuery } from "../../contract/audit-log.ts";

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
