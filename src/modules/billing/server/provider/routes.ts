import { implement } from "../../../../core/http/route.ts";
import { listModels } from "../../../../core/models/client.ts";
import type { Env } from "../../../../core/platform/env.ts";
import { reseal } from "../../../../core/platform/sealing.ts";
import { tenantStub } from "../../../../core/tenants/object.ts";
import { onePage } from "../../../../shared/common.ts";
import { ApiError, parseOrRefuse } from "../../../../shared/errors.ts";
import { NewProvider } from "../../../../shared/provider.ts";
import { PROVIDER_ROUTES } from "../../contract/routes.ts";
import { describeProvider, modelOf, providerFrom, tryProvider } from "./own-provider.ts";

export async function resealKey(env: Env, tenantId: string): Promise<number> {
  const tenant = tenantStub(env, tenantId);
  const key = (await tenant.readProfile()).provider?.key;
  const fresh = key && (await reseal(env, tenantId, key));
  if (key && fresh) await tenant.replaceProviderKey(key, fresh);
  return fresh ? 1 : 0;
}

export const providerRoutes = implement(PROVIDER_ROUTES, {
  getProvider: (c) => describeProvider(c.env, c.profile),

  setProvider: async (c) => {
    const provider = await providerFrom(c, c.body);
    await c.tenant.setProvider(c.actor, provider);
    return describeProvider(c.env, { ...c.profile, provider, modelWindow: null });
  },

  deleteProvider: (c) => c.tenant.setProvider(c.actor, null),

  testProvider: async (c) => {
    const isDraft = Object.keys(c.body).some((field) => field !== "context_tokens");
    const provider = isDraft ? await providerFrom(c, parseOrRefuse(NewProvider, c.body)) : c.profile.provider;
    if (!provider) throw new ApiError("not_found", "The team has no model of its own to test.");
    return tryProvider(c, provider);
  },

  listProviderModels: async (c) => {
    const { config, send } = modelOf(c, await providerFrom(c, { ...c.body, model: "" }));
    return onePage(await listModels(config, send));
  },
});
