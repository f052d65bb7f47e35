import type { Module } from "../../../core/module.ts";
import { auditEvents } from "../../../core/tenants/postgres-schema.ts";
import { tools } from "./audit/tools.ts";
import { doctorTool } from "./doctor/tool.ts";
import { operatorRoutes } from "./operator/routes.ts";
import { auditRoutes, doctorRoutes, sampleLabRoutes } from "./routes.ts";

export const admin: Module = {
  routes: [...auditRoutes, ...doctorRoutes, ...sampleLabRoutes, ...operatorRoutes],
  tools: [...tools, doctorTool],
  tables: [{ table: auditEvents, key: [auditEvents.seq] }],
};
