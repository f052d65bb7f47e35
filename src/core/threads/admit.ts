import { pick, pickBy } from "es-toolkit";
import type { Assistant } from "../../shared/agents.ts";
import type { JsonObject } from "../../shared/common.ts";
import { CONTINUE, cutOf } from "../../shared/cut-answers.ts";
import { ApiError } from "../../shared/errors.ts";
import { formatBytes, LIMITS } from "../../shared/limits.ts";
import { type Message, textOf } from "../../shared/messages.ts";
import { configWith, type RunConfig } from "../../shared/runs.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { lesserOf } from "../../shared/tenants.ts";
import { type Catalog, requireBoundAgent, withInstalled } from "../engine/agents.ts";
import { directCall } from "../engine/direct-call.ts";
import { humanMessage } from "../engine/messages.ts";
import type { Actor } from "../platform/actor.ts";
import { now } from "../platform/ids.ts";
import type { MessageEdit } from "../protocol/input.ts";
import type { ThreadAddress } from "../tenants/thread-index.ts";
import { type Answers, answersInChat, type Decider, decide, nothingPending } from "./approvals.ts";
import { type Binding, chooseAgent } from "./binding.ts";
import { findCheckpoint, requireCheckpoint } from "./checkpoints.ts";
import { TEMPORARY_THREAD_MS } from "./finish.ts";
import { indexItems } from "./items.ts";
import { findMessage, sizeAt } from "./messages.ts";
import type { Behaviour, Opening, PendingApproval, RunOptions } from "./object-schema.ts";
import { auditRun, keepAwake, updateThreadIndex } from "./outbox.ts";
import { abortIfAsked, runQueue } from "./runner.ts";
import {
  activeRuns,
  addRun,
  commit,
  ensureState,
  findRun,
  type RunRow,
  type ThreadRow,
  type ThreadStore,
  updateRun,
  updateState,
} from "./store.ts";

export type Intent =
  { kind: "input"; edits: MessageEdit[] } | { kind: "resume"; resume: JsonObject } | { kind: "dismiss" };

export interface NewRun {
  id: string;
  address: ThreadAddress;
  temporary: boolean;
  actor: Actor;
  secondApprover: boolean;
  activeAgent: string;
  /** The tenant's own agents and skills. */
  installed: Catalog;
  /** The names of the tenant's services. */
  services: string[];
  named: Binding | undefined;
  intent: Intent;
  checkpointId: string | undefined;
  fingerprint: string | undefined;
  /** The config of the custom assistant that is named or bound, if there is one. */
  preset: Pick<Assistant, "assistant_id" | "config" | "context"> | undefined;
  options: Omit<RunOptions, keyof Behaviour>;
}

/** Stores a run with its input, and starts it if the thread is free. A refusal changes nothing. */
export function admitRun(thread: ThreadStore, request: NewRun): RunRow {
  // The run exists already if the client reused its Idempotency-Key, or the worker retried this call.
  const earlier = findRun(thread, request.id);
  if (earlier && earlier.fingerprint !== (request.fingerprint ?? null)) {
    throw new ApiError("conflict", "This Idempotency-Key was already used with a different request.");
  }
  if (earlier) return earlier;

  const catalog = withInstalled(thread.builtIn, request.installed);
  thread.catalog = catalog;
  return startQueued(thread, () => {
    const row = ensureState(thread, request.address);
    const { intent } = request;
    const inserted =
      intent.kind === "input"
        ? admitInput(thread, row, request, catalog, intent.edits)
        : admitAnswer(thread, row, request);
    if (request.temporary) updateState(thread, { expiresAt: Date.now() + TEMPORARY_THREAD_MS });
    return inserted;
  });
}

/** Commits a new run, and starts it if its turn has come. */
export function startQueued<T>(thread: ThreadStore, admit: () => T): T {
  const admitted = commit(thread, () => {
    const inserted = admit();
    updateThreadIndex(thread);
    return inserted;
  });
  keepAwake(thread);
  abortIfAsked(thread);
  runQueue(thread);
  return admitted;
}

function admitInput(
  thread: ThreadStore,
  row: ThreadRow,
  request: NewRun,
  catalog: Catalog,
  given: MessageEdit[],
): RunRow {
  const { named, activeAgent, services, checkpointId } = request;
  const from = checkpointId ? requireCheckpoint(thread, checkpointId) : findCheckpoint(thread, row.head);
  const ahead = applyMultitaskStrategy(thread, request.options.multitask);
  // A run with no input goes on from where the last one stopped, and that may be in mid-answer.
  const last =
    given.length === 0 && ahead === 0 && from?.lastMessage
      ? findMessage(thread, from.lastMessage)
      : undefined;
  const edits =
    last?.type === "ai" && last.tool_calls.length === 0 && cutOf(last) ? [humanMessage(CONTINUE)] : given;
  if (edits.length === 0 && !from?.lastMessage && ahead === 0) {
    throw new ApiError("invalid_request", "There is nothing to answer. Send input.messages.");
  }
  requireRoom(thread, from?.lastMessage ?? null);

  const question = edits.findLast((edit): edit is Message => edit.type === "human");
  const text = question && textOf(question.content);
  const isCommand = question !== undefined && directCall(thread.toolkit, question) !== undefined;
  const { binding, binds, ...why } = chooseAgent(
    catalog,
    { named, bound: row.binding, activeAgent, services, isCommand },
    question,
  );
  requireBoundAgent(catalog, binding.graph_id);
  if (binds) updateState(thread, { binding });

  const presetConfig =
    request.preset?.assistant_id === binding.assistant_id
      ? configWith(request.preset.config, request.preset.context)
      : {};
  const routing = { ...why, previous: row.binding?.graph_id };
  const asks = given.some(({ type }) => type === "human");
  const run = insertRun(
    thread,
    request,
    binding,
    { kind: "input", edits, checkpointId, routing: asks ? undefined : routing },
    // Any member can write an assistant's config, so it must not unlock writes.
    { ...behaviourOf(presetConfig, { approval: "writes" }), unlocksWrites: false, view: undefined },
  );
  // A run may wait long in the queue before its messages are stored.
  indexItems(thread, edits);
  if (edits.length > 0) auditRun(thread, run, "user_input_received", { text, messages: edits.length });
  if (asks) auditRun(thread, run, "agent_routed", routing);
  return run;
}

