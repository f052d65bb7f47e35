import { z } from "zod";
import { Label } from "./common.ts";
import { LIMITS } from "./limits.ts";

/** From least to most allowed. */
export const Role = z.enum(["viewer", "member", "admin", "owner"]);
export type Role = z.infer<typeof Role>;

export const hasRole = (role: Role, needed: Role): boolean =>
  Role.options.indexOf(role) >= Role.options.indexOf(needed);

export const lesserOf = (a: Role, b: Role): Role => (hasRole(a, b) ? b : a);

export const Email = z.string().trim().toLowerCase().max(254).pipe(z.email());

export const EmailVerified = z
  .boolean()
  .describe("Single sign-on has vouched for the address. Otherwise it is only what the user typed");

export const Me = z
  .object({
    user_id: z.string(),
    name: z.string().nullable(),
    email: z.string().nullable().describe("Null until the user has an account"),
    email_verified: EmailVerified,
    role: Role,
    active_agent: z.string(),
    timezone: z.string().nullable().describe("For runs that name none"),
    signed_in_by: z.enum(["key", "link", "password", "sso"]),
    tenant: z.object({ id: z.string(), name: z.string(), suspended: z.boolean() }),
    model: z.object({ provider: z.string(), model: z.string(), byok: z.boolean() }).nullable(),
  })
  .meta({ id: "Me" });
export type Me = z.infer<typeof Me>;

const Origin = z
  .url({ protocol: /^https?$/, error: "Expected an origin such as https://app.example.com" })
  .max(200)
  .transform((url) => new URL(url).origin);

export const TenantSettings = z
  .object({
    name: z.string(),
    enable_api_write: z.boolean().describe("Agents may propose writes to registered services"),
    second_approver: z.boolean().describe("Such a write needs another user's approval"),
    cors_origins: z.array(z.string()).describe("The sites whose pages may call with a key. Empty for any"),
    instructions: z.string().describe("Standing instructions, which every agent gets. Empty for none"),
  })
  .meta({ id: "Settings" });
export type TenantSettings = z.infer<typeof TenantSettings>;

const Instructions = z
  .string()
  .trim()
  .max(LIMITS.instructionChars)
  .nullable()
  .describe("Standing instructions, which every agent gets. Empty or null clears them");

export const SettingsChanges = z
  .strictObject({
    ...TenantSettings.shape,
    name: Label,
    cors_origins: z.array(Origin).max(50),
    instructions: Instructions,
  })
  .partial();
export type SettingsChanges = z.infer<typeof SettingsChanges>;

export const SignInOptions = z.object({
  sign_up: z.boolean(),
  sso: z.string().nullable().describe("The name of the single sign-on provider, if there is one"),
});
export type SignInOptions = z.infer<typeof SignInOptions>;
