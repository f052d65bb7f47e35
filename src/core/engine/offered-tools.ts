import { difference, omit, uniq } from "es-toolkit";
import { LIMITS } from "../../shared/limits.ts";
import type { Message } from "../../shared/messages.ts";
import type { ToolDeclaration } from "../models/api.ts";
import { estimateTokens } from "../models/tokens.ts";
import { type Agent, type Catalog, helpersOf, type Skill, skillsOf } from "./agents.ts";
import { askAgent, loadSkill } from "./builtin-tools.ts";
import { declarationOf } from "./declaration.ts";
import { readReference } from "./package-text.ts";
import type { RunContext, Scope } from "./run.ts";
import type { Tool } from "./tool.ts";

/** How much of the context the tools of skills may take. */
const SKILL_SHARE = 0.3;

/** What each API wraps a declaration in. */
const TOKENS_PER_TOOL = 8;

export const toolTokens = (tools: ToolDeclaration[]): number =>
  estimateTokens(JSON.stringify(tools)) + tools.length * TOKENS_PER_TOOL;

/** A skill stays loaded until the call or the question that loaded it is summarised. If only its instructions give way, their stub says so. */
export function loadedSkills(catalog: Catalog, agent: Agent, messages: Message[]): Skill[] {
  const succeeded = new Set(
    messages.flatMap((m) => (m.type === "tool" && m.status === "success" ? [m.tool_call_id] : [])),
  );
  const available = skillsOf(catalog, agent);
  const loadedBy = (message: Message): unknown[] => {
    if (message.type === "human")
      return message.response_metadata.context?.skills?.map(({ name }) => name) ?? [];
    const calls = message.type === "ai" ? message.tool_calls : [];
    return calls
      .filter(({ id, name }) => name === loadSkill.name && succeeded.has(id))
      .map(({ args }) => args.name);
  };
  return messages.flatMap(loadedBy).flatMap((name) => available.filter((skill) => skill.name === name));
}

/** The agent's own tools come first and in a fixed order, then those of loaded skills. */
export function usableTools(
  { catalog, tools, workspace }: RunContext,
  scope: Scope,
  messages: Message[],
): Tool[] {
  const { agent, path } = scope;
  const names = [
    ...agent.tools,
    ...(agent.skills.length > 0 ? [loadSkill.name] : []),
    ...(helpersOf(catalog, agent, path.length).length > 0 ? [askAgent.name] : []),
    ...(agent.references?.length ? [readReference.name] : []),
    ...loadedSkills(catalog, agent, messages).flatMap(({ tools, file }) =>
      file ? [...tools, readReference.name] : tools,
    ),
  ];
  return uniq(names)
    .flatMap((name) => tools.get(name) ?? [])
    .filter((tool) => (tool.isOffered?.(workspace) ?? true) && !(tool.needsUser && path.length > 0));
}

/** A small model fills in every argument that it is shown, so those that the team cannot use are left out. */
function declarationFor(catalog: Catalog, tool: Tool): ToolDeclaration {
  const { offeredSkills = [], toolData } = catalog;
  const description = toolData?.[tool.name] ? tool.descriptionFor?.(catalog) : undefined;
  const declaration = description ? { ...declarationOf(tool), description } : declarationOf(tool);
  const useless = Object.entries(tool.argsForSkills ?? {}).flatMap(([name, skills]) =>
    skills.some((skill) => offeredSkills.includes(skill)) ? [] : name,
  );
  if (useless.length === 0) return declaration;
  const { parameters } = declaration;
  return {
    ...declaration,
    parameters: { ...parameters, properties: omit(Object(parameters.properties), useless) },
  };
}

/**
 * An investigation takes many steps with few tools. So while a thread's first question, which names a service, is
 * being answered, the tools of the agent's reserve are not described until it is loaded. They can still be called.
 */
function heldInReserve({ catalog }: RunContext, { agent, path }: Scope, messages: Message[]): string[] {
  const [question, another] = messages.filter((message) => message.type === "human");
  const namesService = question?.response_metadata.context?.named_services !== undefined;
  if (!agent.reserve_skill || !namesService || another || path.length > 0) return [];
  if (messages.some((message) => message.type === "ai" && message.response_metadata.unasked)) return [];
  const loaded = loadedSkills(catalog, agent, messages).flatMap(({ tools }) => tools);
  const reserve = skillsOf(catalog, agent).find(({ name }) => name === agent.reserve_skill);
  return difference(reserve?.tools ?? [], loaded);
}

/**
 * The usable tools that a request has room for. When skills bring too many, the first to stay are those that were
 * called lately, and then those of the skill that was loaded last.
 */
export function offeredTools(run: RunContext, scope: Scope, messages: Message[]): ToolDeclaration[] {
  const declare = (tool: Tool): ToolDeclaration => declarationFor(run.catalog, tool);
  const [always, held] = [usableTools(run, scope, []), heldInReserve(run, scope, messages)];
  const own = always.filter(({ name }) => !held.includes(name)).map(declare);
  const added = usableTools(run, scope, messages).slice(always.length).map(declare);
  if (added.length === 0) return own;

  const called = messages.flatMap((message) => (message.type === "ai" ? message.tool_calls : [])).reverse();
  const newestSkills = loadedSkills(run.catalog, scope.agent, messages).reverse();
  const wanted = [
    ...called.map(({ name }) => name),
    readReference.name,
    ...newestSkills.flatMap(({ tools }) => tools),
  ];
  const { contextTokens, safeTokens = contextTokens } = run.model.window;
  const kept = new Set<ToolDeclaration>();
  let room = safeTokens * SKILL_SHARE;
  for (const tool of uniq(wanted).flatMap((name) => added.find((each) => each.name === name) ?? [])) {
    const tokens = toolTokens([tool]);
    if (tokens > room || own.length + kept.size >= LIMITS.toolsPerRequest) continue;
    room -= tokens;
    kept.add(tool);
  }
  return [...own, ...added.filter((tool) => kept.has(tool))];
}
