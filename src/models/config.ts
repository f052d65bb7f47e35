import { z } from "zod";
import { describeIssues } from "../api/errors.ts";
import { Provider } from "../api/provider.ts";
import type { Settings } from "../api/settings.ts";
import { listedPrice, type Price } from "./prices.ts";

export const PROVIDERS = {
  qwen: { baseUrl: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", model: "qwen3.5-plus" },
  openai: { baseUrl: "https://api.openai.com/v1", model: undefined },
  anthropic: { baseUrl: "https://api.anthropic.com/v1", model: undefined },
  openrouter: { baseUrl: "https://openrouter.ai/api/v1", model: undefined },
  custom: { baseUrl: undefined, model: undefined },
} as const satisfies Record<Provider, unknown>;

export interface ModelConfig {
  provider: Provider;
  model: string;
  baseUrl: string;
  price: Price;
  /** The longest reply that credits are held for. */
  maxOutputTokens: number;
  contextTokens: number;
  /** How long the provider may send nothing before the call is given up. */
  silenceMs: number;
}

const PRICE_FORM = "Expected input,output in dollars per million tokens, such as 0.4,1.2";

const Rate = z
  .string()
  .trim()
  .regex(/^\d*\.?\d+$/, PRICE_FORM)
  .transform(Number)
  .pipe(z.number().max(10_000));

const PriceSetting = z
  .preprocess(
    (text) => String(text).split(","),
    z.tuple([Rate, Rate, Rate.optional(), Rate.optional(), Rate.optional()], PRICE_FORM),
  )
  .transform(
    ([input, output, cached, cache_write, reasoning]): Price => [
      { input, output, cached, cache_write, reasoning },
    ],
  );

const ModelSettings = z.object({
  SIGNALBOX_MODEL_PROVIDER: z.string().toLowerCase().pipe(Provider).optional(),
  SIGNALBOX_MODEL: z.string().optional(),
  SIGNALBOX_MODEL_URL: z.url({ protocol: /^https?$/, error: "Expected an http(s):// URL" }).optional(),
  SIGNALBOX_MODEL_KEY: z.string().optional(),
  SIGNALBOX_MODEL_CONTEXT: z.coerce.number().int().min(2000).default(128_000),
  SIGNALBOX_MODEL_TIMEOUT: z.coerce.number().positive().max(3600).default(120),
  SIGNALBOX_MODEL_PRICE: PriceSetting.optional(),
  SIGNALBOX_MODEL_MAX_OUTPUT: z.coerce.number().int().min(16).default(8192),
});

function readSettings(settings: Settings): z.infer<typeof ModelSettings> {
  const parsed = ModelSettings.safeParse(settings);
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  return parsed.data;
}

/** The platform's model, if it has one. Throws when the settings are incomplete or wrong. */
export function platformModel(settings: Settings): ModelConfig | undefined {
  const { SIGNALBOX_MODEL_URL: url, SIGNALBOX_MODEL_KEY: apiKey, ...rest } = readSettings(settings);
  if (!url && !apiKey) return undefined;

  const provider = rest.SIGNALBOX_MODEL_PROVIDER ?? (url ? "custom" : "qwen");
  const baseUrl = url ?? PROVIDERS[provider].baseUrl;
  // A server that hosts one model takes any name, so a URL alone is enough to try it.
  const model = rest.SIGNALBOX_MODEL ?? PROVIDERS[provider].model ?? (url && PROVIDERS.qwen.model);
  if (!baseUrl) throw new Error("SIGNALBOX_MODEL_URL is needed for a custom provider");
  if (!model) throw new Error(`SIGNALBOX_MODEL is needed: name the ${provider} model to use`);
  return {
    provider,
    model,
    baseUrl,
    price: rest.SIGNALBOX_MODEL_PRICE ?? listedPrice(provider, model),
    // Some servers refuse a request whose prompt and longest reply together pass the context.
    maxOutputTokens: Math.min(rest.SIGNALBOX_MODEL_MAX_OUTPUT, Math.floor(rest.SIGNALBOX_MODEL_CONTEXT / 5)),
    contextTokens: rest.SIGNALBOX_MODEL_CONTEXT,
    silenceMs: rest.SIGNALBOX_MODEL_TIMEOUT * 1000,
  };
}

export type ModelChoice = Pick<ModelConfig, "provider" | "model" | "baseUrl" | "contextTokens">;

/** A model that a tenant pays for itself. Its price only tells the tenant what a call cost. */
export function tenantModel(
  settings: Settings,
  { provider, model, baseUrl, contextTokens }: ModelChoice,
): ModelConfig {
  const silenceMs = readSettings(settings).SIGNALBOX_MODEL_TIMEOUT * 1000;
  const price = listedPrice(provider, model);
  return { provider, model, baseUrl, contextTokens, silenceMs, price, maxOutputTokens: contextTokens };
}

/** Names the endpoint and model that wrote a message. Signed reasoning is valid nowhere else. */
export const sourceOf = ({ baseUrl, model }: ModelConfig): string => `${new URL(baseUrl).host}/${model}`;
