import { delay, sumBy } from "es-toolkit";
import type { ChatCompletionFunctionTool } from "openai/resources/chat/completions";
import { isApiError } from "../api/errors.ts";
import { LIMITS } from "../api/limits.ts";
import type { Message } from "../api/messages.ts";
import { jsonBytes } from "../api/text.ts";
import { untilAborted } from "../platform/abort.ts";
import type { Outbound } from "../platform/outbound.ts";
import { openAiClient } from "./client.ts";
import { type ModelConfig, sourceOf } from "./config.ts";
import type { Delta } from "./delta.ts";
import { ModelFailure, providerFailure, requestFailure } from "./failures.ts";
import { readChunks, replyTooLong } from "./read-chunks.ts";
import { addChunk, emptyReply, type Reply } from "./reply.ts";
import { estimateTokens } from "./tokens.ts";
import { NO_USAGE, type Usage } from "./usage.ts";
import { toParams } from "./wire.ts";

const MAX_ATTEMPTS = 4;
const FIRST_BACKOFF_MS = 400;
/** A provider that asks for a longer wait than this is reported at once. */
const MAX_RETRY_AFTER_MS = 30_000;
/** Ends a call that sends keep-alives for ever. */
const MAX_CALL_MS = 60 * 60_000;

export interface ModelRequest {
  system: string;
  messages: Message[];
  tools: ChatCompletionFunctionTool[];
  /** An estimate for all of the above. */
  inputTokens: number;
  maxOutputTokens?: number;
  signal: AbortSignal;
  onDelta(delta: Delta): void;
}

/** How a call went. It has usage on every exit, so that none goes unrecorded. */
export interface ModelCall {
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

const hasOutput = ({ text, reasoning, calls }: Reply): boolean =>
  text !== "" || reasoning !== "" || calls.length > 0;

/** Calls the model, retrying passing failures for as long as nothing has been shown to the user. */
export async function callModel(
  config: ModelConfig,
  send: Outbound,
  request: ModelRequest,
): Promise<ModelCall> {
  for (let attempts = 1; ; attempts++) {
    const attempt = await attemptCall(config, send, request);
    const { reply, failure } = attempt;
    const call = { reply, failure, attempts, usage: usageOf(attempt, request) };
    const waitMs = hasOutput(reply) ? undefined : backoffMs(failure, attempts);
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
  const waitMs = Math.max(jittered, failure.retryAfterMs ?? 0);
  return waitMs <= MAX_RETRY_AFTER_MS ? waitMs : undefined;
}

function usageOf({ reply, billable }: Attempt, request: ModelRequest): Usage {
  if (reply.usage) return reply.usage;
  if (!billable && !hasOutput(reply)) return NO_USAGE;
  const reasoningTokens = estimateTokens(reply.reasoning);
  const written = reply.text + reply.calls.map(({ name, args }) => name + args).join("");
  const outputTokens = estimateTokens(written) + reasoningTokens;
  return { ...NO_USAGE, inputTokens: request.inputTokens, outputTokens, reasoningTokens, estimated: true };
}

async function attemptCall(config: ModelConfig, send: Outbound, request: ModelRequest): Promise<Attempt> {
  const reply = emptyReply();
  if (request.signal.aborted) return { reply, billable: false, failure: request.signal.reason };
  const watch = watchForSilence(config.silenceMs);
  const signal = AbortSignal.any([request.signal, watch.signal]);
  try {
    const response = await openStream(config, send, request, signal);
    await untilAborted(readReply(response, reply, request, watch.heard), signal);
    if (reply.error) throw providerFailure(config, reply.error);
    return { reply, billable: true };
  } catch (error) {
    if (signal.aborted) return { reply, billable: request.signal.aborted, failure: signal.reason };
    return { reply, billable: false, failure: requestFailure(config, error) };
  } finally {
    watch.stop();
  }
}

function openStream(
  config: ModelConfig,
  send: Outbound,
  { system, messages, tools, maxOutputTokens }: ModelRequest,
  signal: AbortSignal,
): Promise<Response> {
  // OpenAI's reasoning models refuse the older name, and many other servers know no other.
  const outputCap =
    new URL(config.baseUrl).hostname === "api.openai.com" || config.provider === "openai"
      ? "max_completion_tokens"
      : "max_tokens";
  return openAiClient(config, send, signal)
    .chat.completions.create(
      {
        model: config.model,
        messages: toParams(system, messages, sourceOf(config)),
        ...(tools.length > 0 && { tools }),
        // Qwen makes one call a step unless it is told otherwise.
        ...(tools.length > 0 && config.provider === "qwen" && { parallel_tool_calls: true }),
        ...(maxOutputTokens && { [outputCap]: maxOutputTokens }),
        stream: true,
        stream_options: { include_usage: true },
      },
      { signal },
    )
    .asResponse();
}

async function readReply(
  response: Response,
  reply: Reply,
  request: ModelRequest,
  onActivity: () => void,
): Promise<void> {
  const takenIds = new Set(request.messages.flatMap((m) => (m.type === "tool" ? [m.tool_call_id] : [])));
  // Characters are quicker to count, and stop an endless reply. Its bytes are counted at the end.
  let chars = 0;
  const ended = await readChunks(response, onActivity, (chunk) => {
    const delta = addChunk(reply, chunk, takenIds);
    if (!delta) return;
    chars += delta.text.length + delta.reasoning.length + sumBy(delta.calls, ({ args }) => args.length + 1);
    if (chars > LIMITS.modelReplyBytes) throw replyTooLong();
    request.onDelta(delta);
  }).catch((error: unknown) => (isApiError(error) ? Promise.reject(error) : false));

  if (!ended && !reply.finishReason && !reply.error) {
    throw new ModelFailure("model_error", "The model's reply was cut off before its end.", true);
  }
  if (jsonBytes(reply) > LIMITS.modelReplyBytes) throw replyTooLong();
}

interface SilenceWatch {
  signal: AbortSignal;
  heard(): void;
  /** Also hangs up on a provider that is still sending. */
  stop(): void;
}

function watchForSilence(silenceMs: number): SilenceWatch {
  const controller = new AbortController();
  const startedAt = Date.now();
  let heardAt = startedAt;
  const giveUp = (what: string): void => controller.abort(new ModelFailure("model_timeout", what));
  const check = (): void => {
    const quietMs = Date.now() - heardAt;
    if (quietMs >= silenceMs)
      giveUp(`The model provider timed out: it sent nothing for ${silenceMs / 1000} s.`);
    else if (heardAt - startedAt > MAX_CALL_MS) giveUp("The model call timed out after an hour.");
    else timer = setTimeout(check, silenceMs - quietMs);
  };
  let timer = setTimeout(check, silenceMs);
  return {
    signal: controller.signal,
    heard: () => {
      heardAt = Date.now();
    },
    stop: () => {
      clearTimeout(timer);
      controller.abort();
    },
  };
}
