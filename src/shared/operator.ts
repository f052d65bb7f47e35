import { z } from "zod";
import { Label, Timestamp } from "./common.ts";
import { Balance, CreditAmount, CreditChange } from "./credits.ts";

const Count = z.number().int().min(0).max(1_000_000_000);

export const TenantLimits = z
  .strictObject({
    concurrent_runs: Count,
    runs_per_minute: Count,
    web_searches: Count.describe("A day (UTC)"),
    sandbox_runs: Count.describe("A day (UTC)"),
    sql_queries: Count.describe("A day (UTC)"),
  })
  .meta({ id: "TenantLimits" });
export type TenantLimits = z.infer<typeof TenantLimits>;

export const PrivateNetwork = z.boolean().describe("Its admins may register private and loopback addresses");

export const TenantChanges = z
  .strictObject({ suspended: z.boolean(), private_network: PrivateNetwork, limits: TenantLimits.partial() })
  .partial();
export type TenantChanges = z.infer<typeof TenantChanges>;

export const TenantStatus = Balance.extend({
  id: z.string(),
  name: z.string(),
  created_at: Timestamp,
  suspended: z.boolean(),
  private_network: z.boolean(),
  byok: z.boolean(),
  members: z.number(),
  owners: z.array(z.string()).describe("Their email addresses"),
  unverified_owners: z.array(z.string()).describe("Those of them that nobody has checked"),
  limits: TenantLimits,
}).meta({ id: "TenantStatus" });
export type TenantStatus = z.infer<typeof TenantStatus>;

export const NewGrant = z
  .object({
    amount: CreditChange.refine((amount) => amount !== 0, "Expected more or less than 0"),
    reason: Label.optional(),
  })
  .refine(({ amount, reason }) => amount > 0 || reason, "A negative grant needs a reason");
export type NewGrant = z.infer<typeof NewGrant>;

export const ServiceSettings = z
  .strictObject({
    sign_up: z.boolean().describe("Anyone may create a tenant"),
    starting_credits: CreditAmount.describe("For a tenant made by signing up"),
    top_up_url: z
      .url({ protocol: /^https?$/ })
      .max(500)
      .regex(/^[^\p{Cc}\p{Cs}]*$/u, "Control characters are not allowed")
      .nullable()
      .describe("Where a tenant with no credits is sent"),
  })
  .meta({ id: "ServiceSettings" });
export type ServiceSettings = z.infer<typeof ServiceSettings>;
