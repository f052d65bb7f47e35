import { z } from "zod";
import { Id, limit, pageOf } from "../../../shared/common.ts";
import { Balance, Period } from "../../../shared/credits.ts";
import { NewGrant, ServiceSettings, TenantChanges, TenantStatus } from "../../../shared/operator.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { CreatedTenant, NewTenant, Resealed, StatementLine } from "./operator.ts";

const StatementPeriod = Period.refine(
  ({ since, until }) => !since || !until || since <= until,
  "since must not be after until",
);

export const OPERATOR_ROUTES = defineRoutes("Operator", {
  createTenant: {
    method: "POST",
    path: "/operator/tenants",
    summary: "Create a tenant and its owner's key",
    access: "operator",
    body: NewTenant,
    reply: CreatedTenant,
  },
  listTenants: {
    method: "GET",
    path: "/operator/tenants",
    summary: "List the tenants",
    access: "operator",
    query: z.object({ limit: limit(100), cursor: Id.optional() }),
    reply: pageOf(TenantStatus),
  },
  getTenant: {
    method: "GET",
    path: "/operator/tenants/{tenant_id}",
    summary: "Get a tenant",
    access: "operator",
    params: z.object({ tenant_id: Id }),
    reply: TenantStatus,
  },
  updateTenant: {
    method: "PATCH",
    path: "/operator/tenants/{tenant_id}",
    summary: "Suspend or restore a tenant, or set its limits",
    access: "operator",
    params: z.object({ tenant_id: Id }),
    body: TenantChanges,
    reply: TenantStatus,
  },
  grantCredits: {
    method: "POST",
    path: "/operator/tenants/{tenant_id}/credits",
    summary: "Grant credits, or take some back. Honours Idempotency-Key",
    access: "operator",
    params: z.object({ tenant_id: Id }),
    body: NewGrant,
    reply: Balance,
  },
  getServiceSettings: {
    method: "GET",
    path: "/operator/settings",
    summary: "Get the service's settings",
    access: "operator",
    reply: ServiceSettings,
  },
  updateServiceSettings: {
    method: "PATCH",
    path: "/operator/settings",
    summary: "Change the service's settings",
    access: "operator",
    body: ServiceSettings.partial(),
    reply: ServiceSettings,
  },
  resealSecrets: {
    method: "POST",
    path: "/operator/reseal",
    summary: "Seal every secret under the current master secret",
    access: "operator",
    reply: Resealed,
  },
  getStatement: {
    method: "GET",
    path: "/operator/statement",
    summary: "Each tenant's balances, grants and spend in a period",
    access: "operator",
    query: StatementPeriod,
    reply: pageOf(StatementLine),
  },
  exportStatement: {
    method: "GET",
    path: "/operator/statement/export",
    summary: "The statement as CSV",
    access: "operator",
    query: StatementPeriod,
    produces: "text/csv",
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    operator: typeof OPERATOR_ROUTES;
  }
}
