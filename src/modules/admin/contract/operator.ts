import { z } from "zod";
import { Id, Label } from "../../../shared/common.ts";
import { CreditAmount } from "../../../shared/credits.ts";
import { PrivateNetwork } from "../../../shared/operator.ts";

export const NewTenant = z.object({
  id: Id.optional().describe(
    "Repeating an id that was given here finishes that tenant's set-up and issues its owner a new key",
  ),
  name: Label,
  credits: CreditAmount.default(0),
  private_network: PrivateNetwork.default(false),
  sample_data: z.boolean().default(false),
});

export const CreatedTenant = z.object({ id: z.string(), api_key: z.string(), sign_in_url: z.string() });
export type CreatedTenant = z.infer<typeof CreatedTenant>;

export const StatementLine = z
  .object({
    tenant_id: z.string(),
    name: z.string(),
    deleted: z.boolean(),
    opening_balance: z.number(),
    grants: z.number(),
    spend: z.number(),
    closing_balance: z.number(),
    provider_cost_usd: z.number().describe("What the platform's key was charged"),
    loss_credits: z.number().describe("What those calls were worth beyond what the tenant paid"),
  })
  .meta({ id: "StatementLine" });
export type StatementLine = z.infer<typeof StatementLine>;

export const Resealed = z.object({
  resealed: z.number(),
  unreadable: z.array(z.string()).describe("Tenants with a secret that neither master secret opens"),
});
export type Resealed = z.infer<typeof Resealed>;
