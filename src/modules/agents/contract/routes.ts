import { z } from "zod";
import { AgentSummary } from "../../../shared/agents.ts";
import { pageOf } from "../../../shared/common.ts";
import { Package, PackageSummary } from "../../../shared/packages.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { NewPackage, PackageCheck, ToolSummary } from "./packages.ts";

export const AGENT_ROUTES = defineRoutes("Agents", {
  listAgents: {
    method: "GET",
    path: "/agents",
    summary: "List the agents, core first",
    access: "viewer",
    reply: z.array(AgentSummary),
  },
  listTools: {
    method: "GET",
    path: "/tools",
    summary: "List the tools that a package may ask for",
    access: "viewer",
    reply: pageOf(ToolSummary),
  },
  listPackages: {
    method: "GET",
    path: "/packages",
    summary: "List the team's own agents and skills",
    access: "viewer",
    reply: pageOf(PackageSummary),
  },
  checkPackage: {
    method: "POST",
    path: "/packages/check",
    summary: "See what installing a package would do",
    access: "admin",
    body: NewPackage,
    reply: PackageCheck,
  },
  installPackage: {
    method: "POST",
    path: "/packages",
    summary: "Install a package, or replace the one of its name",
    access: "admin",
    body: NewPackage,
    reply: PackageSummary,
  },
  getPackage: {
    method: "GET",
    path: "/packages/{package}",
    summary: "Get a package with its files",
    access: "viewer",
    params: z.object({ package: z.string().max(200).toLowerCase() }),
    reply: Package,
  },
  deletePackage: {
    method: "DELETE",
    path: "/packages/{package}",
    summary: "Remove a package",
    access: "admin",
    params: z.object({ package: z.string().max(200).toLowerCase() }),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    agent: typeof AGENT_ROUTES;
  }
}
