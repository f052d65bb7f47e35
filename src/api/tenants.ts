import { z } from "zod";
import { Id, Label } from "./common.ts";

/** From least to most allowed. */
export const Role = z.enum(["viewer", "member", "admin", "owner"]);
export type Role = z.infer<typeof Role>;

export const hasRole = (role: Role, needed: Role): boolean =>
  Role.options.indexOf(role) >= Role.options.indexOf(needed);

export const Me = z
  .object({
    user_id: z.string(),
    name: z.string().nullable(),
    email: z.string().nullable().describe("Null until the user has set an email and password"),
    role: Role,
    active_agent: z.string(),
    tenant: z.object({ id: z.string(), name: z.string() }),
    model: z.object({ provider: z.string(), model: z.string() }).nullable(),
  })
  .meta({ id: "Me" });
export type Me = z.infer<typeof Me>;

export const NewTenant = z.object({
  id: Id.optional().describe("Repeating an id finishes that tenant's set-up and issues its owner a new key"),
  name: Label,
  sample_data: z.boolean().default(false),
});

export const Email = z.string().trim().toLowerCase().max(254).pipe(z.email());

export const NewPassword = z.string().min(10, "Use at least 10 characters").max(128);

export const SignIn = z.object({ email: Email, password: z.string().max(128) });

export const Credentials = z.object({
  email: Email,
  password: NewPassword,
  name: Label.optional(),
  current_password: z.string().max(128).optional().describe("Needed once a password has been set"),
});
export type Credentials = z.infer<typeof Credentials>;

export const SignInLink = z.object({ url: z.string(), expires_at: z.string() });
export type SignInLink = z.infer<typeof SignInLink>;
