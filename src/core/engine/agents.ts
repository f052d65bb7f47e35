import { union, uniqBy } from "es-toolkit";
import { DEFAULT_AGENT } from "../../shared/agents.ts";
import { ApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Agent, Catalog, OptionalSkill, Skill } from "../../shared/manifests.ts";
import type { Toolkit } from "./toolkit.ts";

export type { Agent, Catalog, Skill };

/** The optional skills that a tenant is offered. One gives way to the tenant's own, such as an MCP server, of its name. */
function offeredSkills({ optionalSkills = [] }: Catalog, installed: Catalog): OptionalSkill[] {
  const isTaken = (name: string): boolean => installed.skills.some((skill) => skill.name === name);
  return optionalSkills
    .filter(({ name }) => installed.offeredSkills?.includes(name))
    .map((skill) => (isTaken(skill.name) ? { ...skill, name: `${skill.name}-service` } : skill));
}

/** A tenant's catalog. Should a release add a name that a tenant has used, the built-in one wins. */
export function withInstalled(builtIn: Catalog, installed: Catalog): Catalog {
  const offered = offeredSkills(builtIn, installed);
  if (installed.agents.length + installed.skills.length + offered.length === 0)
    return { ...installed, ...builtIn };
  const skills = uniqBy(
    [...builtIn.skills, ...installed.skills, ...offered],
    ({ owner, name }) => `${owner ?? ""}/${name}`,
  );
  const specialists = installed.agents.filter((agent) => agent.top_level).map(({ id }) => id);
  const agents = uniqBy([...builtIn.agents, ...installed.agents], ({ id }) => id).map((agent) => {
    const given = [
      ...skills.filter(({ givenTo }) => givenTo?.includes(agent.id)),
      ...offered.filter(({ forTool }) => agent.tools.includes(forTool)),
    ].map(({ name }) => name);
    const sub_agents = union(agent.sub_agents, agent.id === DEFAULT_AGENT ? specialists : []);
    return { ...agent, skills: union(agent.skills, given), sub_agents };
  });
  return { ...installed, agents, skills };
}

/** The agents that a thread can be bound to, with the default first. */
export function topLevelAgents({ agents }: Catalog): Agent[] {
  const rank = ({ id }: Agent): string => (id === DEFAULT_AGENT ? "" : id);
  return agents.filter((agent) => agent.top_level).sort((a, b) => rank(a).localeCompare(rank(b)));
}

const topLevelIds = (catalog: Catalog): string =>
  topLevelAgents(catalog)
    .map(({ id }) => id)
    .join(", ");

export function unknownAgent(catalog: Catalog, id: string): ApiError {
  return new ApiError("not_found", `There is no agent "${id}". The agents are: ${topLevelIds(catalog)}.`);
}

export const findTopLevelAgent = ({ agents }: Catalog, id: string): Agent | undefined =>
  agents.find((agent) => agent.id === id && agent.top_level);

/** The agent that a thread is bound to, which may have been removed since. */
export function requireBoundAgent(catalog: Catalog, id: string): Agent {
  const agent = findTopLevelAgent(catalog, id);
  if (agent) return agent;
  throw new ApiError(
    "agent_removed",
    `This thread's agent, "${id}", has been removed. Go on with another: ${topLevelIds(catalog)}.`,
  );
}

export function requireTopLevelAgent(catalog: Catalog, id: string): Agent {
  const agent = findTopLevelAgent(catalog, id);
  if (!agent) throw unknownAgent(catalog, id);
  return agent;
}

/** A skill of the agent's own package hides another of the same name. */
export function skillsOf({ skills }: Catalog, agent: Agent): Skill[] {
  const own = skills.filter(({ owner }) => owner === agent.id);
  const named = skills.filter(({ owner, name }) => !owner && agent.skills.includes(name));
  return uniqBy([...own, ...named], ({ name }) => name);
}

/** Whom an agent may ask. The one that a person is talking to can always turn to core; one that was itself asked cannot. */
export function helpersOf({ agents }: Catalog, agent: Agent, depth: number): Agent[] {
  if (depth >= LIMITS.subAgentDepth) return [];
  const mayHandOn = depth === 0 && agent.id !== DEFAULT_AGENT;
  return agents.filter(({ id }) => agent.sub_agents.includes(id) || (mayHandOn && id === DEFAULT_AGENT));
}

/** Names that manifests use and nothing defines. */
export function danglingNames(catalog: Catalog, { tools, briefings }: Toolkit): string[] {
  const missing = (owner: string, kind: string, names: string[], known: string[]): string[] =>
    names.filter((name) => !known.includes(name)).map((name) => `${owner} names an unknown ${kind}: ${name}`);
  const toolNames = [...tools.keys()];
  const skillNames = catalog.skills.map(({ name }) => name);
  const agentIds = catalog.agents.map(({ id }) => id);
  return [
    ...catalog.skills.flatMap((skill) =>
      skill.server ? [] : missing(skill.name, "tool", skill.tools, toolNames),
    ),
    ...catalog.agents.flatMap((agent) => [
      ...missing(agent.id, "tool", agent.tools, toolNames),
      ...missing(agent.id, "skill", agent.skills, skillNames),
      ...missing(agent.id, "briefing", agent.briefings ?? [], [...briefings.keys()]),
      ...missing(agent.id, "sub-agent", agent.sub_agents, agentIds),
    ]),
  ];
}

export const withInstructions = (agent: Agent, instructions: string | undefined): Agent =>
  instructions ? { ...agent, prompt: `${agent.prompt}\n\n## From this team\n${instructions}` } : agent;
