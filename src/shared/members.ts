import { z } from "zod";
import { Label, Timestamp } from "./common.ts";
import { MonthlyCap } from "./credits.ts";
import { Email, EmailVerified, Role } from "./tenants.ts";

const spending = { monthly_cap: MonthlyCap, spent_this_month: z.number() };

const person = {
  user_id: z.string(),
  name: z.string().nullable(),
  email: z.string().nullable(),
  email_verified: EmailVerified,
};

export const Member = z
  .object({
    ...person,
    role: Role,
    joined_at: Timestamp,
    ...spending,
  })
  .meta({ id: "Member" });
export type Member = z.infer<typeof Member>;

export const FormerMember = z.object({ ...person, removed_at: Timestamp }).meta({ id: "FormerMember" });
export type FormerMember = z.infer<typeof FormerMember>;

export const MemberChanges = z.strictObject({ role: Role.optional(), monthly_cap: MonthlyCap.optional() });
export type MemberChanges = z.infer<typeof MemberChanges>;

export const NewInvitation = z.strictObject({
  role: Role.default("member"),
  email: Email.optional().describe("Only an account with this address can accept"),
});
export type NewInvitation = z.infer<typeof NewInvitation>;

export const Invitation = z
  .object({
    id: z.string(),
    role: Role,
    email: z.string().nullable(),
    invited_by: z.string(),
    expires_at: Timestamp,
  })
  .meta({ id: "Invitation" });
export type Invitation = z.infer<typeof Invitation>;

export const InvitationLink = Invitation.extend({ url: z.string().describe("Shown once, and works once") });

export const InvitationPreview = Invitation.pick({ role: true }).extend({
  for_one_address: z.boolean().describe("The address itself is never told"),
  tenant_name: z.string(),
});
export type InvitationPreview = z.infer<typeof InvitationPreview>;

export const NewKey = z.strictObject({
  name: Label,
  role: Role.optional().describe("Your own by default, and never more"),
  expires_at: z.iso
    .datetime({ offset: true })
    .transform((at) => new Date(at).toISOString())
    .refine((at) => Date.parse(at) > Date.now(), "Expected a time in the future")
    .nullish(),
});
export type NewKey = z.infer<typeof NewKey>;

export const Key = z
  .object({
    id: z.string(),
    name: z.string(),
    role: Role,
    user_id: z.string(),
    created_at: Timestamp,
    expires_at: Timestamp.nullable(),
    ...spending,
  })
  .meta({ id: "Key" });
export type Key = z.infer<typeof Key>;

export const IssuedKey = Key.extend({ api_key: z.string().describe("Shown once") });
export type IssuedKey = z.infer<typeof IssuedKey>;

export const Membership = z
  .object({ id: z.string(), name: z.string(), role: Role })
  .meta({ id: "Membership" });
export type Membership = z.infer<typeof Membership>;
