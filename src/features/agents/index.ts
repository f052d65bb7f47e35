import { z } from "zod";
import { AgentSummary, DEFAULT_AGENT } from "../../api/agents.ts";
import { type Agent, type Catalog, topLevelAgents } from "../../engine/agents.ts";
import { defineTool } from "../../engine/tool.ts";
import { route } from "../../http/route.ts";
import type { Feature } from "../feature.ts";

const describe = ({ id, name, description, version, source }: Agent) => ({
  id,
  name,
  description,
  version,
  source,
});

function summaries(catalog: Catalog, activeAgent: string): AgentSummary[] {
  return topLevelAgents(catalog).map((agent) => ({
    ...describe(agent),
    location: `agents/${agent.id}`,
    default: agent.id === DEFAULT_AGENT,
    active: agent.id === activeAgent,
  }));
}

const list = route(
  {
    method: "get",
    path: "/agents",
    summary: "List the agents, core first",
    access: "viewer",
    reply: z.array(AgentSummary),
  },
  ({ catalog, activeAgent }) => summaries(catalog, activeAgent),
);

const listAgents = defineTool({
  name: "list_agents",
  description: "List the agents that the user can talk to, and what each is for.",
  schema: z.object({}),
  effect: "read",
  run: (_args, { catalog }) => ({ agents: topLevelAgents(catalog).map(describe) }),
});

export const agents: Feature = { name: "Agents", routes: [list], tools: [listAgents] };
