import { z } from "zod";
import { Me } from "../../api/tenants.ts";
import { requireTopLevelAgent } from "../../engine/agents.ts";
import { type MemberContext, route } from "../../http/route.ts";
import { platformModel } from "../../models/config.ts";
import type { Feature } from "../feature.ts";

function describe({ env, actor, tenantName, activeAgent }: MemberContext): Me {
  const config = platformModel(env);
  return {
    user_id: actor.userId,
    name: null,
    email: null,
    role: actor.role,
    active_agent: activeAgent,
    tenant: { id: actor.tenantId, name: tenantName },
    model: config ? { provider: config.provider, model: config.model } : null,
  };
}

const me = route(
  { method: "get", path: "/me", summary: "Who you are", access: "viewer", reply: Me },
  describe,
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
    return describe({ ...c, activeAgent: id });
  },
);

export const account: Feature = { name: "Account", routes: [me, update] };
