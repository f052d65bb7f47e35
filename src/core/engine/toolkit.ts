import type { JsonObject } from "../../shared/common.ts";
import type { OptionalSkill } from "../../shared/manifests.ts";
import type { Content, ToolRequest } from "../../shared/messages.ts";
import type { ShownNote } from "../../shared/notes.ts";
import type { SlashCommand } from "../../shared/slash-commands.ts";
import { requireUnique } from "../../shared/unique.ts";
import type { Workspace } from "../platform/workspace.ts";
import { builtinTools } from "./builtin-tools.ts";
import type { View } from "./run.ts";
import type { RemoteTools, Tool, Tools } from "./tool.ts";

/**
 * The reads to make before a model is asked. `content` is absent for a sub-agent's task: a model wrote that, and
 * must not be able to have things read by naming them.
 */
export type Prefetch = (content: Content | undefined, view: View) => ToolRequest[];

/** What a message or a call is about. */
export interface Subject {
  /** The names and paths of what it acts on. */
  targets?: string[];
  /** The services that those are in. */
  services?: string[];
  /** Numbers that identify a thing without saying of what kind. */
  ids?: string[];
  text: string[];
  /** Only a note that names the very thing will do. */
  needsName?: boolean;
}

/** The few notes that bear on a subject, best first. Whoever can read a run's thread must be allowed to read them. */
export type FindNotes = (workspace: Workspace, subject: Subject) => Promise<ShownNote[]>;

/** What comes with a message that names a service: the name of its skill, or else its operations, if they are few. */
export type IntroduceService = (
  workspace: Workspace,
  service: string,
) => Promise<{ skill?: string; operations?: string[] }>;

/** Something that keeps SQL on the team's tables, and runs it again later. */
export interface SavedQueries {
  id: string;
  title: string;
  /** Who may know of it. */
  audience: "team" | "actor" | "another";
  /** `inputs` names the tables that a query is given, which are not the team's. */
  queries: { sql: string; inputs: string[] }[];
}

/** All that the team has, whoever may see them. Those in which `word` does not occur, in any case, may be left out. */
export type FindSavedQueries = (workspace: Workspace, word: string) => Promise<SavedQueries[]>;

export interface Briefing {
  heading: string;
  /** The most useful first, since the last may not fit. */
  lines: string[];
  /** The tool that gives them all. */
  tool: string;
  /** For the module's own tools, through `conversation.briefed`. The model is not told. */
  facts?: JsonObject;
}

/** Reads something that an agent is told before its first step. `request` is the end of its message or task. */
export type Brief = (
  workspace: Workspace,
  about: { view: View; request: string },
) => Promise<Briefing | undefined>;

/** What a module adds to runs. */
export interface RunParts {
  /** An agent gets a tool by naming it in its manifest. A person can call any with `/tool`. */
  tools?: Tool[];
  remoteTools?: RemoteTools;
  slashCommands?: SlashCommand[];
  prefetch?: Prefetch;
  /** An agent gets one by naming it in its manifest. */
  briefings?: Record<string, Brief>;
  /** Its `names` says whether the team has any. */
  findNotes?: FindNotes;
  introduceService?: IntroduceService;
  savedQueries?: FindSavedQueries;
  /** A team is offered those that the module's `names` lists for it. */
  optionalSkills?: OptionalSkill[];
}

/** Those parts, from all modules. */
export interface Toolkit {
  tools: Tools;
  remoteTools: RemoteTools;
  slashCommands: SlashCommand[];
  prefetch: Prefetch;
  briefings: ReadonlyMap<string, Brief>;
  findNotes: FindNotes;
  introduceService: IntroduceService | undefined;
  savedQueries: FindSavedQueries;
}

export function toolkitOf(modules: RunParts[]): Toolkit {
  const tools = [...builtinTools, ...modules.flatMap(({ tools = [] }) => tools)];
  const slashCommands = modules.flatMap(({ slashCommands = [] }) => slashCommands);
  requireUnique(
    "tool",
    tools.map(({ name }) => name),
  );
  requireUnique(
    "slash command",
    slashCommands.map(({ name }) => name),
  );
  return {
    tools: new Map(tools.map((tool) => [tool.name, tool])),
    remoteTools: async (workspace, server) =>
      (await Promise.all(modules.map(({ remoteTools }) => remoteTools?.(workspace, server) ?? []))).flat(),
    slashCommands,
    prefetch: (content, view) => modules.flatMap(({ prefetch }) => prefetch?.(content, view) ?? []),
    briefings: new Map(modules.flatMap(({ briefings = {} }) => Object.entries(briefings))),
    introduceService: modules.find(({ introduceService }) => introduceService)?.introduceService,
    findNotes: async (workspace, subject) =>
      (await Promise.all(modules.map(({ findNotes }) => findNotes?.(workspace, subject) ?? []))).flat(),
    savedQueries: async (workspace, word) =>
      (await Promise.all(modules.map(({ savedQueries }) => savedQueries?.(workspace, word) ?? []))).flat(),
  };
}
