import type { MemberContext } from "../../../core/http/route.ts";
import { askWindow } from "../../../core/models/ask-window.ts";
import { PROVIDERS, platformModel, sourceOf } from "../../../core/models/config.ts";
import { windowOf } from "../../../core/models/window.ts";
import type { Env } from "../../../core/platform/env.ts";
import { requireReachable } from "../../../core/platform/outbound.ts";
import { resealAll, seal } from "../../../core/platform/sealing.ts";
import { smallWindow, tryModel } from "../../../core/tenants/model-probe.ts";
import { tenantStub } from "../../../core/tenants/object.ts";
import type { OwnProvider } from "../../../core/tenants/object-schema.ts";
import type { Profile } from "../../../core/tenants/store.ts";
import { currentWindow, ownModel, type ReachableModel } from "../../../core/tenants/team-model.ts";
import { invalidField } from "../../../shared/errors.ts";
import type { NewProvider, ProviderStatus, ProviderTest } from "../contract/provider.ts";

export async function describeProvider(env: Env, profile: Profile): Promise<ProviderStatus> {
  const { provider: own } = profile;
  const config = own ?? platformModel(env);
  const window = await currentWindow(env, profile);
  return {
    source: own ? "tenant" : config ? "platform" : "none",
    provider: config?.provider ?? null,
    model: config?.model ?? null,
    base_url: own?.baseUrl ?? null,
    workspace_id: own?.workspaceId ?? null,
    context_tokens: window?.safeTokens ?? window?.contextTokens ?? null,
    max_context_tokens: config?.contextTokens ?? null,
    has_key: Boolean(own?.key),
  };
}

/** Checks an admin's settings, and seals the key before anything else is done with it. */
export async function providerFrom(
  { env, profile }: MemberContext,
  given: NewProvider,
): Promise<OwnProvider> {
  const { provider, model, api_key } = given;
  const baseUrl = given.base_url ?? PROVIDERS[provider].baseUrl;
  if (!baseUrl) throw invalidField("base_url", "a custom provider needs one.");
  requireReachable(baseUrl, profile.privateNetwork);

  // The saved key is reused only if the base URL is unchanged.
  const saved = profile.provider?.baseUrl === baseUrl ? profile.provider.key : null;
  const key = api_key ? await seal(env, profile.id, api_key) : saved;
  if (!key && provider !== "custom") throw invalidField("api_key", `${provider} needs one.`);
  const [contextTokens, workspaceId] = [given.context_tokens ?? undefined, given.workspace_id ?? undefined];
  return { provider, model, baseUrl, contextTokens, workspaceId, key };
}

export const modelOf = ({ env, profile }: MemberContext, provider: OwnProvider): ReachableModel =>
  ownModel(env, profile.id, { provider, privateNetwork: profile.privateNetwork });

export async function tryProvider(c: MemberContext, provider: OwnProvider): Promise<ProviderTest> {
  const model = modelOf(c, provider);
  const startedAt = Date.now();
  const { outcome, message } = await tryModel({ ...model, env: c.env, actor: c.actor, byok: true });
  const duration_ms = Date.now() - startedAt;
  if (outcome !== "called") return { ok: false, message, duration_ms };

  const stated = await askWindow(model);
  const small = smallWindow(windowOf(provider, { source: sourceOf(provider), stated }));
  return { ok: true, message, duration_ms, ...(small && { warning: `${small.message} ${small.fix}` }) };
}

export async function resealKey(env: Env, tenantId: string): Promise<number> {
  const tenant = tenantStub(env, tenantId);
  const { provider } = await tenant.readProfile();
  return resealAll(env, tenantId, [provider?.key], (old, fresh) => tenant.replaceProviderKey(old, fresh));
}
