import { requireUnrestricted } from "../../../../core/http/authenticate.ts";
import { implement, publicUrl } from "../../../../core/http/route.ts";
import { onePage } from "../../../../shared/common.ts";
import { MEMBER_ROUTES } from "../../contract/team-routes.ts";

export const memberRoutes = implement(MEMBER_ROUTES, {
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
});
