import { z } from "zod";
import { Timezone } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { Me } from "../../../shared/tenants.ts";

export const ME_ROUTES = defineRoutes("Account", {
  getMe: {
    method: "GET",
    path: "/me",
    summary: "Who you are",
    access: "viewer",
    whileSuspended: true,
    reply: Me,
  },
  updateMe: {
    method: "PATCH",
    path: "/me",
    summary: "Choose your active agent and your time zone",
    access: "member",
    body: z
      .object({ active_agent: z.string().max(200).optional(), timezone: Timezone.nullish() })
      .refine((changes) => Object.keys(changes).length > 0, "Give active_agent or timezone"),
    reply: Me,
  },
});

export const LIFECYCLE_ROUTES = defineRoutes("Tenant", {
  exportTenant: {
    method: "GET",
    path: "/tenant/export",
    summary: "Everything the tenant has, as a zip",
    access: "owner",
    whileSuspended: true,
    produces: "application/zip",
  },
  deleteTenant: {
    method: "DELETE",
    path: "/tenant",
    summary: "Delete the tenant and everything in it, for good",
    access: "owner",
    whileSuspended: true,
    body: z.object({ name: z.string().describe("The tenant's name, to confirm") }),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    me: typeof ME_ROUTES;
    lifecycle: typeof LIFECYCLE_ROUTES;
  }
}
