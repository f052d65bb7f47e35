import { z } from "zod";
import { type AgentSummary, AUTO_AGENT } from "./agents.ts";

// What MANIFEST.yaml and the front matter of SKILL.md say, whether built in or installed.

export const AgentId = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,63}$/, "Expected up to 64 lower-case letters, digits, _ and -")
  .refine((id) => id !== AUTO_AGENT, `"${AUTO_AGENT}" is reserved`);

/** A key with nothing after it is an empty list. */
export const Names = z
  .array(z.string().trim().min(1).max(64), "Expected a list, such as [one, two]")
  .max(100)
  .nullish()
  .transform((names) => names ?? []);

const Description = z.string().trim().min(1).max(1024);

const NOT_A_VERSION = "Expected a version such as 1.0.0";

export const Manifest = z.strictObject({
  name: z.string().trim().min(1).max(100),
  description: Description,
  version: z.string(NOT_A_VERSION).regex(/^\d{1,9}\.\d{1,9}\.\d{1,9}[\w.+-]{0,40}$/, NOT_A_VERSION),
  /** False for an agent that only other agents can call. */
  top_level: z.boolean().default(true),
  tools: Names,
  skills: Names,
  /** One of its skills, whose tools it has anyway. See `heldInReserve`. */
  reserve_skill: AgentId.optional(),
  /** What it is told before its first step. See `withBriefings`. */
  briefings: Names.optional(),
  sub_agents: Names,
  route_keywords: Names,
});
export type Manifest = z.infer<typeof Manifest>;

/** Other programs add keys of their own, which are ignored. */
export const SkillHeader = z.object({ name: AgentId, description: Description, tools: Names });
export type SkillHeader = z.infer<typeof SkillHeader>;

/** `header` keeps its opening `---`, so that its line numbers are those of the file. */
export function splitFrontMatter(text: string): { header: string; body: string } | undefined {
  const opening = /^\s*---[^\S\n]*(?=\n)/.exec(text)?.[0];
  const closing = opening && /\n(?:---|\.\.\.)[^\S\n]*(?:\n|$)/.exec(text.slice(opening.length));
  if (!opening || !closing) return undefined;
  const end = opening.length + closing.index;
  return { header: text.slice(0, end), body: text.slice(end + closing[0].length).trim() };
}

export interface Agent extends Manifest {
  id: string;
  source: AgentSummary["source"];
  prompt: string;
  /** Where an installed agent came from. */
  origin?: string;
  /** The paths that `read_reference` takes. */
  references?: string[];
}

/** A file in the installed package `name`. */
export interface PackageFile {
  name: string;
  path: string;
}

/** A built-in skill has its `instructions` here, and an installed one has them in its `file`. */
export interface Skill extends SkillHeader {
  instructions?: string;
  file?: PackageFile;
  /** The agent whose package it came in. No other can use it. */
  owner?: string;
  /** The agents that get a standalone skill without listing it. */
  givenTo?: string[];
  /** The MCP server whose tools these are. */
  server?: string;
}

/** A module's skill that only some teams have a use for. It goes to each agent that has the tool `forTool`. */
export interface OptionalSkill extends Skill {
  forTool: string;
}

export interface Catalog {
  agents: Agent[];
  skills: Skill[];
  /** In the built-in catalog. */
  optionalSkills?: OptionalSkill[];
  /** In a tenant's: the names of the optional skills that it is offered. */
  offeredSkills?: string[];
  /** In a tenant's: what modules keep at hand for their tools, by the tool's name. */
  toolData?: Record<string, unknown>;
  /** In a tenant's: its standing instructions. */
  instructions?: string;
  /** In a tenant's: whether it has any notes, so that a team with none never waits for a search of them. */
  hasNotes?: boolean;
}
