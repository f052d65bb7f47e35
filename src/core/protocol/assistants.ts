import { z } from "zod";
import type { Assistant, AssistantSchemas } from "../../shared/agents.ts";
import { InputMessage } from "../../shared/messages.ts";
import { Configurable } from "../../shared/runs.ts";
import { Values } from "../../shared/threads.ts";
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

/** Every agent runs the same loop. */
export const LOOP_GRAPH = {
  nodes: ["__start__", "model", "tools", "__end__"].map((id) => ({ id, data: { name: id } })),
  edges: [
    { source: "__start__", target: "model", conditional: false },
    { source: "model", target: "tools", conditional: true },
    { source: "model", target: "__end__", conditional: true },
    { source: "tools", target: "model", conditional: false },
  ],
};

export function schemasOf({ graph_id }: Assistant): AssistantSchemas {
  const state = z.toJSONSchema(Values);
  return {
    graph_id,
    input_schema: z.toJSONSchema(z.object({ messages: z.array(InputMessage) }), { io: "input" }),
    output_schema: state,
    state_schema: state,
    config_schema: z.toJSONSchema(Configurable, { io: "input" }),
    context_schema: z.toJSONSchema(Configurable, { io: "input" }),
  };
}
