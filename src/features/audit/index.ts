import { and, eq, inArray, or, sql } from "drizzle-orm";
import { AuditEvent, AuditQuery, AuditVerdict } from "../../api/audit.ts";
import { pageOf } from "../../api/common.ts";
import { route } from "../../http/route.ts";
import { auditEvents } from "../../tenants/postgres-schema.ts";
import { inOrder, matchingRecords, pageOfRecords } from "../../tenants/record-queries.ts";
import type { Feature } from "../feature.ts";
import { verifyChain } from "./verify.ts";

const FAILED = or(
  eq(auditEvents.event_type, "run_failed"),
  and(eq(auditEvents.event_type, "tool_call"), sql`${auditEvents.payload} ->> 'status' <> 'success'`),
);

const events = route(
  {
    method: "get",
    path: "/audit/events",
    summary: "List audit events",
    access: "viewer",
    query: AuditQuery,
    reply: pageOf(AuditEvent),
  },
  async (c) => {
    const { query } = c;
    const ofType = query.event_type && inArray(auditEvents.event_type, query.event_type);
    const rows = await c.workspace.db.pg
      .select()
      .from(auditEvents)
      .where(and(await matchingRecords(c, auditEvents, query), ofType, query.failed ? FAILED : undefined))
      .orderBy(inOrder(auditEvents, query))
      .limit(query.limit + 1);
    return pageOfRecords(rows, query.limit);
  },
);

const verify = route(
  {
    method: "get",
    path: "/audit/verify",
    summary: "Check that no audit event was edited or removed",
    access: "admin",
    reply: AuditVerdict,
  },
  verifyChain,
);

export const audit: Feature = {
  name: "Audit",
  routes: [events, verify],
  tables: [{ table: auditEvents, key: [auditEvents.seq] }],
};
