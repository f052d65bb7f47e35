import {
  APIConnectionError as AnthropicConnectionError,
  APIError as AnthropicError,
} from "@anthropic-ai/sdk/core/error";
import { isPlainObject } from "es-toolkit";
import { APIConnectionError, APIError } from "openai";
import { ApiError, type ErrorCode, isApiError } from "../../shared/errors.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { clip } from "../../shared/text.ts";
import { retryAfterMs } from "../platform/outbound.ts";
import { apiOf, isVendorsOwn, type ModelConfig, vendorOf } from "./config.ts";

const DETAIL_CHARS = 400;

/** Providers have no common error code for a context overflow, so it is recognised by the message. */
const OVERFLOW =
  /context[ _-]?(length|window|size)|(prompt|input|request) (is )?too (long|large)|range of input length|too many (input )?tokens|input token count.*exceeds|reduce the length|maximum (prompt|model) length|exceed context limit|model token limit/i;

const NO_FUNDS =
  /insufficient[ _](quota|balance|credits|funds)|credit balance|arrearage|exceeded your current quota/i;

const OVERLOADED = /overloaded|server_error|service_unavailable|rate_limit_e|"api_error"/i;

const USE_CUSTOM = "If this server has only Chat Completions, choose the provider `custom`.";

const BAD_KEY = /(invalid|incorrect|valid)[ _]api[ _-]?key|api[ _-]?key (is )?(not valid|invalid)/i;

/** How the provider answered. */
interface Refusal {
  status?: number;
  body: string;
  retryAfterMs?: number;
}

export class ModelFailure extends ApiError {
  /** Whether the same request may succeed if it is sent again. */
  readonly transient: boolean;
  readonly refusal: Refusal | undefined;

  constructor(code: ErrorCode, message: string, transient = false, refusal?: Refusal) {
    super(code, message);
    this.transient = transient;
    this.refusal = refusal;
  }
}

/** Extracts the provider's message from the many shapes of error body. */
function wordsOf(body: unknown): string {
  if (typeof body === "string") return body;
  if (Array.isArray(body)) return body.map(wordsOf).join("; ");
  if (!isPlainObject(body)) return "";
  return wordsOf(body.message ?? body.msg ?? body.detail ?? body.error) || JSON.stringify(body);
}

/** Qwen and Google report rate limiting with the message that OpenAI uses for an account with no credit. */
const throttlesByQuota = (config: ModelConfig): boolean =>
  vendorOf(config) === "qwen" || new URL(config.baseUrl).hostname.endsWith(".googleapis.com");

function causeOf(
  config: ModelConfig,
  status: number | undefined,
  body: string,
): [cause: string, ErrorCode, transient: boolean] {
  const isThrottled = status === 429 && throttlesByQuota(config);
  if (status === 402 || (NO_FUNDS.test(body) && !isThrottled)) {
    return ["The model provider's account has no credit left", "model_error", false];
  }
  if (status === 429) return ["The model provider's rate limit was reached", "model_error", true];
  if (status === 401 || BAD_KEY.test(body)) {
    return ["The model provider refused the API key", "model_error", false];
  }
  if (status === 413 || OVERFLOW.test(body)) {
    return ["The conversation is too long for the model's context", "context_overflow", false];
  }
  if (status === undefined && OVERLOADED.test(body))
    return ["The model provider is unavailable", "model_error", true];
  if (status === undefined) return ["The model provider reported an error", "model_error", false];
  if (status >= 500 || status === 408) return ["The model provider is unavailable", "model_error", true];
  if (status === 403) return ["The model provider denied access with this API key", "model_error", false];
  if (status === 404) return ["The model or its URL was not found", "model_error", false];
  if (status < 400) return ["The model's URL redirects; give the final address", "model_error", false];
  return ["The model provider refused the request", "model_error", false];
}

/** Explains an error body, whether it came with an HTTP status or inside a stream. */
export function providerFailure(
  config: ModelConfig,
  body: unknown,
  http?: { status: number; headers?: Headers },
): ModelFailure {
  const code = isPlainObject(body) ? Number(body.code ?? body.status_code) : Number.NaN;
  const status = http?.status ?? (code >= 400 && code < 600 ? code : undefined);
  const refusal = { status, body: JSON.stringify(body) ?? "", retryAfterMs: retryAfterMs(http?.headers) };
  const [cause, errorCode, transient] = causeOf(config, status, refusal.body);
  const detail = clip(hideInText(wordsOf(body)), DETAIL_CHARS);
  const message = `${cause}${status ? ` (HTTP ${status})` : ""}${detail ? `: ${detail}` : "."}`;
  const isOtherApi = (status === 404 || status === 405) && apiOf(config) !== "chat" && !isVendorsOwn(config);
  return new ModelFailure(errorCode, isOtherApi ? `${message} ${USE_CUSTOM}` : message, transient, refusal);
}

/** Explains what an SDK threw. */
export function requestFailure(config: ModelConfig, error: unknown): unknown {
  if (error instanceof APIConnectionError || error instanceof AnthropicConnectionError) {
    if (isApiError(error.cause)) return error.cause;
    const { host } = new URL(config.baseUrl);
    return new ModelFailure("model_error", `The model provider at ${host} cannot be reached.`, true);
  }
  if (!(error instanceof APIError || error instanceof AnthropicError) || error.status === undefined)
    return error;
  const body = error.error ?? error.message.replace(/^\d+ (status code \(no body\))?/, "");
  return providerFailure(config, body, { status: error.status, headers: error.headers });
}
