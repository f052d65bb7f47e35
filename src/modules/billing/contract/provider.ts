import { z } from "zod";
import { Label } from "../../../shared/common.ts";
import { BaseUrl, Provider, Secret, WorkspaceId } from "../../../shared/provider.ts";

export const ProviderAccess = z.object({
  provider: Provider,
  base_url: BaseUrl.nullish().describe("Needed for `custom`"),
  api_key: Secret.nullish().describe("Leave it out to keep the saved key, if the address is unchanged"),
  workspace_id: WorkspaceId.nullish().describe("For an Anthropic key that belongs to no one workspace"),
});
export type ProviderAccess = z.infer<typeof ProviderAccess>;

export const NewProvider = ProviderAccess.extend({
  model: Label,
  context_tokens: z
    .number()
    .int()
    .min(2000)
    .max(10_000_000)
    .nullish()
    .describe("The most context to use. By default, all that the model has"),
});
export type NewProvider = z.infer<typeof NewProvider>;

export const ProviderStatus = z
  .object({
    source: z.enum(["tenant", "platform", "none"]).describe("Whose model answers"),
    provider: Provider.nullable(),
    model: z.string().nullable(),
    base_url: z.string().nullable().describe("Only for the tenant's own"),
    workspace_id: z.string().nullable().describe("Only for the tenant's own"),
    context_tokens: z.number().nullable().describe("The context that is used"),
    max_context_tokens: z.number().nullable().describe("The `context_tokens` that was set, if one was"),
    has_key: z.boolean().describe("The tenant has saved a key"),
  })
  .meta({ id: "Provider" });
export type ProviderStatus = z.infer<typeof ProviderStatus>;

export const ProviderTest = z.object({
  ok: z.boolean().describe("The model called a tool, and took its result"),
  message: z.string(),
  warning: z.string().optional().describe("When its context window is too small for most work"),
  duration_ms: z.number(),
});
export type ProviderTest = z.infer<typeof ProviderTest>;
