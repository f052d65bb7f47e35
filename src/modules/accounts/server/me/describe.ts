import { platformModel } from "../../../../core/models/config.ts";
import type { Env } from "../../../../core/platform/env.ts";
import type { Caller } from "../../../../core/tenants/credentials.ts";
import type { Me } from "../../../../shared/tenants.ts";

export function describeCaller(env: Env, { actor, person, profile, credential, activeAgent }: Caller): Me {
  const config = profile.provider ?? platformModel(env);
  return {
    user_id: actor.userId,
    ...person,
    role: actor.role,
    active_agent: activeAgent,
    signed_in_by: credential.method,
    tenant: { id: profile.id, name: profile.name, suspended: profile.suspended || profile.closing },
    model: config
      ? { provider: config.provider, model: config.model, byok: profile.provider !== null }
      : null,
  };
}
