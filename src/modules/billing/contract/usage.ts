import { z } from "zod";
import { RecordQuery } from "../../../shared/audit.ts";

export const Spend = z
  .object({
    key: z.string().describe("The day (UTC), agent, model or user id"),
    calls: z.number(),
    input_tokens: z.number(),
    output_tokens: z.number(),
    cost_usd: z.number(),
    credits: z.number(),
  })
  .meta({ id: "Spend" });
export type Spend = z.infer<typeof Spend>;

export const UsageSummary = z
  .object({
    total: Spend.omit({ key: true }),
    by_day: z.array(Spend),
    by_agent: z.array(Spend),
    by_model: z.array(Spend),
    by_member: z.array(Spend),
  })
  .meta({ id: "UsageSummary" });
export type UsageSummary = z.infer<typeof UsageSummary>;

export const UsageFilter = RecordQuery.omit({ order: true, limit: true, cursor: true });
