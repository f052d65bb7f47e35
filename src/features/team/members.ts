import { z } from "zod";
import { requireUnrestricted } from "../../core/http/authenticate.ts";
import { publicUrl, type Route, route } from "../../core/http/route.ts";
import { Id, onePage, pageOf } from "../../shared/common.ts";
import {
  FormerMember,
  Invitation,
  InvitationLink,
  Member,
  MemberChanges,
  NewInvitation,
} from "../../shared/members.ts";

const member = { path: "/members/{user_id}", params: z.object({ user_id: Id }) };

export const memberRoutes: Route[] = [
  route(
    { method: "get", path: "/members", summary: "List the members", access: "viewer", reply: pageOf(Member) },
    async (c) => onePage(await c.tenant.listMembers()),
  ),
  route(
    {
      method: "get",
      path: "/members/former",
      summary: "List those who have left or were removed",
      access: "viewer",
      reply: pageOf(FormerMember),
    },
    async (c) => onePage(await c.workspace.team.formerMembers()),
  ),
  route(
    {
      ...member,
      method: "patch",
      summary: "Change a member's role or monthly cap",
      access: "admin",
      body: MemberChanges,
      reply: Member,
    },
    (c) => c.tenant.changeMember(c.actor, c.params.user_id, c.body),
  ),
  route(
    {
      ...member,
      method: "delete",
      summary: "Remove a member, with their keys and sessions",
      access: "admin",
    },
    (c) => c.tenant.removeMember(c.actor, c.params.user_id),
  ),
  route(
    {
      method: "post",
      path: "/invitations",
      summary: "Make a link that lets one person join",
      access: "admin",
      body: NewInvitation,
      reply: InvitationLink,
    },
    async (c) => {
      requireUnrestricted(c);
      const { token, ...invitation } = await c.tenant.invite(c.actor, c.body);
      // A fragment is sent to no server, so it stays out of logs.
      return { ...invitation, url: publicUrl(c, `/app/join#${token}`) };
    },
  ),
  route(
    {
      method: "get",
      path: "/invitations",
      summary: "List the open invitations",
      access: "admin",
      reply: pageOf(Invitation),
    },
    async (c) => onePage(await c.tenant.listInvitations()),
  ),
  route(
    {
      method: "delete",
      path: "/invitations/{invitation_id}",
      summary: "Withdraw an invitation",
      access: "admin",
      params: z.object({ invitation_id: Id }),
    },
    (c) => c.tenant.revokeInvitation(c.actor, c.params.invitation_id),
  ),
];
