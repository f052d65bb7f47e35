import { z } from "zod";
import { Id, pageOf } from "../../../shared/common.ts";
import { MonthlyCap } from "../../../shared/credits.ts";
import {
  FormerMember,
  Invitation,
  InvitationLink,
  IssuedKey,
  Key,
  Member,
  MemberChanges,
  NewInvitation,
  NewKey,
} from "../../../shared/members.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { SettingsChanges, TenantSettings } from "../../../shared/tenants.ts";

export const TEAM_ROUTES = defineRoutes("Team", {
  getSettings: {
    method: "GET",
    path: "/settings",
    summary: "Get the tenant's settings",
    access: "viewer",
    reply: TenantSettings,
  },
  updateSettings: {
    method: "PATCH",
    path: "/settings",
    summary: "Change the tenant's settings",
    access: "admin",
    body: SettingsChanges,
    reply: TenantSettings,
  },
  listMembers: {
    method: "GET",
    path: "/members",
    summary: "List the members",
    access: "viewer",
    reply: pageOf(Member),
  },
  listFormerMembers: {
    method: "GET",
    path: "/members/former",
    summary: "List those who have left or were removed",
    access: "viewer",
    reply: pageOf(FormerMember),
  },
  updateMember: {
    method: "PATCH",
    path: "/members/{user_id}",
    summary: "Change a member's role or monthly cap",
    access: "admin",
    params: z.object({ user_id: Id }),
    body: MemberChanges,
    reply: Member,
  },
  removeMember: {
    method: "DELETE",
    path: "/members/{user_id}",
    summary: "Remove a member, with their keys and sessions",
    access: "admin",
    params: z.object({ user_id: Id }),
  },
  createInvitation: {
    method: "POST",
    path: "/invitations",
    summary: "Make a link that lets one person join",
    access: "admin",
    body: NewInvitation,
    reply: InvitationLink,
  },
  listInvitations: {
    method: "GET",
    path: "/invitations",
    summary: "List the open invitations",
    access: "admin",
    reply: pageOf(Invitation),
  },
  revokeInvitation: {
    method: "DELETE",
    path: "/invitations/{invitation_id}",
    summary: "Withdraw an invitation",
    access: "admin",
    params: z.object({ invitation_id: Id }),
  },
  listKeys: {
    method: "GET",
    path: "/keys",
    summary: "List your API keys or, as an admin, everyone's",
    access: "viewer",
    reply: pageOf(Key),
  },
  createKey: {
    method: "POST",
    path: "/keys",
    summary: "Make an API key of your own",
    access: "viewer",
    body: NewKey,
    reply: IssuedKey,
  },
  updateKey: {
    method: "PATCH",
    path: "/keys/{key_id}",
    summary: "Set a key's monthly cap",
    access: "admin",
    params: z.object({ key_id: Id }),
    body: z.strictObject({ monthly_cap: MonthlyCap }),
    reply: Key,
  },
  revokeKey: {
    method: "DELETE",
    path: "/keys/{key_id}",
    summary: "Revoke a key",
    access: "viewer",
    params: z.object({ key_id: Id }),
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    team: typeof TEAM_ROUTES;
  }
}
