import { type Agent, type Catalog, topLevelAgents } from "../../../core/engine/agents.ts";
import { implement } from "../../../core/http/route.ts";
import { type AgentSummary, DEFAULT_AGENT } from "../../../shared/agents.ts";
import { onePage } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { AGENT_ROUTES } from "../contract/routes.ts";
import { checkPackage, installPackage, nameableTools } from "./install.ts";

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
    ? new ApiError("conflict", `"${name}" is built in. It is no package, and cannot be changed or removed.`, {
        reason: "read_only",
      })
    : new ApiError("not_found", `No agent or skill named "${name}" is installed.`);
}

export const agentRoutes = implement(AGENT_ROUTES, {
  listAgents: ({ catalog, activeAgent }) => summaries(catalog, activeAgent),

  listTools: (c) => onePage(nameableTools(c.toolkit.tools)),

  listPackages: async (c) => onePage(await c.workspace.packages.list()),

  checkPackage: (c) => checkPackage(c, c.body),

  installPackage: (c) => installPackage(c, c.body),

  getPackage: async (c) => {
    const found = await c.workspace.packages.find(c.params.package);
    if (!found) throw notInstalled(c.catalog, c.params.package);
    return found;
  },

  deletePackage: async (c) => {
    if (!(await c.tenant.removePackage(c.actor, c.params.package)))
      throw notInstalled(c.catalog, c.params.package);
  },
});
