import { keyCredential } from "../models/client.ts";
import { type ModelConfig, tenantModel } from "../models/config.ts";
import type { Env } from "../platform/env.ts";
import { type Outbound, outbound } from "../platform/outbound.ts";
import type { OwnProvider } from "./object-schema.ts";

/** A tenant's own model, and the way to it. Nothing here can reach the platform's key. */
export function ownModel(
  env: Env,
  tenantId: string,
  { provider, privateNetwork }: { provider: OwnProvider; privateNetwork: boolean },
): { config: ModelConfig; send: Outbound } {
  const credential = keyCredential(
    provider.provider,
    provider.key ? { tenantId, sealed: provider.key } : undefined,
  );
  return { config: tenantModel(env, provider), send: outbound(env, { privateNetwork, credential }) };
}
