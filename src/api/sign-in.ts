import { z } from "zod";
import { Id, Label } from "./common.ts";
import { Email, Role } from "./tenants.ts";

export const NewPassword = z.string().min(10, "Use at least 10 characters").max(128);

export const Token = z.object({ token: z.string().max(200) });

export const SignIn = z.object({ email: Email, password: z.string().max(128) });

export const NewAccount = z.object({ email: Email, password: NewPassword, name: Label.optional() });
export type NewAccount = z.infer<typeof NewAccount>;

export const SignUp = NewAccount.extend({
  tenant_name: Label,
  sample_data: z.boolean().default(false).describe("Load the sample lab"),
});

export const Join = NewAccount.extend(Token.shape).describe(
  "For an address that has an account, the password is that account's",
);

export const Credentials = NewAccount.extend({
  current_password: z.string().max(128).optional().describe("Needed once a password has been set"),
});
export type Credentials = z.infer<typeof Credentials>;

export const PasswordReset = Token.extend({ password: NewPassword });

export const SignInLink = z.object({ url: z.string(), expires_at: z.string() });
export type SignInLink = z.infer<typeof SignInLink>;

export const SignInOptions = z.object({
  sign_up: z.boolean(),
  sso: z.string().nullable().describe("The name of the single sign-on provider, if there is one"),
});
export type SignInOptions = z.infer<typeof SignInOptions>;

export const Membership = z
  .object({ id: z.string(), name: z.string(), role: Role })
  .meta({ id: "Membership" });
export type Membership = z.infer<typeof Membership>;

export const TenantChoice = z.object({ tenant_id: Id });
