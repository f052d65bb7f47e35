import { pick } from "es-toolkit";
import { type Assistant, AUTO_AGENT } from "../../shared/agents.ts";
import { ApiError, isApiError } from "../../shared/errors.ts";
import { type Message, type ToolCall, type ToolRequest, textOf } from "../../shared/messages.ts";
import { configWith, type RunRequest } from "../../shared/runs.ts";
import { hasRole } from "../../shared/tenants.ts";
import { directCall } from "../engine/direct-call.ts";
import { humanMessage } from "../engine/messages.ts";
import { aboutServices } from "../engine/named-services.ts";
import { withNotes } from "../engine/notes.ts";
import { platformModel } from "../models/config.ts";
import { shouldAsk, windowOf } from "../models/window.ts";
import { idFromName, newId } from "../platform/ids.ts";
import type { Sealed } from "../platform/sealing.ts";
import { digest } from "../platform/secrets.ts";
import { assistantIdOf } from "../protocol/assistants.ts";
import { editsAsWritten, type MessageEdit, withoutSecrets } from "../protocol/input.ts";
import type { Member } from "../tenants/member.ts";
import { notifierOf } from "../tenants/scheduler-stub.ts";
import { throwWithTopUpLink } from "../tenants/service-settings.ts";
import type { ThreadEntry } from "../tenants/thread-index.ts";
import type { Intent, NewRun } from "./admit.ts";
import type { ThreadStub } from "./object.ts";
import type { RunOptions } from "./object-schema.ts";
import { requireAssistant, threadOf } from "./open.ts";
import { turnContext } from "./turn-context.ts";

interface GivenCall extends ToolRequest {
  /**
   * What the thread shows as the person's message. The run never parses it. Give what a person would type for the
   * same call, so that they can edit it and send it again.
   */
  text: string;
}

export interface RunStart {
  /** The messages or the decision, and the run's options. */
  request: RunRequest;
  /** A tool to call through the gate, in place of the request's messages. No model is asked. */
  call?: GivenCall;
  /** Without one, the run gets a thread of its own. */
  threadId?: string;
  /** Starting again with the same key gives the first run, or is refused if the request differs. */
  idempotencyKey?: string;
  /** What two requests under one key are compared by, in place of their input. */
  fingerprint?: string;
  startedBy?: RunOptions["startedBy"];
}

/** How the caller follows the run. Each is one call to the thread's object, which starts the run as well. */
const FOLLOW = {
  background: (object, run) => object.createRun(run),
  stream: (object, run, cancelOnDisconnect) => object.createAndStream(run, cancelOnDisconnect),
  wait: (object, run, cancelOnDisconnect) => object.createAndWait(run, cancelOnDisconnect),
  subscription: (object, run) => object.runCommand({ ...run, options: { ...run.options, byCommand: true } }),
} satisfies Record<string, (object: ThreadStub, run: NewRun, cancelOnDisconnect: boolean) => unknown>;

export type Follow = keyof typeof FOLLOW;

export interface StartedRun<How extends Follow> {
  runId: string;
  threadId: string;
  object: ThreadStub;
  /** The run, its events, its final values as JSON, or its place in the thread's events. */
  reply: Awaited<ReturnType<(typeof FOLLOW)[How]>>;
}

/** The one way to start a run, so that every run passes the same limits, gate and audit. */
export async function startRun<How extends Follow>(
  c: Member,
  start: RunStart,
  how: How,
): Promise<StartedRun<How>> {
  const { run, object } = await prepareRun(c, start);
  const reply = await FOLLOW[how](object, run, start.request.on_disconnect === "cancel");
  return { runId: run.id, threadId: run.address.threadId, object, reply: reply as StartedRun<How>["reply"] };
}

function intentOf({ input, command }: RunRequest, edits: MessageEdit[]): Intent {
  if (!command?.resume && !command?.goto) {
    const unread = Object.keys(input ?? {});
    if (edits.length > 0 || unread.length === 0 || unread.includes("messages"))
      return { kind: "input", edits };
    throw new ApiError("invalid_request", 'input: expected {"messages": [...]}');
  }
  if (edits.length > 0)
    throw new ApiError("invalid_request", "Send either messages or a decision, not both.");
  return command.resume ? { kind: "resume", resume: command.resume } : { kind: "dismiss" };
}

/** Calls the tenant's object only if the thread is bound to a custom assistant. */
async function boundAssistant({ tenant }: Member, { metadata }: ThreadEntry): Promise<Assistant | undefined> {
  const { graph_id, assistant_id } = metadata;
  const isCustom = typeof assistant_id === "string" && assistant_id !== assistantIdOf(String(graph_id));
  return isCustom ? tenant.findAssistant(assistant_id) : undefined;
}

/** A retry with the same idempotency key skips the rate and credit checks. */
async function threadWithRun(c: Member, threadId: string, runId: string): Promise<ThreadEntry | undefined> {
  try {
    const entry = await c.tenant.getThread(c.actor, threadId);
    await threadOf(c, entry).object.getRun(runId);
    return entry;
  } catch (error) {
    if (!isApiError(error)) throw error;
    return undefined;
  }
}

