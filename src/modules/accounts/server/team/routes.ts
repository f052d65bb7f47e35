import { requireUnrestricted } from "../../../../core/http/authenticate.ts";
import type { MemberContext } from "../../../../core/http/route.ts";
import { implement, publicUrl } from "../../../../core/http/route.ts";
import { requireRole } from "../../../../core/platform/actor.ts";
import { settingsOf } from "../../../../core/tenants/profile.ts";
import { onePage } from "../../../../shared/common.ts";
import { TEAM_ROUTES } from "../../contract/team-routes.ts";

/** A viewer may manage their own keys from a browser, but not with an API key, since a viewer's key is read-only. */
function requireKeyManager({ credential, actor }: MemberContext): void {
  if (credential.method === "key") requireRole(actor, "member");
}

export const teamRoutes = implement(TEAM_ROUTES, {
  getSettings: (c) => settingsOf(c.env, c.profile),

  updateSettings: (c) => c.tenant.changeSettings(c.actor, c.body),
  listMembers: async (c) => onePage(await c.tenant.listMembers()),

  listFormerMembers: async (c) => onePage(await c.workspace.team.formerMembers()),

  updateMember: (c) => c.tenant.changeMember(c.actor, c.params.user_id, c.body),

  removeMember: (c) => c.tenant.removeMember(c.actor, c.params.user_id),

  createInvitation: async (c) => {
    requireUnrestricted(c);
    const { token, ...invitation } = await c.tenant.invite(c.actor, c.body);
    // A fragment is sent to no server, so it stays out of logs.
    return { ...invitation, url: publicUrl(c, `/app/join#${token}`) };
  },

  listInvitations: async (c) => onePage(await c.tenant.listInvitations()),

  revokeInvitation: (c) => c.tenant.revokeInvitation(c.actor, c.params.invitation_id),
  listKeys: async (c) => onePage(await c.tenant.listKeys(c.actor)),

  createKey: (c) => {
    requireKeyManager(c);
    requireUnrestricted(c);
    return c.tenant.createKey(c.actor, c.body);
  },

  updateKey: (c) => c.tenant.capKey(c.actor, c.params.key_id, c.body.monthly_cap),

  revokeKey: (c) => {
    requireKeyManager(c);
    return c.tenant.revokeKey(c.actor, c.params.key_id);
  },
});
