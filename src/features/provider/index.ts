import { z } from "zod";
import { route } from "../../core/http/route.ts";
import { listModels } from "../../core/models/client.ts";
import type { Feature } from "../../core/module.ts";
import type { Env } from "../../core/platform/env.ts";
import { reseal } from "../../core/platform/sealing.ts";
import { tenantStub } from "../../core/tenants/object.ts";
import { onePage, pageOf } from "../../shared/common.ts";
import { ApiError, parseOrRefuse } from "../../shared/errors.ts";
import { NewProvider, ProviderAccess, ProviderStatus, ProviderTest } from "../../shared/provider.ts";
import { describeProvider, modelOf, providerFrom, tryProvider } from "./own-provider.ts";

const path = "/provider";

const routes = [
  route(
    {
      method: "get",
      path,
      summary: "Which model answers, and on whose key",
      access: "viewer",
      reply: ProviderStatus,
    },
    (c) => describeProvider(c.env, c.profile),
  ),
  route(
    {
      method: "put",
      path,
      summary: "Use the tenant's own model and key",
      access: "admin",
      body: NewProvider,
      reply: ProviderStatus,
    },
    async (c) => {
      const provider = await providerFrom(c, c.body);
      await c.tenant.setProvider(c.actor, provider);
      return describeProvider(c.env, { ...c.profile, provider, modelWindow: null });
    },
  ),
  route(
    {
      method: "delete",
      path,
      summary: "Forget the tenant's key, and go back to the platform's model",
      access: "admin",
    },
    (c) => c.tenant.setProvider(c.actor, null),
  ),
  route(
    {
      method: "post",
      path: `${path}/test`,
      summary: "Have the model make a tool call, with these settings or, with none, the saved ones",
      access: "admin",
      body: NewProvider.partial(),
      reply: ProviderTest,
    },
    async (c) => {
      const isDraft = Object.keys(c.body).some((field) => field !== "context_tokens");
      const provider = isDraft
        ? await providerFrom(c, parseOrRefuse(NewProvider, c.body))
        : c.profile.provider;
      if (!provider) throw new ApiError("not_found", "The team has no model of its own to test.");
      return tryProvider(c, provider);
    },
  ),
  route(
    {
      method: "post",
      path: `${path}/models`,
      summary: "List the models that a key can use",
      access: "admin",
      body: ProviderAccess,
      reply: pageOf(z.string()),
    },
    async (c) => {
      const { config, send } = modelOf(c, await providerFrom(c, { ...c.body, model: "" }));
      return onePage(await listModels(config, send));
    },
  ),
];

async function resealKey(env: Env, tenantId: string): Promise<number> {
  const tenant = tenantStub(env, tenantId);
  const key = (await tenant.readProfile()).provider?.key;
  const fresh = key && (await reseal(env, tenantId, key));
  if (key && fresh) await tenant.replaceProviderKey(key, fresh);
  return fresh ? 1 : 0;
}

export const provider: Feature = { name: "Model", routes, reseal: resealKey };
