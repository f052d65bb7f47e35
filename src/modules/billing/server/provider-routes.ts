import { implement } from "../../../core/http/route.ts";
import { listModels } from "../../../core/models/client.ts";
import { onePage } from "../../../shared/common.ts";
import { ApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { NewProvider } from "../contract/provider.ts";
import { PROVIDER_ROUTES } from "../contract/routes.ts";
import { describeProvider, modelOf, providerFrom, tryProvider } from "./provider.ts";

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