/** Checks what a request names, and gives its assistant if it names one. */
export async function requireRunnable(
  c: Member,
  { config, context, webhook, assistant_id }: RunRequest,
): Promise<Assistant | undefined> {
  if (configWith(config, context).configurable?.enable_api_write && !hasRole(c.actor.role, "admin")) {
    throw new ApiError("forbidden", "Only an admin can unlock writes with --enable-api-write.", {
      reason: "needs_role",
    });
  }
  if (webhook && !(await notifierOf(c.env, c.actor.tenantId).hasWebhook(webhook))) {
    throw new ApiError(
      "invalid_request",
      "webhook: an admin must first add this address, with POST /webhooks.",
    );
  }
  return assistant_id && assistant_id !== AUTO_AGENT ? requireAssistant(c, assistant_id) : undefined;
}

/** The message that stands for a tool call. Only the server writes such metadata, so a client cannot forge one. */
function messageFor({ text, ...call }: GivenCall): Message {
  return { ...humanMessage(text), response_metadata: { call } };
}

function directCallIn({ toolkit }: Member, edits: MessageEdit[]): ToolCall | undefined {
  const last = edits.at(-1);
  return last?.type === "human" ? directCall(toolkit, last) : undefined;
}

/** A direct call is the person's own, so its tool gets the secrets that are hidden from the thread. */
async function sealSecrets(
  c: Member,
  shown: ToolCall | undefined,
  given: MessageEdit[],
): Promise<Sealed | undefined> {
  const calls = [shown, directCallIn(c, given)];
  const [hidden, whole] = calls.map((call) => call && JSON.stringify(pick(call, ["args", "invalid_args"])));
  return hidden && whole && hidden !== whole ? c.workspace.seal(whole) : undefined;
}

/** Checks a request, and finds or makes its thread. */
async function prepareRun(c: Member, start: RunStart): Promise<{ run: NewRun; object: ThreadStub }> {
  const { actor, tenant } = c;
  const { request: body, threadId, idempotencyKey: key } = start;
  const given = start.call ? [messageFor(start.call)] : editsAsWritten(body.command?.update, body.input);
  const edits = given.map(withoutSecrets);
  const intent = intentOf(body, edits);
  const call = directCallIn(c, edits);
  const startsWithModel = intent.kind === "input" && !call;
  const assistant = await requireRunnable(c, body);

  // A repeated key gives the same run id, and the thread answers with the run that it already has.
  const id = key ? idFromName(JSON.stringify([actor.tenantId, actor.userId, threadId, key])) : newId();

  const mayCreate = threadId === undefined || body.if_not_exists === "create";
  // Only a run with new messages may create a thread, so that a refused run leaves no empty one.
  const config = configWith(body.config, body.context);
  const { configurable } = config;
  const checkpointId = body.checkpoint_id ?? body.checkpoint?.checkpoint_id ?? configurable?.checkpoint_id;
  const isSelfContained = intent.kind === "input" && intent.edits.length > 0 && !checkpointId;
  if (threadId === undefined && !isSelfContained) {
    throw new ApiError("invalid_request", "A run without a thread needs input.messages, and no checkpoint.");
  }
  const temporary = threadId === undefined && body.on_completion === "delete";
  const platform = platformModel(c.env);
  const ticket = {
    threadId: threadId ?? id,
    create: mayCreate && isSelfContained ? { temporary } : undefined,
    price: startsWithModel ? platform?.price : undefined,
  };
  const entry = await tenant.threadForRun(actor, ticket).catch(async (refusal: unknown) => {
    const repeated = key ? await threadWithRun(c, ticket.threadId, id) : undefined;
    return repeated ?? throwWithTopUpLink(c.env, refusal);
  });

  const { address, object } = threadOf(c, entry);
  const names = c.names ?? (await tenant.refreshNames());
  const turn = turnContext(c, names, configurable?.timezone);
  const question = startsWithModel
    ? edits.findLast((edit): edit is Message => edit.type === "human")
    : undefined;
  const asked = question && textOf(question.content);
  const [noted, services] = asked
    ? await Promise.all([withNotes(c, turn, asked), aboutServices(c, names?.services ?? [], asked)])
    : [turn];
  const { provider, modelWindow } = c.profile;
  const model = provider ?? platform;
  const run: NewRun = {
    id,
    address,
    temporary: entry.temporary,
    actor,
    secondApprover: c.profile.settings.second_approver,
    activeAgent: c.activeAgent,
    installed: c.installed,
    services: names?.services ?? [],
    named: assistant && { graph_id: assistant.graph_id, assistant_id: assistant.assistant_id },
    preset: assistant ?? (await boundAssistant(c, entry)),
    intent,
    checkpointId: checkpointId ?? undefined,
    fingerprint: key
      ? (start.fingerprint ??
        digest(JSON.stringify([body.assistant_id, start.call ?? body.input, body.command, checkpointId])))
      : undefined,
    options: {
      ...(model ? windowOf(model, modelWindow) : { contextTokens: Number.MAX_SAFE_INTEGER }),
      asksWindow: model && startsWithModel && shouldAsk(model, modelWindow),
      turn: noted && { ...noted, ...services },
      sealedCall: await sealSecrets(c, call, given),
      startedBy: start.startedBy,
      webhook: body.webhook ?? undefined,
      multitask: body.multitask_strategy,
      streamModes: body.stream_mode,
      subgraphs: body.stream_subgraphs,
      config,
      metadata: body.metadata,
    },
  };
  return { run, object };
}
