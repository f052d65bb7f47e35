// Asks a model's server for the size of its context window. Each kind of server reports it at a different endpoint.
import { z } from "zod";
import { readText } from "../platform/bytes.ts";
import type { Outbound } from "../platform/outbound.ts";
import { describeModels } from "./client.ts";
import { isVendorsOwn, type ModelConfig } from "./config.ts";
import type { StatedWindow } from "./window.ts";

const TIMEOUT_MS = 3000;
const REPLY_BYTES = 1_000_000;

const Tokens = z.number().int().min(256).max(100_000_000);
const MaybeTokens = Tokens.optional().catch(undefined);

const Listed = z.object({
  meta: z.object({ n_ctx: MaybeTokens }).optional().catch(undefined),
  max_model_len: MaybeTokens,
  context_length: MaybeTokens,
  context_window: MaybeTokens,
  max_context_length: MaybeTokens,
  max_input_tokens: MaybeTokens,
});

const LlamaProps = z.object({ default_generation_settings: z.object({ n_ctx: Tokens }) });
const OllamaLoaded = z.object({
  models: z.array(z.object({ name: z.string(), context_length: MaybeTokens })),
});

interface WindowQuery {
  config: ModelConfig;
  send: Outbound;
  /** Given when the model is about to be used anyway, so that it is worth waiting for it to load. */
  loading?: AbortSignal;
}

async function fromList({ config, send }: WindowQuery): Promise<StatedWindow | undefined> {
  const models = await describeModels(config, send, AbortSignal.timeout(TIMEOUT_MS));
  // A server that hosts one model takes any name.
  const entry = models.find(({ id }) => id === config.model) ?? (models.length === 1 ? models[0] : undefined);
  const { meta, max_model_len, ...others } = Listed.parse(entry);
  if (meta?.n_ctx) return { tokens: meta.n_ctx, server: "llama.cpp" };
  if (max_model_len) return { tokens: max_model_len, server: "vllm" };
  const tokens = Object.values(others).find(Boolean);
  return tokens ? { tokens } : undefined;
}

/** Calls a route outside the API's `/v1` prefix. */
async function callOutsideV1(
  { config, send }: WindowQuery,
  path: string,
  init?: RequestInit,
): Promise<unknown> {
  const url = config.baseUrl.replace(/\/v1$/, "") + path;
  const response = await send(url, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
  return JSON.parse(await readText(response, REPLY_BYTES));
}

async function fromLlamaCpp(query: WindowQuery): Promise<StatedWindow> {
  const { default_generation_settings } = LlamaProps.parse(await callOutsideV1(query, "/props"));
  return { tokens: default_generation_settings.n_ctx, server: "llama.cpp" };
}

/** Ollama chooses the window when it loads a model, regardless of what the model was trained for. */
async function fromOllama(query: WindowQuery): Promise<StatedWindow | undefined> {
  const { config, loading } = query;
  const names = [config.model, `${config.model}:latest`].map((name) => name.toLowerCase());
  const { models } = OllamaLoaded.parse(await callOutsideV1(query, "/api/ps"));
  const loaded = models.find(({ name }) => names.includes(name.toLowerCase()));
  if (loaded || !loading)
    return loaded?.context_length ? { tokens: loaded.context_length, server: "ollama" } : undefined;
  const signal = AbortSignal.any([loading, AbortSignal.timeout(config.silenceMs)]);
  await callOutsideV1(query, "/api/generate", {
    method: "POST",
    body: JSON.stringify({ model: config.model }),
    signal,
  });
  return fromOllama({ ...query, loading: undefined });
}

/** Returns `undefined` on any failure. A real model call reports a server's errors better. */
export async function askWindow(query: WindowQuery): Promise<StatedWindow | undefined> {
  if (isVendorsOwn(query.config)) return undefined;
  const answers = await Promise.all(
    [fromOllama, fromLlamaCpp, fromList].map((ask) => ask(query).catch(() => undefined)),
  );
  return answers.find(Boolean);
}
