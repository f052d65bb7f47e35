import type { Module } from "../../../core/module.ts";
import { auditEvents } from "../../../core/tenants/postgres-schema.ts";
import { auditRoutes } from "./audit/routes.ts";
import { tools } from "./audit/tools.ts";
import { doctorRoutes, doctorTool } from "./doctor/routes.ts";
import { operatorRoutes } from "./operator/routes.ts";
import { statementRoutes } from "./operator/statement.ts";
import { sampleLabRoutes } from "./sample-lab.ts";

export const admin: Module = {
  routes: [...auditRoutes, ...doctorRoutes, ...sampleLabRoutes, ...operatorRoutes, ...statementRoutes],
  tools: [...tools, doctorTool],
  tables: [{ table: auditEvents, key: [auditEvents.seq] }],
};
