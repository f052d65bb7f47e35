import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ApprovalMode } from "../../shared/approvals.ts";
import type { JsonObject } from "../../shared/common.ts";
import type { TurnContext } from "../../shared/messages.ts";
import type {
  CancelAction,
  MultitaskStrategy,
  RunConfig,
  RunFailure,
  RunStatus,
  StreamMode,
} from "../../shared/runs.ts";
import type { CallRecord, PendingCall, StoredSummary, View } from "../engine/run.ts";
import type { ContextWindow } from "../models/window.ts";
import type { Actor } from "../platform/actor.ts";
import type { Sealed } from "../platform/sealing.ts";
import type { LoggedEvent, StepName } from "../protocol/events.ts";
import type { MessageEdit } from "../protocol/input.ts";
import type { ThreadRecord, ThreadSummary } from "../tenants/records.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";

const json = <T>() => text({ mode: "json" }).$type<T>();

/** What a run's config, or its assistant's, changes about the agent. */
export interface Behaviour {
  approval: ApprovalMode;
  instructions?: string;
  unlocksWrites?: boolean;
  view?: View;
}

/** Calls that wait for a person, and what the run that goes on from them needs to know. */
export interface PendingApproval extends Behaviour {
  interruptId: string;
  calls: PendingCall[];
  agentId: string;
  assistantId: string;
  requester: Actor;
  /** For a run that someone else starts, from the inbox. */
  options: Pick<
    RunOptions,
    | "byCommand"
    | keyof ContextWindow
    | "turn"
    | "streamModes"
    | "subgraphs"
    | "webhook"
    | "startedBy"
    | "sealedCall"
  >;
}

/** One row, written when the thread is first used. */
export const state = sqliteTable("state", {
  id: integer().primaryKey(),
  address: json<ThreadAddress>().notNull(),
  binding: json<NonNullable<ThreadSummary["binding"]>>(),
  title: text(),
  /** The checkpoint that the conversation goes on from. */
  head: text(),
  /** Why the last run failed. */
  failure: json<RunFailure>(),
  /** When a temporary thread removes itself, unless a run is under way. */
  expiresAt: integer(),
  updatedAt: text().notNull(),
  pendingApproval: text("pause", { mode: "json" }).$type<PendingApproval>(),
});

/** Each message points to the one before it, so branches share their beginning. */
export const messages = sqliteTable(
  "messages",
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    parent: integer(),
    id: text().notNull(),
    /** For a sub-agent's message, the journal key of the call that started the sub-agent. */
    scope: text(),
    runId: text(),
    tokens: integer().notNull(),
    tokensThrough: integer().notNull(),
    bytesThrough: integer().notNull(),
    body: text().notNull(),
    /** For a long result, the message that stands in for it, so that old results need not be read to be left out. */
    stub: text(),
    summaryDue: integer(),
    /** Of this message and all before it. An edit of any of them writes new rows, which have none. */
    summary: json<StoredSummary>(),
  },
  (table) => [index("messages_by_id").on(table.id)],
);

export const checkpoints = sqliteTable("checkpoints", {
  id: text().primaryKey(),
  parentId: text(),
  lastMessage: integer(),
  next: text().$type<StepName>(),
  source: text().$type<"input" | "loop" | "update">().notNull(),
  step: integer().notNull(),
  runId: text(),
  agentId: text(),
  createdAt: text().notNull(),
});

/** How a run begins. */
export type Opening =
  | {
      kind: "input";
      edits: MessageEdit[];
      checkpointId?: string;
      /** For a run that brings no question: its `agent_routed` payload, which waits until the question is known. */
      routing?: JsonObject;
    }
  | { kind: "resume"; interruptId: string }
  | { kind: "dismiss" };

/** The window is that of the model that the tenant had when the run was asked for. */
export interface RunOptions extends Behaviour, ContextWindow {
  /** Started by a command of protocol version 2, whose subscribers expect it to be replayed. */
  byCommand?: boolean;
  /** The run must first ask the model's server for its context window. */
  asksWindow?: boolean;
  turn?: TurnContext;
  /** The direct call's original arguments, if secrets were hidden in them. */
  sealedCall?: Sealed;
  webhook?: string;
  /** Set when a schedule or a trigger started the run. */
  startedBy?: { cron_id: string } | { trigger_id: string };
  multitask: MultitaskStrategy;
  streamModes: StreamMode[];
  subgraphs: boolean;
  config: RunConfig;
  metadata: JsonObject;
}

export const runs = sqliteTable(
  "runs",
  {
    seq: integer().primaryKey({ autoIncrement: true }),
    id: text().notNull().unique(),
    status: text().$type<RunStatus>().notNull(),
    agentId: text().notNull(),
    assistantId: text().notNull(),
    actor: json<Actor>().notNull(),
    /** A digest of the request, when it came with an idempotency key. */
    fingerprint: text(),
    attempt: integer().notNull(),
    /** Restarts since the run last stored a step. */
    stalls: integer().notNull(),
    modelSteps: integer().notNull(),
    /** Set when someone has asked the run to stop. */
    stop: text().$type<CancelAction>(),
    firstEvent: integer().notNull(),
    headBefore: text(),
    headAfter: text(),
    failure: json<RunFailure>(),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
    options: json<RunOptions>().notNull(),
    /** Cleared once it has been applied to the conversation. */
    opening: json<Opening>(),
  },
  (table) => [index("runs_by_status").on(table.status)],
);

export const calls = sqliteTable("calls", {
  key: text().primaryKey(),
  record: json<CallRecord>().notNull(),
});

export const events = sqliteTable("events", {
  lastSeq: integer().primaryKey(),
  batch: json<LoggedEvent[]>().notNull(),
});

export const outbox = sqliteTable("outbox", {
  seq: integer().primaryKey({ autoIncrement: true }),
  record: json<ThreadRecord>().notNull(),
});
