import { count, desc, type SQL, sql } from "drizzle-orm";
import type { z } from "zod";
import type { MemberContext } from "../../../core/http/route.ts";
import { rowsByKey, total } from "../../../core/platform/database.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { usageRecords as usage } from "../../../core/tenants/postgres-schema.ts";
import { matchingRecords, recordView, teammatesOf } from "../../../core/tenants/record-queries.ts";
import type { UsageFilter, UsageSummary } from "../contract/usage.ts";

const SUMS = {
  calls: count(),
  input_tokens: total(usage.input_tokens),
  output_tokens: total(usage.output_tokens),
  cost_usd: total(usage.cost_usd),
  credits: total(usage.credits),
};

export async function summariseUsage(
  workspace: Workspace,
  filter: z.infer<typeof UsageFilter>,
): Promise<UsageSummary> {
  const { pg } = workspace.db;
  const matching = await matchingRecords(workspace, usage, filter);
  const by = (key: SQL, order: SQL[] = [desc(SUMS.credits), desc(SUMS.calls)]) =>
    pg
      .select({ key: sql<string>`coalesce(${key}, '')`, ...SUMS })
      .from(usage)
      .where(matching)
      .groupBy(sql`1`)
      .orderBy(...order, sql`1`);
  const [[sums], by_day, by_agent, by_model, by_member] = await pg.batch([
    pg.select(SUMS).from(usage).where(matching),
    by(sql`to_char(${usage.timestamp} AT TIME ZONE 'UTC', 'YYYY-MM-DD')`, []),
    by(sql`${usage.agent_id}`),
    by(sql`${usage.model}`),
    by(sql`${usage.user_id}`),
  ]);
  return { total: sums as UsageSummary["total"], by_day, by_agent, by_model, by_member };
}

export const CSV_COLUMNS = [
  "timestamp",
  "member",
  "user_id",
  "key_id",
  "agent_id",
  "thread_id",
  "run_id",
  "provider",
  "model",
  "input_tokens",
  "cached_tokens",
  "output_tokens",
  "reasoning_tokens",
  "estimated",
  "outcome",
  "byok",
  "cost_usd",
  "credits",
  "member_verified",
] as const;

export async function* csvRows({ workspace }: MemberContext, matching: SQL | undefined) {
  const people = new Map(
    (await teammatesOf(workspace)).map(({ user_id, email, email_verified }) => [
      user_id,
      { member: email, member_verified: email_verified },
    ]),
  );
  for await (const rows of rowsByKey(workspace.db.pg, usage, [usage.seq, usage.id], matching)) {
    yield rows.map((row) => ({ ...recordView(row), ...people.get(row.user_id ?? "") }));
  }
}
