import { delay, sumBy } from "es-toolkit";
import { isApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { jsonBytes } from "../../shared/text.ts";
import { untilAborted } from "../platform/abort.ts";
import type { Outbound } from "../platform/outbound.ts";
import type { ModelApi, OpenReply, Prompt } from "./api.ts";
import { chatApi } from "./apis/chat.ts";
import { messagesApi } from "./apis/messages.ts";
import { responsesApi } from "./apis/responses.ts";
import { apiOf, type ModelConfig } from "./config.ts";
import type { Delta } from "./delta.ts";
import { ModelFailure, providerFailure, requestFailure } from "./failures.ts";
import { readEvents, replyTooLong } from "./read-events.ts";
import { emptyReply, type Reply, replyBuilder } from "./reply.ts";
import { watchForSilence } from "./silence.ts";
import { simplifyPrompt } from "./simplify-prompt.ts";
import { estimateTokens } from "./tokens.ts";
import { NO_USAGE, type Usage } from "./usage.ts";

const APIS: Record<ReturnType<typeof apiOf>, ModelApi> = {
  chat: chatApi,
  responses: responsesApi,
  messages: messagesApi,
};

const MAX_ATTEMPTS = 4;
/**
 * The limit for events with no visible output, such as signatures and the copy of the reply that some APIs end with.
 */
const MAX_UNSEEN_CHARS = 16 * LIMITS.modelReplyBytes;
const FIRST_BACKOFF_MS = 400;
/** A provider that asks for a longer wait than this is reported at once. */
const MAX_RETRY_AFTER_MS = 30_000;

export interface ModelRequest extends Prompt {
  /** An estimate for the whole prompt. */
  inputTokens: number;
  signal: AbortSignal;
  onDelta(delta: Delta): void;
}

/** The result of a call. It has usage even after a failure, so that all usage is recorded. */
interface ModelCall {
  reply: Reply;
  usage: Usage;
  attempts: number;
  /** Why the reply is not usable, if it is not. */
  failure?: unknown;
}

export const outcomeOf = ({ failure }: ModelCall): "success" | "error" | "cancelled" =>
  failure === undefined ? "success" : isApiError(failure) ? "error" : "cancelled";

interface Attempt {
  reply: Reply;
  /** Whether the provider may have done work that it will bill. */
  billable: boolean;
  failure?: unknown;
}

export const hasOutput = ({ text, reasoning, calls }: Reply): boolean =>
  text !== "" || reasoning !== "" || calls.length > 0;

/** Calls the model. Transient failures are retried, unless some output has already been streamed to the user. */
export async function callModel(
  config: ModelConfig,
  send: Outbound,
  first: ModelRequest,
): Promise<ModelCall> {
  for (let attempts = 1, request = first; ; attempts++) {
    const attempt = await attemptCall(config, send, request);
    const { reply, failure } = attempt;
    const call = { reply, failure, attempts, usage: usageOf(config, attempt, request) };
    if (hasOutput(reply)) return call;
    const simpler = simplifyPrompt(request, failure);
    request = { ...request, ...simpler };
    const waitMs = simpler ? 0 : backoffMs(failure, attempts);
    if (waitMs === undefined) return call;
    try {
      await delay(waitMs, { signal: request.signal });
    } catch {
      return { ...call, failure: request.signal.reason };
    }
  }
}

function backoffMs(failure: unknown, attempts: number): number | undefined {
  if (!(failure instanceof ModelFailure) || !failure.transient || attempts >= MAX_ATTEMPTS) return undefined;
  const jittered = FIRST_BACKOFF_MS * 2 ** (attempts - 1) * (0.75 + Math.random() / 2);
  const waitMs = Math.max(jittered, failure.refusal?.retryAfterMs ?? 0);
  return waitMs <= MAX_RETRY_AFTER_MS ? waitMs : undefined;
}

function usageOf(config: ModelConfig, { reply, billable }: Attempt, request: ModelRequest): Usage {
  const { usage } = reply;
  if (usage && !usage.estimated) return config.isPriceFixed ? { ...usage, reportedUsd: undefined } : usage;
  if (!billable && !hasOutput(reply)) return NO_USAGE;
  const reasoningTokens = estimateTokens(reply.reasoning);
  const written = reply.text + reply.calls.map(({ name, args }) => name + args).join("");
  const outputTokens = estimateTokens(written) + reasoningTokens;
  const input = usage ?? { ...NO_USAGE, inputTokens: request.inputTokens };
  return { ...input, outputTokens, reasoningTokens, estimated: true };
}

async function attemptCall(config: ModelConfig, send: Outbound, request: ModelRequest): Promise<Attempt> {
  const reply = emptyReply();
  if (request.signal.aborted) return { reply, billable: false, failure: request.signal.reason };
  const watch = watchForSilence(config.silenceMs);
  const signal = AbortSignal.any([request.signal, watch.signal]);
  try {
    const opened = await APIS[apiOf(config)](config, send, request, signal);
    await untilAborted(readReply(opened, reply, request, watch.heard), signal);
    if (reply.error) throw providerFailure(config, reply.error);
    return { reply, billable: true };
  } catch (error) {
    if (signal.aborted) return { reply, billable: request.signal.aborted, failure: signal.reason };
    return { reply, billable: false, failure: requestFailure(config, error) };
  } finally {
    watch.stop();
  }
}

async function readReply(
  { response, read }: OpenReply,
  reply: Reply,
  request: ModelRequest,
  onActivity: () => void,
): Promise<void> {
  // Characters are quicker to count, and stop an endless reply. Its bytes are counted at the end.
  let chars = 0;
  let unseenChars = 0;
  const builder = replyBuilder(reply, request, request.onDelta);
  const ended = await readEvents(response, onActivity, (event, eventChars) => {
    const piece = read(event, reply.echo);
    const { text = "", reasoning = "", calls = [] } = piece;
    chars += text.length + reasoning.length + sumBy(calls, ({ args }) => String(args ?? "").length + 1);
    if (!text && !reasoning && calls.length === 0) unseenChars += eventChars;
    if (chars > LIMITS.modelReplyBytes || unseenChars > MAX_UNSEEN_CHARS) throw replyTooLong();
    builder.add(piece);
  }).catch((error: unknown) => (isApiError(error) ? Promise.reject(error) : false));

  if (!ended && !reply.finishReason && !reply.error) {
    throw new ModelFailure("model_error", "The model's reply was cut off before its end.", true);
  }
  if (!reply.error) builder.end();
  if (jsonBytes(reply) > LIMITS.modelReplyBytes) throw replyTooLong();
}
