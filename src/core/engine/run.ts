import type { Mutex } from "es-toolkit";
import type { ActionRequest, ApprovalMode } from "../../shared/approvals.ts";
import type { AuditEventType } from "../../shared/audit.ts";
import type { JsonObject } from "../../shared/common.ts";
import type {
  AiMessage,
  CallFailure,
  Message,
  ToolCall,
  ToolResult,
  TurnContext,
} from "../../shared/messages.ts";
import type { Summary } from "../../shared/summaries.ts";
import type { ModelRequest } from "../models/call.ts";
import type { Delta } from "../models/delta.ts";
import type { ContextWindow } from "../models/window.ts";
import type { Sealed } from "../platform/sealing.ts";
import type { Workspace } from "../platform/workspace.ts";
import type { Agent, Catalog } from "./agents.ts";
import type { Briefed } from "./briefings.ts";
import type { Prepared, ThreadReader, Tools } from "./tool.ts";
import type { Toolkit } from "./toolkit.ts";
import type { Words } from "./user-words.ts";

// What the loop needs from whoever hosts it. Nothing here knows of HTTP, SQL or Durable Objects.

export interface Entry {
  seq: number;
  message: Message;
  tokens: number;
  /** The tokens in this message and all before it. */
  tokensThrough: number;
  /** The message is a result's stub. `tokens` still counts the whole. */
  isStub?: boolean;
  /** Set if a summary ends on this message. A branch uses it once it has this many tokens, so an earlier fork does not. */
  summaryDue?: number | null;
}

/** It depends on nothing but the messages that it stands for, so every branch that has those can use it. */
export interface StoredSummary extends Summary {
  /** The last message that it stands for, and the last question. */
  seq: number;
  questionSeq?: number;
  /** See `Entry.summaryDue`. */
  due: number;
  user_messages: Words[];
  failure?: { runId: string; at: number; attempts: number };
}

export interface Reading {
  /** The message to start from, if not the last. */
  from?: number;
  /** Results that lie more than this many tokens back may come as stubs. */
  wholeTokens?: number;
}

export interface Transcript {
  /** Lazy, so that reading the end of a long conversation does not load the rest. */
  newestFirst(reading?: Reading): Iterable<Entry>;
  /** Stores the messages durably, as one step. */
  append(messages: Message[]): void;
  summaryAt(seq: number): StoredSummary | undefined;
  saveSummary(summary: StoredSummary): void;
}

/** One agent's conversation within a run: the thread itself, or a sub-agent's. */
export interface Scope {
  agent: Agent;
  /** The ids of the calls that led here, outermost first. Empty for the thread itself. */
  path: string[];
  /** The journal key of the last of those calls. */
  key?: string;
  /** By name. They are made when the model is first asked. */
  briefings?: ReadonlyMap<string, Briefed>;
}

/** A person's answer to a proposal. */
export interface WriteDecision {
  prepared: Prepared;
  /** The arguments were changed, so they have had no dry run. */
  edited: boolean;
  editors: string[];
  /** Absent when it was edited by someone who may not approve. */
  approverId: string | undefined;
  leftOut?: number[];
}

export interface CallOutcome {
  result: ToolResult;
  /** Set when the call threw. Clients word the failure from it. */
  failure?: CallFailure;
  /** What the model is sent in place of the result, if that differs. */
  modelText?: string;
  /** What the person who rejected the call said. It is kept apart from the result, where a tool could imitate it. */
  feedback?: string;
}

export type CallRecord =
  | { state: "approved"; args: JsonObject; write?: WriteDecision }
  | { state: "started" }
  | ({ state: "done" } & CallOutcome);

/** What became of each tool call. It lies outside the checkpoints, so no fork or rollback can reset it. */
export interface CallJournal {
  get(key: string): CallRecord | undefined;
  put(key: string, record: CallRecord): void;
}

/** Where the journal keeps a plan's result so far. */
export const progressKey = (key: string): string => `${key}/progress`;

export function progressOf(journal: CallJournal, key: string): ToolResult | undefined {
  const record = journal.get(progressKey(key));
  return record?.state === "done" ? record.result : undefined;
}

export interface PendingCall extends ActionRequest {
  key: string;
  basis?: Prepared["basis"];
}

/** Unwinds the loop, through any sub-agents, when calls need a person's decision. */
export class AwaitingApproval extends Error {
  readonly calls: PendingCall[];

  constructor(calls: PendingCall[]) {
    super("Waiting for approval");
    this.calls = calls;
  }
}

export interface Model {
  window: ContextWindow;
  /** Lowers the window's `safeTokens`, for this run and the team's later ones. */
  noteOverflow(tokens: number): Promise<void>;
  /** Throws when the run has no steps left. A summary is paid for like any call, but is not one of them. */
  reply(agent: Agent, request: ModelRequest, purpose?: "summary"): Promise<Omit<AiMessage, "id">>;
}

export type Progress =
  | { type: "delta"; messageId: string; delta: Delta }
  | { type: "tool_started"; call: ToolCall }
  | { type: "summarising" };

/** What the user had before them when they asked. */
export interface View {
  boardId?: string;
  focusWidgetId?: string;
}

export interface RunContext {
  id: string;
  catalog: Catalog;
  toolkit: Toolkit;
  /** The toolkit's tools, and any remote ones that this step may use. */
  tools: Tools;
  approval: ApprovalMode;
  /** An admin has unlocked writes for this run alone. */
  unlocksWrites: boolean;
  /** Held while an approved write is made, so that they go one at a time and in order. */
  writing: Mutex;
  view: View;
  /** The direct call as it was given, if secrets were hidden in it. */
  sealedCall?: Sealed;
  /** When the run was asked for, and by whom. */
  turn: TurnContext | undefined;
  /** What the run or its assistant adds to the agent's prompt. */
  instructions: string | undefined;
  title(): string | null;
  workspace: Workspace;
  threads: ThreadReader;
  signal: AbortSignal;
  journal: CallJournal;
  /** Says that a long call is getting on, so that restarts during it do not count against the run. */
  noteProgress(): void;
  model: Model;
  transcript(scope: Scope): Transcript;
  report(scope: Scope, progress: Progress): void;
  audit(scope: Scope, type: AuditEventType, payload: JsonObject): void;
}
