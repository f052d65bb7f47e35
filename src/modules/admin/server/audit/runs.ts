import { and, desc, ne, type SQL, sql } from "drizzle-orm";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { auditEvents as events } from "../../../../core/tenants/postgres-schema.ts";
import { matchingRecords } from "../../../../core/tenants/record-queries.ts";
import type { RecordQuery } from "../../../../shared/audit.ts";

export interface RunSummary {
  run_id: string | null;
  thread_id: string | null;
  started_at: Date;
  user_id: string | null;
  agent_id: string | null;
  outcome: string;
  tool_calls: number;
  question: string | null;
  /** How many runs match, however many are listed. */
  matching: number;
}

const has = (type: string): SQL => sql`bool_or(${events.event_type} = ${type})`;

/** The newest runs, summarised from the audit log. */
export async function listRuns(
  workspace: Workspace,
  filter: Partial<RecordQuery> & { except: string },
  limit: number,
): Promise<RunSummary[]> {
  return workspace.db.pg
    .select({
      run_id: events.run_id,
      thread_id: sql<string | null>`(array_agg(${events.thread_id} ORDER BY ${events.seq}))[1]`,
      started_at: sql`min(${events.timestamp})`.mapWith(events.timestamp),
      user_id: sql<string | null>`(array_agg(${events.user_id} ORDER BY ${events.seq}))[1]`,
      agent_id: sql<string | null>`(array_agg(${events.agent_id} ORDER BY ${events.seq}))[1]`,
      outcome: sql<string>`CASE WHEN ${has("run_failed")} THEN 'failed' WHEN ${has("run_cancelled")} THEN 'cancelled'
        WHEN ${has("assistant_output_final")} THEN 'answered' WHEN ${has("approval_requested")} THEN 'asked for approval'
        ELSE 'no answer yet' END`,
      tool_calls: sql`count(*) FILTER (WHERE ${events.event_type} = 'tool_call')`.mapWith(Number),
      question: sql<
        string | null
      >`max(left(${events.payload} ->> 'text', 100)) FILTER (WHERE ${events.event_type} = 'user_input_received')`,
      matching: sql`count(*) OVER ()`.mapWith(Number),
    })
    .from(events)
    .where(and(await matchingRecords(workspace, events, filter), ne(events.run_id, filter.except)))
    .groupBy(events.run_id)
    .orderBy(desc(sql`min(${events.seq})`))
    .limit(limit);
}
