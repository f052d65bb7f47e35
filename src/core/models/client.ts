import type Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { z } from "zod";
import { ApiError, isApiError } from "../../shared/errors.ts";
import { readText } from "../platform/bytes.ts";
import type { Credential, Outbound } from "../platform/outbound.ts";
import { isAzure, type ModelChoice, type ModelConfig } from "./config.ts";
import { requestFailure } from "./failures.ts";

const LIST_TIMEOUT_MS = 15_000;
const LIST_BYTES = 8_000_000;

const ModelList = z.object({ data: z.array(z.looseObject({ id: z.string() })) });
type ListedModel = z.infer<typeof ModelList>["data"][number];

/** Anthropic still supports this version. The SDK's default is too new for many gateways and some models on Bedrock. */
const ANTHROPIC_VERSION = "2023-06-01";

/** The largest delay that a timer takes. The caller's signal is what ends a call. */
const NO_TIMEOUT = 2 ** 31 - 1;

export function keyCredential(
  choice: ModelChoice,
  secret: Credential["secret"] | undefined,
): Credential | undefined {
  if (!secret) return undefined;
  const headers = (key: string): Record<string, string> => {
    // Some gateways in front of Anthropic read only one of the two.
    if (choice.provider === "anthropic") return { authorization: `Bearer ${key}`, "x-api-key": key };
    // Azure accepts either header, but a gateway in front of it may accept only `api-key`.
    const isAzures =
      isAzure(choice) || (choice.provider === "openai" && choice.baseUrl.endsWith("/openai/v1"));
    return { authorization: `Bearer ${key}`, ...(isAzures && { "api-key": key }) };
  };
  return { secret, headers };
}

/** The outbound client adds the real key. The SDKs require one, so they get a dummy whose header is then removed. */
const sdkOptions = (send: Outbound, signal: AbortSignal) => ({
  apiKey: "none",
  maxRetries: 0,
  timeout: NO_TIMEOUT,
  logLevel: "off" as const,
  fetch: (url: string | URL | Request, init?: RequestInit) => send(String(url), { ...init, signal }),
});

export function openAiClient(config: ModelConfig, send: Outbound, signal: AbortSignal): OpenAI {
  // Azure's portal shows a resource's address, or a deployment's, and neither is the API's base.
  const isAzuresOther = config.provider === "openai" && isAzure(config) && !config.baseUrl.endsWith("/v1");
  const baseURL = isAzuresOther ? new URL("/openai/v1", config.baseUrl).href : config.baseUrl;
  return new OpenAI({ ...sdkOptions(send, signal), baseURL, defaultHeaders: { Authorization: null } });
}

export async function anthropicClient(
  { baseUrl, workspaceId }: ModelConfig,
  send: Outbound,
  signal: AbortSignal,
): Promise<Anthropic> {
  // It is large, so a server that never uses it does not load it.
  const sdk = await import("@anthropic-ai/sdk");
  // The SDK puts /v1 before each path. Our base has it already, unless it is a bare host.
  const { origin, pathname } = new URL(baseUrl);
  const base = pathname === "/" ? `${origin}/v1` : baseUrl;
  return new sdk.Anthropic({
    ...sdkOptions((url, init) => send(base + String(url).slice(`${origin}/v1`.length), init), signal),
    baseURL: origin,
    defaultHeaders: {
      Authorization: null,
      "anthropic-version": ANTHROPIC_VERSION,
      "anthropic-workspace-id": workspaceId,
    },
  });
}

/** What the provider lists, with whatever it says of each model. */
export async function describeModels(
  config: ModelConfig,
  send: Outbound,
  signal: AbortSignal,
): Promise<ListedModel[]> {
  const request =
    config.provider === "anthropic"
      ? (await anthropicClient(config, send, signal)).get("/v1/models", { query: { limit: 1000 } })
      : openAiClient(config, send, signal).get("/models");
  return ModelList.parse(JSON.parse(await readText(await request.asResponse(), LIST_BYTES))).data;
}

export async function listModels(config: ModelConfig, send: Outbound): Promise<string[]> {
  try {
    const listed = await describeModels(config, send, AbortSignal.timeout(LIST_TIMEOUT_MS));
    return listed.map(({ id }) => id).sort();
  } catch (error) {
    const failure = requestFailure(config, error);
    throw isApiError(failure)
      ? failure
      : new ApiError("model_error", "The provider gave no list of models. Type the model's name.");
  }
}
