import { AuditEvent, AuditQuery, RecordQuery, UsageRecord } from "../../api/audit.ts";
import { pageOf } from "../../api/common.ts";
import { route } from "../../http/route.ts";
import type { Feature } from "../feature.ts";
import { listEvents, listUsage } from "./queries.ts";

// Both flush the outbox first, so that every run that has ended is in the answer.

const events = route(
  {
    method: "get",
    path: "/audit/events",
    summary: "List audit events",
    access: "viewer",
    query: AuditQuery,
    reply: pageOf(AuditEvent),
  },
  async ({ tenant, workspace, query }) => {
    await tenant.flush();
    return listEvents(workspace, query);
  },
);

const usage = route(
  {
    method: "get",
    path: "/usage",
    summary: "List model calls and their tokens",
    access: "viewer",
    query: RecordQuery,
    reply: pageOf(UsageRecord),
  },
  async ({ tenant, workspace, query }) => {
    await tenant.flush();
    return listUsage(workspace, query);
  },
);

export const audit: Feature = { name: "Audit and usage", routes: [events, usage] };
