import { z } from "zod";
import { Id, Label, Token } from "../../../shared/common.ts";
import { Email } from "../../../shared/tenants.ts";

const NewPassword = z.string().min(10, "Use at least 10 characters").max(128);

export const SignIn = z.object({ email: Email, password: z.string().max(128) });

export const NewAccount = z.object({ email: Email, password: NewPassword, name: Label.optional() });
export type NewAccount = z.infer<typeof NewAccount>;

export const SignUp = NewAccount.extend({
  tenant_name: Label,
  sample_data: z.boolean().default(false).describe("Load the sample lab"),
});

export const Join = NewAccount.extend({
  ...Token.shape,
  has_account: z.boolean().default(false).describe("Refuse a wrong password, and make no new account"),
}).describe("The account with this address and password joins. If there is none, it is made");

export const Credentials = NewAccount.partial()
  .extend({
    current_password: z
      .string()
      .max(128)
      .optional()
      .describe("Needed once a password has been set, unless a signed-in browser changes only the name"),
  })
  .describe("What is left out stays as it is");
export type Credentials = z.infer<typeof Credentials>;

export const ResetRequest = z.object({
  email: Email,
  user_id: Id.optional().describe("Needed if several accounts have the address"),
});
export type ResetRequest = z.infer<typeof ResetRequest>;

export const PasswordReset = Token.extend({ password: NewPassword });

export const SignInLink = z.object({ url: z.string(), expires_at: z.string() });
export type SignInLink = z.infer<typeof SignInLink>;

export const TenantChoice = z.object({ tenant_id: Id });
