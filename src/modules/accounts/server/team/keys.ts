import { requireUnrestricted } from "../../../../core/http/authenticate.ts";
import { implement, type MemberContext } from "../../../../core/http/route.ts";
import { requireRole } from "../../../../core/platform/actor.ts";
import { onePage } from "../../../../shared/common.ts";
import { KEY_ROUTES } from "../../contract/team-routes.ts";

/** A viewer may manage their own keys from a browser, but not with an API key, since a viewer's key is read-only. */
function requireKeyKeeper({ credential, actor }: MemberContext): void {
  if (credential.method === "key") requireRole(actor, "member");
}

export const keyRoutes = implement(KEY_ROUTES, {
  listKeys: async (c) => onePage(await c.tenant.listKeys(c.actor)),

  createKey: (c) => {
    requireKeyKeeper(c);
    requireUnrestricted(c);
    return c.tenant.createKey(c.actor, c.body);
  },

  updateKey: (c) => c.tenant.capKey(c.actor, c.params.key_id, c.body.monthly_cap),

  revokeKey: (c) => {
    requireKeyKeeper(c);
    return c.tenant.revokeKey(c.actor, c.params.key_id);
  },
});
