import type { Assistant } from "../api/agents.ts";
import { type Agent, type Catalog, topLevelAgents } from "../engine/agents.ts";
import { idFromName } from "../platform/ids.ts";

/** A built-in agent is part of the build and has no date of its own. */
const BUILT_IN_SINCE = new Date(0).toISOString();

export const assistantIdOf = (agentId: string): string => idFromName(`assistant/${agentId}`);

/** Every top-level agent is also an assistant, whose `graph_id` is the agent's id. */
export function assistantOf(agent: Agent): Assistant {
  return {
    assistant_id: assistantIdOf(agent.id),
    graph_id: agent.id,
    name: agent.id,
    description: agent.description,
    config: {},
    context: {},
    metadata: { created_by: "system" },
    version: 1,
    created_at: BUILT_IN_SINCE,
    updated_at: BUILT_IN_SINCE,
  };
}

export function findAgentAssistant(catalog: Catalog, nameOrId: string): Assistant | undefined {
  const agents = topLevelAgents(catalog);
  const agent =
    agents.find(({ id }) => id === nameOrId) ??
    agents.find(({ id }) => assistantIdOf(id) === nameOrId.toLowerCase());
  return agent && assistantOf(agent);
}
