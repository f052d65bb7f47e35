import { pick } from "es-toolkit";
import { z } from "zod";
import { describeIssues } from "../../shared/errors.ts";
import { Provider, WorkspaceId } from "../../shared/provider.ts";
import type { Settings } from "../../shared/settings.ts";
import { isPrivate } from "../platform/addresses.ts";
import { listedPrice, listedWindow, type Price } from "./prices.ts";

export const PROVIDERS = {
  qwen: { baseUrl: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", model: "qwen3.5-plus" },
  openai: { baseUrl: "https://api.openai.com/v1", model: undefined },
  anthropic: { baseUrl: "https://api.anthropic.com/v1", model: undefined },
  openrouter: { baseUrl: "https://openrouter.ai/api/v1", model: undefined },
  custom: { baseUrl: undefined, model: undefined },
} as const satisfies Record<Provider, unknown>;

/** What an operator or an admin chooses. */
export interface ModelChoice {
  provider: Provider;
  model: string;
  baseUrl: string;
  /** The most context to use. Without it, all that the model has is used. */
  contextTokens?: number;
  /** Anthropic's, for a key that belongs to no one workspace. */
  workspaceId?: string;
}

export interface ModelConfig extends ModelChoice {
  price: Price;
  /** The operator set the price, so what the provider says of a call's cost does not count. */
  isPriceFixed?: boolean;
  /** The longest reply that credits are held for. */
  maxOutputTokens: number;
  /** How long the provider may send nothing before the call is given up. */
  silenceMs: number;
}

const hostOf = ({ baseUrl }: ModelChoice): string => new URL(baseUrl).hostname;

const AZURE = /\.(openai|cognitiveservices|services\.ai)\.azure\.(com|us|cn)$/;
const MAINLAND = /^dashscope\.aliyuncs\.com$|\.cn-beijing\.maas\.aliyuncs\.com$/;

export const isAzure = (choice: ModelChoice): boolean => AZURE.test(hostOf(choice));

/** The vendor whose quirks apply. A `custom` URL may belong to a known provider. */
export function vendorOf(choice: ModelChoice): Provider {
  if (choice.provider !== "custom") return choice.provider;
  const host = hostOf(choice);
  if (host === "api.openai.com" || AZURE.test(host)) return "openai";
  if (host === "openrouter.ai") return "openrouter";
  return /^dashscope.*\.aliyuncs\.com$|\.maas\.aliyuncs\.com$/.test(host) ? "qwen" : "custom";
}

export const isVendorsOwn = (choice: ModelChoice): boolean =>
  choice.baseUrl === PROVIDERS[choice.provider].baseUrl || MAINLAND.test(hostOf(choice));

export const apiOf = ({ provider }: ModelChoice): "responses" | "messages" | "chat" =>
  provider === "openai" ? "responses" : provider === "anthropic" ? "messages" : "chat";

/** Names the API, endpoint and model that wrote a message. Signed reasoning is valid nowhere else. */
export function sourceOf(choice: ModelChoice): string {
  const [api, place] = [apiOf(choice), `${new URL(choice.baseUrl).host}/${choice.model}`];
  return api === "chat" ? place : `${api}:${place}`;
}

/** Whether the model is on a private network. Such a model is often slow, and often restarted with other settings. */
export const isOnPrivateNetwork = (choice: ModelChoice): boolean => isPrivate(new URL(choice.baseUrl));

function priceOf(choice: ModelChoice): Price {
  const { provider, model } = choice;
  const mainland = provider === "qwen" && MAINLAND.test(hostOf(choice)) ? listedPrice("qwen-cn", model) : [];
  return mainland.length > 0 ? mainland : listedPrice(provider, model);
}

/** OpenRouter says what a call cost, even for a model that has no price here. */
export const isCharged = (config: ModelConfig): boolean =>
  config.price.length > 0 || vendorOf(config) === "openrouter";

export const listedWindowOf = (choice: ModelChoice): number | undefined =>
  listedWindow(vendorOf(choice), choice.model);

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
  SIGNALBOX_MODEL_WORKSPACE: WorkspaceId.optional(),
  SIGNALBOX_MODEL_CONTEXT: z.coerce.number().int().min(2000).optional(),
  SIGNALBOX_MODEL_TIMEOUT: z.coerce.number().positive().max(3600).optional(),
  SIGNALBOX_MODEL_PRICE: PriceSetting.optional(),
  SIGNALBOX_MODEL_MAX_OUTPUT: z.coerce.number().int().min(16).default(8192),
});

