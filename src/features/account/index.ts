import { z } from "zod";
import { requireTopLevelAgent } from "../../core/engine/agents.ts";
import { route } from "../../core/http/route.ts";
import { platformModel } from "../../core/models/config.ts";
import type { Feature } from "../../core/module.ts";
import type { Env } from "../../core/platform/env.ts";
import type { Caller } from "../../core/tenants/credentials.ts";
import { Timezone } from "../../shared/common.ts";
import { Me } from "../../shared/tenants.ts";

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

const me = route(
  { method: "get", path: "/me", summary: "Who you are", access: "viewer", whileSuspended: true, reply: Me },
  (c) => describeCaller(c.env, c),
);

const update = route(
  {
    method: "patch",
    path: "/me",
    summary: "Choose your active agent and your time zone",
    access: "member",
    body: z
      .object({ active_agent: z.string().max(200).optional(), timezone: Timezone.nullish() })
      .refine((changes) => Object.keys(changes).length > 0, "Give active_agent or timezone"),
    reply: Me,
  },
  async (c) => {
    const { active_agent, timezone } = c.body;
    const activeAgent =
      active_agent === undefined ? undefined : requireTopLevelAgent(c.catalog, active_agent).id;
    await c.tenant.setPreferences(c.actor, { activeAgent, timezone });
    const person = timezone === undefined ? c.person : { ...c.person, timezone };
    return describeCaller(c.env, { ...c, person, activeAgent: activeAgent ?? c.activeAgent });
  },
);

export const account: Feature = { name: "Account", routes: [me, update] };
