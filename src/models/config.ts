import { z } from "zod";
import { describeIssues } from "../api/errors.ts";
import type { Settings } from "../api/settings.ts";

export const PROVIDERS = {
  qwen: { baseUrl: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", model: "qwen3.5-plus" },
  openai: { baseUrl: "https://api.openai.com/v1", model: undefined },
  anthropic: { baseUrl: "https://api.anthropic.com/v1", model: undefined },
  openrouter: { baseUrl: "https://openrouter.ai/api/v1", model: undefined },
  custom: { baseUrl: undefined, model: undefined },
} as const;

export type Provider = keyof typeof PROVIDERS;

export interface ModelConfig {
  provider: Provider;
  model: string;
  baseUrl: string;
  apiKey: string | undefined;
  contextTokens: number;
  /** How long the provider may send nothing before the call is given up. */
  silenceMs: number;
}

const ModelSettings = z.object({
  SIGNALBOX_MODEL_PROVIDER: z
    .string()
    .toLowerCase()
    .pipe(z.enum(Object.keys(PROVIDERS) as Provider[]))
    .optional(),
  SIGNALBOX_MODEL: z.string().optional(),
  SIGNALBOX_MODEL_URL: z.url({ protocol: /^https?$/, error: "Expected an http(s):// URL" }).optional(),
  SIGNALBOX_MODEL_KEY: z.string().optional(),
  SIGNALBOX_MODEL_CONTEXT: z.coerce.number().int().min(2000).default(128_000),
  SIGNALBOX_MODEL_TIMEOUT: z.coerce.number().positive().max(3600).default(120),
});

/** The platform's model, if it has one. Throws when the settings are incomplete or wrong. */
export function platformModel(settings: Settings): ModelConfig | undefined {
  const parsed = ModelSettings.safeParse(settings);
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  const { SIGNALBOX_MODEL_URL: url, SIGNALBOX_MODEL_KEY: apiKey, ...rest } = parsed.data;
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
    apiKey,
    contextTokens: rest.SIGNALBOX_MODEL_CONTEXT,
    silenceMs: rest.SIGNALBOX_MODEL_TIMEOUT * 1000,
  };
}

/** Names the endpoint and model that wrote a message. Signed reasoning is valid nowhere else. */
export const sourceOf = ({ baseUrl, model }: ModelConfig): string => `${new URL(baseUrl).host}/${model}`;
