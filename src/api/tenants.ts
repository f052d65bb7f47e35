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
