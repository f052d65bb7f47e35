import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { auditEvents } from "../../core/tenants/postgres-schema.ts";
import { AuditEvent, AuditQuery, AuditVerdict } from "../../shared/audit.ts";
import { pageOf } from "../../shared/common.ts";
import { listEvents } from "./events.ts";
import { tools } from "./tools.ts";
import { verifyChain } from "./verify.ts";

const events = route(
  {
    method: "get",
    path: "/audit/events",
    summary: "List audit events",
    access: "viewer",
    query: AuditQuery,
    reply: pageOf(AuditEvent),
  },
  (c) => listEvents(c.workspace, c.query),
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
  tools,
  tables: [{ table: auditEvents, key: [auditEvents.seq] }],
};
