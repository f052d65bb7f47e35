// A team's model, how to connect to it, and what is known of its context window.
import { askWindow } from "../models/ask-window.ts";
import { keyCredential } from "../models/client.ts";
import { type ModelConfig, platformModel, sourceOf, tenantModel } from "../models/config.ts";
import { type ContextWindow, shouldAsk, windowOf } from "../models/window.ts";
import type { Env } from "../platform/env.ts";
import { type Outbound, outbound } from "../platform/outbound.ts";
import { tenantStub } from "./object.ts";
import type { OwnProvider } from "./object-schema.ts";
import type { Profile } from "./store.ts";

export interface ReachableModel {
  config: ModelConfig;
  send: Outbound;
}

/** Nothing here can reach the platform's key. */
export function ownModel(
  env: Env,
  tenantId: string,
  { provider, privateNetwork }: { provider: OwnProvider; privateNetwork: boolean },
): ReachableModel {
  const credential = keyCredential(provider, provider.key ? { tenantId, sealed: provider.key } : undefined);
  return { config: tenantModel(env, provider), send: outbound(env, { privateNetwork, credential }) };
}

export const platformOutbound = (env: Env, config: ModelConfig): Outbound =>
  outbound(env, { privateNetwork: true, credential: keyCredential(config, env.SIGNALBOX_MODEL_KEY) });

export function teamModel(env: Env, { id, provider, privateNetwork }: Profile): ReachableModel | undefined {
  if (provider) return ownModel(env, id, { provider, privateNetwork });
  const config = platformModel(env);
  return config && { config, send: platformOutbound(env, config) };
}

/** The window, after asking the model's server if that is due. `loading` is given when the model is about to be used. */
export async function currentWindow(
  env: Env,
  profile: Profile,
  loading?: AbortSignal,
): Promise<ContextWindow | undefined> {
  const model = teamModel(env, profile);
  if (!model) return undefined;
  const { config } = model;
  if (!shouldAsk(config, profile.modelWindow)) return windowOf(config, profile.modelWindow);
  const stated = await askWindow({ ...model, loading });
  // Ollama says nothing of a model that it has not loaded, and the next run will do better.
  if (!stated && (!loading || loading.aborted)) return windowOf(config, profile.modelWindow);
  const news = { source: sourceOf(config), askedAt: Date.now(), ...(stated && { stated }) };
  return windowOf(config, await tenantStub(env, profile.id).noteModelWindow(news));
}
