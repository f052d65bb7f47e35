import { z } from "zod";
import { type AgentSummary, AUTO_AGENT, DEFAULT_AGENT } from "../api/agents.ts";
import { ApiError } from "../api/errors.ts";

export const AgentId = z
  .string()
  .regex(/^[a-z][a-z0-9_-]{0,63}$/, "Expected lower-case letters, digits, _ and -")
  .refine((id) => id !== AUTO_AGENT, `"${AUTO_AGENT}" is reserved`);

const Names = z.array(z.string().min(1)).default([]);

export const Manifest = z.strictObject({
  name: z.string().min(1),
  description: z.string().min(1),
  version: z.string().regex(/^\d+\.\d+\.\d+/, "Expected a version such as 1.0.0"),
  /** False for an agent that only other agents can call. */
  top_level: z.boolean().default(true),
  tools: Names,
  skills: Names,
  sub_agents: Names,
  route_keywords: Names,
});

export const SkillHeader = z.object({ name: AgentId, description: z.string().min(1), tools: Names });

export interface Agent extends z.infer<typeof Manifest> {
  id: string;
  source: AgentSummary["source"];
  prompt: string;
}

export interface Skill extends z.infer<typeof SkillHeader> {
  instructions: string;
}

export interface Catalog {
  agents: Agent[];
  skills: Skill[];
}

/** The agents that a thread can be bound to, with the default first. */
export function topLevelAgents({ agents }: Catalog): Agent[] {
  const rank = ({ id }: Agent): string => (id === DEFAULT_AGENT ? "" : id);
  return agents.filter((agent) => agent.top_level).sort((a, b) => rank(a).localeCompare(rank(b)));
}

export function unknownAgent(catalog: Catalog, id: string): ApiError {
  const known = topLevelAgents(catalog).map((agent) => agent.id);
  return new ApiError("not_found", `There is no agent "${id}". The agents are: ${known.join(", ")}.`);
}

export function requireAgent(catalog: Catalog, id: string): Agent {
  const agent = catalog.agents.find((candidate) => candidate.id === id);
  if (!agent) throw unknownAgent(catalog, id);
  return agent;
}

export function requireTopLevelAgent(catalog: Catalog, id: string): Agent {
  const agent = requireAgent(catalog, id);
  if (!agent.top_level) throw unknownAgent(catalog, id);
  return agent;
}

export const skillsOf = (catalog: Catalog, agent: Agent): Skill[] =>
  catalog.skills.filter((skill) => agent.skills.includes(skill.name));

export const subAgentsOf = (catalog: Catalog, agent: Agent): Agent[] =>
  catalog.agents.filter((other) => agent.sub_agents.includes(other.id));

/** Names that manifests use and nothing defines. */
export function danglingNames(catalog: Catalog, tools: ReadonlyMap<string, unknown>): string[] {
  const missing = (owner: string, kind: string, names: string[], known: string[]): string[] =>
    names.filter((name) => !known.includes(name)).map((name) => `${owner} names an unknown ${kind}: ${name}`);
  const toolNames = [...tools.keys()];
  const skillNames = catalog.skills.map(({ name }) => name);
  const agentIds = catalog.agents.map(({ id }) => id);
  return [
    ...catalog.skills.flatMap((skill) => missing(skill.name, "tool", skill.tools, toolNames)),
    ...catalog.agents.flatMap((agent) => [
      ...missing(agent.id, "tool", agent.tools, toolNames),
      ...missing(agent.id, "skill", agent.skills, skillNames),
      ...missing(agent.id, "sub-agent", agent.sub_agents, agentIds),
    ]),
  ];
}

export const withInstructions = (agent: Agent, instructions: string | undefined): Agent =>
  instructions ? { ...agent, prompt: `${agent.prompt}\n\n## From this team\n${instructions}` } : agent;