/** An answer to an approval goes to the agent that asked, whichever agent the request names. */
function admitAnswer(thread: ThreadStore, { pendingApproval, head }: ThreadRow, request: NewRun): RunRow {
  const { intent, checkpointId } = request;
  if (!pendingApproval || activeRuns(thread).length > 0 || (checkpointId && checkpointId !== head))
    throw nothingPending();
  if (intent.kind !== "resume")
    return insertRun(thread, request, bindingAt(pendingApproval), { kind: "dismiss" }, pendingApproval);
  return resume(thread, pendingApproval, request, answersInChat(pendingApproval, intent.resume));
}

const bindingAt = (pendingApproval: PendingApproval): Binding => ({
  graph_id: pendingApproval.agentId,
  assistant_id: pendingApproval.assistantId,
});

type RunFields = Pick<NewRun, "id" | "actor" | "fingerprint" | "options">;

/** The resumed run acts as the person who made the request, with no more rights than they had then. */
export function resume(
  thread: ThreadStore,
  pendingApproval: PendingApproval,
  request: RunFields & Decider,
  answers: Answers,
): RunRow {
  const { requester } = pendingApproval;
  // When people answer their own approval, the run is charged to the key that they answer with.
  const own = { ...request.actor, role: lesserOf(request.actor.role, requester.role) };
  const actor = request.actor.userId === requester.userId ? own : requester;
  const run = insertRun(
    thread,
    {
      ...request,
      actor,
      options: {
        ...request.options,
        ...pickBy(pick(pendingApproval.options, ["webhook", "startedBy", "sealedCall"]), Boolean),
      },
    },
    bindingAt(pendingApproval),
    { kind: "resume", interruptId: pendingApproval.interruptId },
    pendingApproval,
  );
  decide(thread, run, pendingApproval, request, answers);
  return run;
}

/** Applies the multitask strategy to the runs ahead, and says how many there are. */
function applyMultitaskStrategy(thread: ThreadStore, strategy: RunOptions["multitask"]): number {
  const ahead = activeRuns(thread);
  if (ahead.length > 0 && strategy === "reject") {
    throw new ApiError(
      "thread_busy",
      "The thread is already running. Wait, cancel that run, or use another multitask_strategy.",
    );
  }
  if (strategy === "interrupt" || strategy === "rollback") {
    for (const { id } of ahead) updateRun(thread, id, { stop: strategy });
  } else if (ahead.length > LIMITS.queuedRuns) {
    throw new ApiError("rate_limited", `The thread's queue is at its limit of ${LIMITS.queuedRuns} runs.`);
  }
  return ahead.length;
}

export function requireRoom(thread: ThreadStore, tip: number | null): void {
  if (sizeAt(thread, tip).bytesThrough < LIMITS.threadBytes) return;
  throw new ApiError(
    "too_large",
    `The thread has reached its limit of ${formatBytes(LIMITS.threadBytes)}. Start a new one.`,
  );
}

function behaviourOf({ configurable }: RunConfig, defaults: Behaviour): Behaviour {
  return {
    approval: configurable?.approval ?? defaults.approval,
    instructions:
      configurable?.instructions == null ? defaults.instructions : hideInText(configurable.instructions),
    view: defaults.view ?? {
      boardId: configurable?.board_id ?? undefined,
      focusWidgetId: configurable?.focus_widget_id ?? undefined,
    },
    unlocksWrites: configurable?.enable_api_write ?? defaults.unlocksWrites,
  };
}

function insertRun(
  thread: ThreadStore,
  { id, actor, fingerprint, options }: RunFields,
  binding: Binding,
  opening: Opening,
  defaults: Behaviour,
): RunRow {
  const at = now();
  return addRun(thread, {
    id,
    actor,
    fingerprint,
    opening,
    status: "pending",
    agentId: binding.graph_id,
    assistantId: binding.assistant_id,
    options: { ...options, ...behaviourOf(options.config, defaults) },
    attempt: 0,
    stalls: 0,
    modelSteps: 0,
    firstEvent: thread.log.nextSeq,
    createdAt: at,
    updatedAt: at,
  });
}
