import type { z } from "zod";
import type { Effect, Proposal } from "../../shared/approvals.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { Message, ToolResult } from "../../shared/messages.ts";
import type { Role } from "../../shared/tenants.ts";
import { type Actor, requireRole } from "../platform/actor.ts";
import type { Workspace } from "../platform/workspace.ts";
import type { Agent, Catalog } from "./agents.ts";
import type { View } from "./run.ts";
import type { Toolkit } from "./toolkit.ts";

/** What a tool may ask of the conversation that it is called in. */
export interface Conversation {
  title(): string | null;
  /** The results that the calling agent has had since it was last spoken to, oldest first. */
  turnResults(): JsonObject[];
  /** The `facts` of a briefing that the calling agent was given in this run. */
  briefed(name: string): JsonObject | undefined;
  /** The end of the thread in brief, for an agent that is called into it. */
  recap(): string;
  /** Newest first, the messages of the thread itself, and then those of a calling sub-agent, less its task. */
  messages(): Iterable<Message>;
  /** Has the run's model describe an image. That is a step of the run, and is paid for like one. */
  look(imageUrl: string, question: string | undefined): Promise<string>;
}

/** The conversations that the run's user may read, and whoever else reads the run. */
export interface ThreadReader {
  /** Whether what the run says reaches anyone but its user. If so, it may quote no other private thread. */
  hasOtherReaders(): Promise<boolean>;
  /** Newest first, and without the run's own. An empty query matches all. */
  search(query: string, limit: number): Promise<{ threads: JsonObject[]; sharedOnly: boolean }>;
  /** With no id, those of the run's own thread. */
  messages(threadId: string | undefined): Promise<Message[]>;
}

export interface ToolContext extends Workspace {
  threads: ThreadReader;
  conversation: Conversation;
  view: View;
  /** No model chose this call: a person did, as by a slash command. */
  isDirect: boolean;
  runId: string;
  agent: Agent;
  catalog: Catalog;
  toolkit: Toolkit;
  signal: AbortSignal;
  /** The agents that the calling one may hand a task to. */
  helpers(): Agent[];
  /** Runs another agent on a task, in a conversation of its own, and returns its last message. */
  delegate(agent: Agent, task: string): Promise<Message | undefined>;
}

export type WriteOutline = Pick<Proposal, "service" | "url" | "target" | "action" | "diff">;

export interface Prepared {
  proposal: Proposal;
  /** What the dry run saw, for the tool to tell later whether the target has changed. Nobody is shown it. */
  basis: JsonObject;
  /** For a plan, whose proposal only sums them up. They are not kept. */
  writes?: WriteOutline[];
}

export interface Commitment extends Prepared {
  approvedBy: string;
  /** Call it just before sending. From then on the write is never tried again. */
  recordIntent(): void;
  /** Only for a proposal that is a plan. */
  plan: PlanCommitment;
}

/**
 * A plan is committed again after a crash, in place of being reported as "outcome unknown". So it never calls
 * `recordIntent`, and keeps its own record of what it has sent.
 */
export interface PlanCommitment {
  /** The numbers of the writes that the approver left out. */
  leftOut: number[];
  /** Throws if writes have been locked since, or the requester has lost the role. */
  requireAllowed(): Promise<void>;
  /** Call it just before sending each write. */
  audit(write: JsonObject): void;
  /** Sets the call's result in case the run ends before the plan does. */
  recordProgress(result: ToolResult): void;
}

/** How a tool changes something outside. Only `write-path.ts` calls these. */
export interface ExternalWrite<Args> {
  /** False for a call that only reads, which goes to the tool's `run`. */
  isWrite(args: Args, workspace: Workspace): Promise<boolean>;
  /** Throws `forbidden` if the target is read-only. */
  requireWritable(args: Args, context: ToolContext): Promise<unknown>;
  /** The dry run. `earlier` is what a person saw before editing the call. */
  prepare(args: Args, context: ToolContext, earlier: Prepared | undefined): Promise<Prepared>;
  commit(args: Args, context: ToolContext, commitment: Commitment): Promise<JsonObject>;
}

/** Thrown by `approvalReason` for a call that no approval, role or mode can allow. */
export class HardBlock extends Error {}

/**
 * A tool only does its job: the gate validates, asks, records and truncates. It reports a failure by
 * throwing an `ApiError`, whose message should tell the model what to do next. A failure that has more to
 * show is returned, with a `status` and `reason` of its own.
 */
export interface Tool<Args = JsonObject> {
  name: string;
  description: string;
  /** Replaces `description` for a team whose catalog has `toolData` for this tool. */
  descriptionFor?(catalog: Catalog): string;
  schema: z.ZodType<Args>;
  /** The arguments as an outside server describes them, in place of `schema`. */
  foreignSchema?: JsonObject;
  /**
   * A `read` may be repeated after a crash. Anything else is started at most once. A `teach` saves
   * something that the whole team's later work follows, and a `publish` shows something to other tenants,
   * so both need approval in every mode.
   */
  effect: Exclude<Effect, "external">;
  /** The least role that may use it, by any way in. It is `member` unless the tool reads only what a viewer may see. */
  access?: Role;
  /** A tool that cannot work here, such as one whose provider is not set up, is kept from the model. */
  isOffered?(workspace: Workspace): boolean;
  /** Its result is meant for the eyes of the user, so a sub-agent, whose steps are not kept, is not given it. */
  needsUser?: boolean;
  /** Optional arguments that a model is told of only if the team is offered one of these optional skills. */
  argsForSkills?: Record<string, string[]>;
  /** It returns only what the team or its agents wrote, such as code that is to be edited, so nothing in it is hidden. */
  returnsOwnText?: boolean;
  /** It shows its arguments to no model and stores none, so a slash command's secrets may be passed to it. */
  takesSecrets?: boolean;
  /** Within a step, calls to such tools run one after another, since each may build on the last. */
  isSequential?: boolean;
  /** Makes some of its calls external writes, whatever its effect is otherwise. */
  external?: ExternalWrite<Args>;
  /**
   * Says what a person must approve, such as the data that would be lost, or `undefined` if nothing
   * is at stake. Throwing here refuses the call without troubling anyone.
   */
  approvalReason?(args: Args, context: ToolContext): Promise<string | undefined>;
  run(args: Args, context: ToolContext): Promise<JsonObject> | JsonObject;
}

export const defineTool = <Args extends JsonObject>(tool: Tool<Args>): Tool => tool;

/** A tool whose every call is an external write. */
export const defineWrite = <Args extends JsonObject>(
  tool: Omit<Tool<Args>, "effect" | "run" | "external">,
  external: Omit<ExternalWrite<Args>, "isWrite">,
): Tool =>
  defineTool({
    ...tool,
    effect: "read",
    external: { ...external, isWrite: async () => true },
    run() {
      throw new Error(`${tool.name} only writes`);
    },
  });

export const requireAccess = (actor: Actor, { access = "member" }: Tool): void => requireRole(actor, access);

export const inSequence = (tools: Tool[]): Tool[] => tools.map((tool) => ({ ...tool, isSequential: true }));

export type Tools = ReadonlyMap<string, Tool>;

/** The tools of one of the tenant's MCP servers. */
export type RemoteTools = (workspace: Workspace, server: string) => Promise<Tool[]>;
