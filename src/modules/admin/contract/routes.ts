import { z } from "zod";
import { AuditEvent } from "../../../shared/audit.ts";
import { pageOf } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { TableUsage } from "../../data/contract/usage.ts";
import { AuditQuery, AuditVerdict } from "./audit-log.ts";
import { Checkup } from "./doctor.ts";

export const SampleParts = z.object({
  tables: z.array(z.string()),
  services: z.array(z.string()),
  boards: z.array(z.string()),
});
export type SampleParts = z.infer<typeof SampleParts>;

export const AUDIT_ROUTES = defineRoutes("Audit", {
  listAuditEvents: {
    method: "GET",
    path: "/audit/events",
    summary: "List audit events",
    access: "viewer",
    query: AuditQuery,
    reply: pageOf(AuditEvent),
  },
  verifyAuditLog: {
    method: "GET",
    path: "/audit/verify",
    summary: "Check that no audit event was edited or removed",
    access: "admin",
    reply: AuditVerdict,
  },
});

export const DOCTOR_ROUTES = defineRoutes("Doctor", {
  getCheckup: {
    method: "GET",
    path: "/doctor",
    summary: "Check the model, credits, database, sandbox, services and manifests",
    access: "viewer",
    reply: Checkup,
  },
});

export const SAMPLE_LAB_ROUTES = defineRoutes("Sample lab", {
  loadSampleLab: {
    method: "POST",
    path: "/sample",
    summary: "Load the sample lab",
    access: "admin",
    reply: SampleParts,
  },
  removeSampleLab: {
    method: "DELETE",
    path: "/sample",
    summary: "Remove the sample lab",
    access: "admin",
    reply: SampleParts.extend({
      used_by: z
        .record(z.string(), TableUsage)
        .optional()
        .describe("By table, if boards that remain use any"),
    }),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    audit: typeof AUDIT_ROUTES;
    doctor: typeof DOCTOR_ROUTES;
    sampleLab: typeof SAMPLE_LAB_ROUTES;
  }
}
