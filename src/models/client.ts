import OpenAI from "openai";
import { z } from "zod";
import { ApiError, isApiError } from "../api/errors.ts";
import type { Provider } from "../api/provider.ts";
import { readText } from "../platform/bytes.ts";
import type { Credential, Outbound } from "../platform/outbound.ts";
import type { ModelConfig } from "./config.ts";
import { requestFailure } from "./failures.ts";

const LIST_TIMEOUT_MS = 15_000;
const LIST_BYTES = 8_000_000;

const ModelList = z.object({ data: z.array(z.object({ id: z.string() })) });

/** The largest delay that a timer takes. The caller's signal is what ends a call. */
const NO_TIMEOUT = 2 ** 31 - 1;

export function keyCredential(
  provider: Provider,
  secret: Credential["secret"] | undefined,
): Credential | undefined {
  if (!secret) return undefined;
  // Anthropic takes a bearer token for chat, and lists its models only for its own headers.
  const extra = (key: string) =>
    provider === "anthropic" ? { "x-api-key": key, "anthropic-version": "2023-06-01" } : undefined;
  return { secret, headers: (key) => ({ authorization: `Bearer ${key}`, ...extra(key) }) };
}

export function openAiClient({ baseUrl }: ModelConfig, send: Outbound, signal: AbortSignal): OpenAI {
  return new OpenAI({
    baseURL: baseUrl,
    // The door out adds the key. The package insists on one, so its header is taken off again.
    apiKey: "none",
    defaultHeaders: { Authorization: null },
    maxRetries: 0,
    timeout: NO_TIMEOUT,
    logLevel: "off",
    fetch: (url, init) => send(String(url), { ...init, signal }),
  });
}

export async function listModels(config: ModelConfig, send: Outbound): Promise<string[]> {
  try {
    const client = openAiClient(config, send, AbortSignal.timeout(LIST_TIMEOUT_MS));
    const response = await client
      .get("/models", { query: config.provider === "anthropic" ? { limit: 1000 } : {} })
      .asResponse();
    const { data } = ModelList.parse(JSON.parse(await readText(response, LIST_BYTES)));
    return data.map(({ id }) => id).sort();
  } catch (error) {
    const failure = requestFailure(config, error);
    throw isApiError(failure)
      ? failure
      : new ApiError("model_error", "The provider gave no list of models. Type the model's name.");
  }
}
