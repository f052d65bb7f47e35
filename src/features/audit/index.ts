import { AuditEvent, AuditQuery, AuditVerdict } from "../../api/audit.ts";
import { pageOf } from "../../api/common.ts";
import { route } from "../../http/route.ts";
import { auditEvents } from "../../tenants/postgres-schema.ts";
import type { Feature } from "../feature.ts";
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
