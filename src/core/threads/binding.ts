import { omit } from "es-toolkit";
import { DEFAULT_AGENT } from "../../shared/agents.ts";
import { type Message, textOf } from "../../shared/messages.ts";
import { type Catalog, findTopLevelAgent, topLevelAgents } from "../engine/agents.ts";
import { type Route, routeQuestion } from "../engine/routing.ts";
import { assistantIdOf } from "../protocol/assistants.ts";
import type { ThreadSummary } from "../tenants/records.ts";

export type Binding = NonNullable<ThreadSummary["binding"]>;

export interface Candidates {
  named: Binding | undefined;
  bound: Binding | null;
  activeAgent: string;
  services: string[];
  /** The message calls a tool, with no model. */
  isCommand: boolean;
}

export interface Choice {
  binding: Binding;
  /** Whether the thread keeps this agent after the run. */
  binds: boolean;
  reason: "named" | "bound" | Route["reason"] | "active_agent";
}

export const bindingOf = (agentId: string): Binding => ({
  graph_id: agentId,
  assistant_id: assistantIdOf(agentId),
});

/** Chooses who answers a message, with no model call. */
export function chooseAgent(catalog: Catalog, candidates: Candidates, question: Message | undefined): Choice {
  const { named, bound, activeAgent, isCommand } = candidates;
  if (bound && (!named || (isCommand && findTopLevelAgent(catalog, bound.graph_id))))
    return { binding: bound, binds: false, reason: "bound" };
  if (named) return { binding: named, binds: true, reason: "named" };

  const agents = topLevelAgents(catalog);
  const services = [...candidates.services, ...catalog.skills.flatMap(({ server }) => server ?? [])];
  const route =
    question && !isCommand ? routeQuestion(agents, services, textOf(question.content)) : undefined;
  if (route) return { ...omit(route, ["agentId"]), binding: bindingOf(route.agentId), binds: true };
  const fallback = agents.some(({ id }) => id === activeAgent) ? activeAgent : DEFAULT_AGENT;
  // A slash command says nothing of the subject, so the first real question still gets routed.
  return { binding: bindingOf(fallback), binds: !isCommand, reason: "active_agent" };
}