function readSettings(settings: Settings): z.infer<typeof ModelSettings> {
  const parsed = ModelSettings.safeParse(settings);
  if (!parsed.success) throw new Error(describeIssues(parsed.error));
  return parsed.data;
}

/** The idle timeout. On a CPU, a model can take minutes to read a prompt before it sends anything. */
const silenceMsFor = (choice: ModelChoice, seconds: number | undefined): number =>
  (seconds ?? (isOnPrivateNetwork(choice) ? 600 : 120)) * 1000;

const NAME_THE_PROVIDER = `Set SIGNALBOX_MODEL_PROVIDER (${Provider.options.join(", ")}) or SIGNALBOX_MODEL_URL`;

/** A key with no provider or URL means Qwen. Throws if the model's name or the key is clearly another provider's. */
function requireQwen(model: string | undefined, key: string): void {
  if (model && !/^(qwen|qwq|qvq)[^/:]*$/i.test(model))
    throw new Error(
      `SIGNALBOX_MODEL is ${model}, which is not Qwen's, the default provider. ${NAME_THE_PROVIDER}`,
    );
  if (/^sk-(ant|or|proj|svcacct)-/.test(key))
    throw new Error(`SIGNALBOX_MODEL_KEY is not a key of Qwen's, the default provider. ${NAME_THE_PROVIDER}`);
}

/** The platform's model, if it has one. Throws when the settings are incomplete or wrong. */
export function platformModel(settings: Settings): ModelConfig | undefined {
  const { SIGNALBOX_MODEL_URL: url, SIGNALBOX_MODEL_KEY: apiKey, ...rest } = readSettings(settings);
  if (!url && !apiKey) return undefined;
  if (apiKey && !url && !rest.SIGNALBOX_MODEL_PROVIDER) requireQwen(rest.SIGNALBOX_MODEL, apiKey);

  const provider = rest.SIGNALBOX_MODEL_PROVIDER ?? (url ? "custom" : "qwen");
  const baseUrl = url?.replace(/\/+$/, "") ?? PROVIDERS[provider].baseUrl;
  // A server that hosts one model takes any name, so a URL alone is enough to try it.
  const model = rest.SIGNALBOX_MODEL ?? PROVIDERS[provider].model ?? (url && PROVIDERS.qwen.model);
  if (!baseUrl) throw new Error("SIGNALBOX_MODEL_URL is needed for a custom provider");
  if (!model) throw new Error(`SIGNALBOX_MODEL is needed: name the ${provider} model to use`);
  const choice = {
    provider,
    model,
    baseUrl,
    contextTokens: rest.SIGNALBOX_MODEL_CONTEXT,
    workspaceId: rest.SIGNALBOX_MODEL_WORKSPACE,
  };
  return {
    ...choice,
    price: rest.SIGNALBOX_MODEL_PRICE ?? priceOf(choice),
    isPriceFixed: rest.SIGNALBOX_MODEL_PRICE !== undefined,
    maxOutputTokens: rest.SIGNALBOX_MODEL_MAX_OUTPUT,
    silenceMs: silenceMsFor(choice, rest.SIGNALBOX_MODEL_TIMEOUT),
  };
}

/** The output limit on a tenant's own key, for APIs that require one. */
const OWN_KEY_OUTPUT = 32_000;

/** A model that a tenant pays for itself. Its price only tells the tenant what a call cost. */
export function tenantModel(settings: Settings, given: ModelChoice): ModelConfig {
  const choice = pick(given, ["provider", "model", "baseUrl", "contextTokens", "workspaceId"]);
  const silenceMs = silenceMsFor(choice, readSettings(settings).SIGNALBOX_MODEL_TIMEOUT);
  return { ...choice, silenceMs, price: priceOf(choice), maxOutputTokens: OWN_KEY_OUTPUT };
}
