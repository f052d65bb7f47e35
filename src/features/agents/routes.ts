import { z } from "zod";
import { type Agent, type Catalog, topLevelAgents } from "../../core/engine/agents.ts";
import type { Tools } from "../../core/engine/tool.ts";
import { type MemberContext, type Route, route } from "../../core/http/route.ts";
import { AgentSummary, DEFAULT_AGENT } from "../../shared/agents.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import { NewPackage, Package, PackageCheck, PackageSummary, ToolSummary } from "../../shared/packages.ts";
import { checkPackage, type Destination, installPackage, nameableTools } from "./install.ts";

const locationOf = ({ id, source, origin }: Agent): string =>
  source === "builtin" ? `agents/${id}` : (origin ?? `packages/${id}`);

function summaries(catalog: Catalog, activeAgent: string): AgentSummary[] {
  const agents = topLevelAgents(catalog);
  const active = agents.some(({ id }) => id === activeAgent) ? activeAgent : DEFAULT_AGENT;
  return agents.map((agent) => ({
    id: agent.id,
    name: agent.name,
    description: agent.description,
    version: agent.version,
    source: agent.source,
    location: locationOf(agent),
    default: agent.id === DEFAULT_AGENT,
    active: agent.id === active,
  }));
}

function notInstalled({ agents, skills }: Catalog, name: string): ApiError {
  const isBuiltIn =
    agents.some(({ id }) => id === name) || skills.some((skill) => !skill.file && skill.name === name);
  return isBuiltIn
    ? new ApiError("conflict", `"${name}" is built in. It is no package, and cannot be changed or removed.`)
    : new ApiError("not_found", `No agent or skill named "${name}" is installed.`);
}

const reads = { method: "get", access: "viewer" } as const;
const sends = { method: "post", access: "admin", body: NewPackage } as const;
const one = { path: "/packages/{package}", params: z.object({ package: z.string().max(200).toLowerCase() }) };

export function agentRoutes(allTools: () => Tools): Route[] {
  const into = ({ workspace, catalog }: MemberContext): Destination => ({
    workspace,
    catalog,
    tools: allTools(),
  });
  return [
    route(
      { ...reads, path: "/agents", summary: "List the agents, core first", reply: z.array(AgentSummary) },
      ({ catalog, activeAgent }) => summaries(catalog, activeAgent),
    ),
    route(
      {
        ...reads,
        path: "/tools",
        summary: "List the tools that a package may ask for",
        reply: pageOf(ToolSummary),
      },
      () => onePage(nameableTools(allTools())),
    ),
    route(
      {
        ...reads,
        path: "/packages",
        summary: "List the team's own agents and skills",
        reply: pageOf(PackageSummary),
      },
      async (c) => onePage(await c.workspace.packages.list()),
    ),
    route(
      {
        ...sends,
        path: "/packages/check",
        summary: "See what installing a package would do",
        reply: PackageCheck,
      },
      (c) => checkPackage(into(c), c.body),
    ),
    route(
      {
        ...sends,
        path: "/packages",
        summary: "Install a package, or replace the one of its name",
        reply: PackageSummary,
      },
      (c) => installPackage(into(c), c.body),
    ),
    route({ ...reads, ...one, summary: "Get a package with its files", reply: Package }, async (c) => {
      const found = await c.workspace.packages.find(c.params.package);
      if (!found) throw notInstalled(c.catalog, c.params.package);
      return found;
    }),
    route({ ...one, method: "delete", access: "admin", summary: "Remove a package" }, async (c) => {
      if (!(await c.tenant.removePackage(c.actor, c.params.package)))
        throw notInstalled(c.catalog, c.params.package);
    }),
  ];
}
