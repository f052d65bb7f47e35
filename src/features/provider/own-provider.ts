import { ApiError } from "../../api/errors.ts";
import type { NewProvider, ProviderStatus, ProviderTest } from "../../api/provider.ts";
import { humanMessage } from "../../engine/messages.ts";
import type { MemberContext } from "../../http/route.ts";
import { callModel, outcomeOf } from "../../models/call.ts";
import { PROVIDERS, platformModel } from "../../models/config.ts";
import type { Env } from "../../platform/env.ts";
import { newId } from "../../platform/ids.ts";
import { publicError } from "../../platform/log.ts";
import { requireReachable } from "../../platform/outbound.ts";
import { seal } from "../../platform/sealing.ts";
import type { OwnProvider } from "../../tenants/object-schema.ts";
import { ownModel } from "../../tenants/own-model.ts";
import { settlementOf } from "../../tenants/records.ts";

const TEST_TIMEOUT_MS = 30_000;
const TEST_OUTPUT_TOKENS = 16;

export function describeProvider(env: Env, own: OwnProvider | null): ProviderStatus {
  const config = own ?? platformModel(env);
  return {
    source: own ? "tenant" : config ? "platform" : "none",
    provider: config?.provider ?? null,
    model: config?.model ?? null,
    base_url: own?.baseUrl ?? null,
    context_tokens: config?.contextTokens ?? null,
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
  if (!baseUrl) throw new ApiError("invalid_request", "base_url: a custom provider needs one.");
  requireReachable(baseUrl, profile.privateNetwork);

  // A saved key goes only to the address that it was given for.
  const saved = profile.provider?.baseUrl === baseUrl ? profile.provider.key : null;
  const key = api_key ? await seal(env, profile.id, api_key) : saved;
  if (!key && provider !== "custom") throw new ApiError("invalid_request", `api_key: ${provider} needs one.`);
  return { provider, model, baseUrl, contextTokens: given.context_tokens, key };
}

export const modelOf = (
  { env, profile }: MemberContext,
  provider: OwnProvider,
): ReturnType<typeof ownModel> =>
  ownModel(env, profile.id, { provider, privateNetwork: profile.privateNetwork });

export async function tryProvider(c: MemberContext, provider: OwnProvider): Promise<ProviderTest> {
  const { config, send } = modelOf(c, provider);
  const startedAt = Date.now();
  const call = await callModel({ ...config, silenceMs: TEST_TIMEOUT_MS }, send, {
    system: "This is a connection test.",
    messages: [humanMessage("Reply with OK.")],
    tools: [],
    inputTokens: TEST_OUTPUT_TOKENS,
    maxOutputTokens: TEST_OUTPUT_TOKENS,
    signal: c.request.signal,
    onDelta: () => {},
  });
  const duration_ms = Date.now() - startedAt;
  await c.tenant.settleCall(
    settlementOf({ id: newId(), origin: c.actor, config, byok: true }, call.usage, outcomeOf(call)),
  );
  if (call.failure === undefined) return { ok: true, message: `${config.model} answered.`, duration_ms };
  return { ok: false, message: publicError(call.failure, { tenant_id: c.profile.id }).message, duration_ms };
}
