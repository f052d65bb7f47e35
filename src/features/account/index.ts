import { z } from "zod";
import { Me } from "../../api/tenants.ts";
import { requireTopLevelAgent } from "../../engine/agents.ts";
import { route } from "../../http/route.ts";
import { platformModel } from "../../models/config.ts";
import type { Env } from "../../platform/env.ts";
import type { Caller } from "../../tenants/credentials.ts";
import type { Feature } from "../feature.ts";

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
    summary: "Choose your active agent",
    access: "member",
    body: z.object({ active_agent: z.string().max(200) }),
    reply: Me,
  },
  async (c) => {
    const { id } = requireTopLevelAgent(c.catalog, c.body.active_agent);
    await c.tenant.setActiveAgent(c.actor, id);
    return describeCaller(c.env, { ...c, activeAgent: id });
  },
);

export const account: Feature = { name: "Account", routes: [me, update] };
