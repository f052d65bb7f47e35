import { z } from "zod";
import { defineTool, type Tool } from "../../../core/engine/tool.ts";
import { lastDays, memberNames, whoseRecords } from "../../../core/tenants/record-queries.ts";
import { summariseUsage } from "./usage.ts";

const usage = defineTool({
  name: "get_usage",
  description:
    "Give the credit balance, today's quotas, and model calls, tokens and credits spent over a period.",
  schema: z.object({
    days: z.number().positive().max(366).default(30).describe("How far back"),
    by: z.enum(["day", "agent", "model", "member"]).default("agent"),
  }),
  effect: "read",
  async run({ days, by }, context) {
    const [summary, { balance }, quotas, nameOf] = await Promise.all([
      summariseUsage(context, lastDays(days)),
      context.team.balance(),
      context.team.quotas(),
      memberNames(context),
    ]);
    const rows = summary[`by_${by}`].map(({ key, calls, input_tokens, output_tokens, credits }) => [
      by === "member" ? nameOf(key) : key,
      calls,
      input_tokens,
      output_tokens,
      credits,
    ]);
    return {
      team_balance: balance,
      team_quotas_today: quotas,
      covers: whoseRecords(context),
      total: summary.total,
      columns: [by, "model_calls", "input_tokens", "output_tokens", "credits"],
      rows,
      row_count: rows.length,
    };
  },
});

export const tools: Tool[] = [usage];
