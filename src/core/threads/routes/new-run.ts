import { type Assistant, AUTO_AGENT } from "../../../shared/agents.ts";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { type Message, textOf } from "../../../shared/messages.ts";
import { configWith, type RunRequest } from "../../../shared/runs.ts";
import { hasRole } from "../../../shared/tenants.ts";
import { commandCall } from "../../engine/commands.ts";
import type { MemberContext } from "../../http/route.ts";
import { platformModel } from "../../models/config.ts";
import { shouldAsk, windowOf } from "../../models/window.ts";
import { idFromName, newId } from "../../platform/ids.ts";
import type { Sealed } from "../../platform/sealing.ts";
import { digest } from "../../platform/secrets.ts";
import { assistantIdOf } from "../../protocol/assistants.ts";
import { editsAsWritten, readEdits } from "../../protocol/input.ts";
import { notifierOf } from "../../tenants/scheduler-stub.ts";
import { throwWithTopUpLink } from "../../tenants/service-settings.ts";
import type { ThreadEntry } from "../../tenants/thread-index.ts";
import type { Intent, NewRun } from "../admit.ts";
import type { ThreadStub } from "../object.ts";
import { requireAssistant, threadOf } from "./open.ts";
import { turnContext } from "./turn-context.ts";

function intentOf({ input, command }: RunRequest): Intent {
  const edits = readEdits(command?.update, input);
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

/** Costs a hop only for a thread that is bound to a custom assistant. */
async function boundAssistant(
  { tenant }: MemberContext,
  { metadata }: ThreadEntry,
): Promise<Assistant | undefined> {
  const { graph_id, assistant_id } = metadata;
  const isCustom = typeof assistant_id === "string" && assistant_id !== assistantIdOf(String(graph_id));
  return isCustom ? tenant.findAssistant(assistant_id) : undefined;
}

function startsWithModel(intent: Intent): boolean {
  if (intent.kind !== "input") return false;
  const last = intent.edits.at(-1);
  return last?.type !== "human" || !commandCall(last);
}

/** A slash command is the user's own call, so its tool gets the secrets that the thread is not given. */
async function sealCommand(c: MemberContext, body: RunRequest, intent: Intent): Promise<Sealed | undefined> {
  if (intent.kind !== "input" || startsWithModel(intent)) return undefined;
  const [shown, written] = [intent.edits, editsAsWritten(body.command?.update, body.input)].map((edits) =>
    textOf((edits.at(-1) as Message).content),
  );
  return written && written !== shown ? c.workspace.seal(written) : undefined;
}

/** No limit stands between a client and a run that it has already started. */
async function threadWithRun(
  c: MemberContext,
  threadId: string,
  runId: string,
): Promise<ThreadEntry | undefined> {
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
  c: MemberContext,
  { config, context, webhook, assistant_id }: RunRequest,
): Promise<Assistant | undefined> {
  if (configWith(config, context).configurable?.enable_api_write && !hasRole(c.actor.role, "admin")) {
    throw new ApiError("forbidden", "Only an admin can unlock writes with --enable-api-write.");
  }
  if (webhook && !(await notifierOf(c.env, c.actor.tenantId).hasWebhook(webhook))) {
    throw new ApiError(
      "invalid_request",
      "webhook: an admin must first add this address, with POST /webhooks.",
    );
  }
  return assistant_id && assistant_id !== AUTO_AGENT ? requireAssistant(c, assistant_id) : undefined;
}

export interface PreparedRun {
  run: NewRun;
  object: ThreadStub;
  /** Where the run can be found from now on. */
  location: string;
}

/** Checks a request and finds or makes its thread. With no `threadId`, the run is stateless. */
export async function prepareRun(
  c: MemberContext,
  body: RunRequest,
  threadId?: string,
): Promise<PreparedRun> {
  const { actor, tenant } = c;
  const intent = intentOf(body);
  const assistant = await requireRunnable(c, body);

  // A repeated key gives the same run id, and the thread answers with the run that it already has.
  const key = c.request.headers.get("idempotency-key");
  const id = key ? idFromName(JSON.stringify([actor.tenantId, actor.userId, threadId, key])) : newId();

  const mayCreate = threadId === undefined || body.if_not_exists === "create";
  // Only a run that has something to say makes a thread, so a refused one leaves none behind.
  const config = configWith(body.config, body.context);
  const { configurable } = config;
  const checkpointId = body.checkpoint_id ?? body.checkpoint?.checkpoint_id ?? configurable?.checkpoint_id;
  const standsAlone = intent.kind === "input" && intent.edits.length > 0 && !checkpointId;
  if (threadId === undefined && !standsAlone) {
    throw new ApiError("invalid_request", "A run without a thread needs input.messages, and no checkpoint.");
  }
  const temporary = threadId === undefined && body.on_completion === "delete";
  const platform = platformModel(c.env);
  const ticket = {
    threadId: threadId ?? id,
    create: mayCreate && standsAlone ? { temporary } : undefined,
    price: startsWithModel(intent) ? platform?.price : undefined,
  };
  const entry = await tenant.threadForRun(actor, ticket).catch(async (refusal: unknown) => {
    const repeated = key ? await threadWithRun(c, ticket.threadId, id) : undefined;
    return repeated ?? throwWithTopUpLink(c.env, refusal);
  });

  const { address, object } = threadOf(c, entry);
  const names = c.names ?? (await tenant.refreshNames());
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
      ? digest(JSON.stringify([body.assistant_id, body.input, body.command, checkpointId]))
      : undefined,
    options: {
      ...(model ? windowOf(model, modelWindow) : { contextTokens: Number.MAX_SAFE_INTEGER }),
      asksWindow: model && startsWithModel(intent) && shouldAsk(model, modelWindow),
      turn: turnContext(c, names, configurable?.timezone),
      sealedCommand: await sealCommand(c, body, intent),
      webhook: body.webhook ?? undefined,
      multitask: body.multitask_strategy,
      streamModes: body.stream_mode,
      subgraphs: body.stream_subgraphs,
      config,
      metadata: body.metadata,
    },
  };
  return { run, object, location: `/threads/${entry.id}/runs/${id}` };
}
