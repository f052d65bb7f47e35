import { requireTopLevelAgent } from "../../../../core/engine/agents.ts";
import { implement } from "../../../../core/http/route.ts";
import { ME_ROUTES } from "../../contract/account-routes.ts";
import { describeCaller } from "./describe.ts";

export const meRoutes = implement(ME_ROUTES, {
  getMe: (c) => describeCaller(c.env, c),

  updateMe: async (c) => {
    const { active_agent, timezone } = c.body;
    const activeAgent =
      active_agent === undefined ? undefined : requireTopLevelAgent(c.catalog, active_agent).id;
    await c.tenant.setPreferences(c.actor, { activeAgent, timezone });
    const person = timezone === undefined ? c.person : { ...c.person, timezone };
    return describeCaller(c.env, { ...c, person, activeAgent: activeAgent ?? c.activeAgent });
  },
});
