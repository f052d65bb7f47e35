import { z } from "zod";
import { RecordQuery, UsageRecord } from "../../../shared/audit.ts";
import { limit, NumberCursor, pageOf } from "../../../shared/common.ts";
import { Balance, Grant, Quota } from "../../../shared/credits.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { NewProvider, ProviderAccess, ProviderStatus, ProviderTest } from "./provider.ts";
import { UsageFilter, UsageSummary } from "./usage.ts";

export const CREDIT_ROUTES = defineRoutes("Credits and usage", {
  getBalance: {
    method: "GET",
    path: "/credits",
    summary: "The tenant's credits",
    access: "viewer",
    whileSuspended: true,
    reply: Balance,
  },
  getTopUpLink: {
    method: "GET",
    path: "/credits/top-up",
    summary: "Where to buy more credits",
    access: "viewer",
    reply: z.object({ url: z.string().nullable() }),
  },
  listGrants: {
    method: "GET",
    path: "/credits/grants",
    summary: "List the operator's grants, newest first",
    access: "viewer",
    query: z.object({ limit: limit(100), cursor: NumberCursor }),
    reply: pageOf(Grant),
  },
  listQuotas: {
    method: "GET",
    path: "/quotas",
    summary: "Today's use of each daily quota",
    access: "viewer",
    reply: pageOf(Quota),
  },
  listUsage: {
    method: "GET",
    path: "/usage",
    summary: "List model calls and what each cost",
    access: "viewer",
    query: RecordQuery,
    reply: pageOf(UsageRecord),
  },
  summariseUsage: {
    method: "GET",
    path: "/usage/summary",
    summary: "Spend by day, agent, model and member",
    access: "viewer",
    query: UsageFilter,
    reply: UsageSummary,
  },
  exportUsage: {
    method: "GET",
    path: "/usage/export",
    summary: "The model calls as CSV",
    access: "viewer",
    query: UsageFilter,
    produces: "text/csv",
  },
});

export const PROVIDER_ROUTES = defineRoutes("Model", {
  getProvider: {
    method: "GET",
    path: "/provider",
    summary: "Which model answers, and on whose key",
    access: "viewer",
    reply: ProviderStatus,
  },
  setProvider: {
    method: "PUT",
    path: "/provider",
    summary: "Use the tenant's own model and key",
    access: "admin",
    body: NewProvider,
    reply: ProviderStatus,
  },
  deleteProvider: {
    method: "DELETE",
    path: "/provider",
    summary: "Forget the tenant's key, and go back to the platform's model",
    access: "admin",
  },
  testProvider: {
    method: "POST",
    path: "/provider/test",
    summary: "Have the model make a tool call, with these settings or, with none, the saved ones",
    access: "admin",
    body: NewProvider.partial(),
    reply: ProviderTest,
  },
  listProviderModels: {
    method: "POST",
    path: "/provider/models",
    summary: "List the models that a key can use",
    access: "admin",
    body: ProviderAccess,
    reply: pageOf(z.string()),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    credit: typeof CREDIT_ROUTES;
    provider: typeof PROVIDER_ROUTES;
  }
}
