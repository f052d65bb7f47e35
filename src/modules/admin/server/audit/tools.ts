import { pick, uniq } from "es-toolkit";
import { z } from "zod";
import { defineTool, type Tool, type ToolContext } from "../../../../core/engine/tool.ts";
import { lastDays, memberNames, whoseRecords } from "../../../../core/tenants/record-queries.ts";
import { RecordQuery } from "../../../../shared/audit.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { clip } from "../../../../shared/text.ts";
import type { AuditQuery } from "../../contract/audit-log.ts";
import { listEvents } from "./events.ts";
import { listRuns } from "./runs.ts";

const ROWS_SHOWN = 40;
const DETAIL_CHARS = 240;
const ERASED = "(erased with its thread)";
const PRIVATE = "(from a private chat; left out since others can read this run)";

const days = z.number().positive().max(3660).default(7);
const { run_id, user_id, agent_id } = RecordQuery.shape;

interface Origin {
  thread_id: string | null;
  user_id: string | null;
}

/** The log quotes private threads, and a run that others can read must not pass that on. */
async function mayQuote(context: ToolContext, records: Origin[]): Promise<(record: Origin) => boolean> {
  if (!(await context.threads.hasOtherReaders())) return () => true;
  const ids = uniq(records.flatMap(({ thread_id }) => thread_id ?? []));
  const sharers = new Map(
    await Promise.all(ids.map(async (id) => [id, await context.sharerOf(id)] as const)),
  );
  if (context.threadId) sharers.set(context.threadId, context.actor.userId);
  return ({ thread_id, user_id }) => !thread_id || sharers.get(thread_id) === user_id;
}

const withoutText = (payload: JsonObject): JsonObject => ({
  ...pick(payload, ["tool", "status", "error", "decision", "http_status", "change_id", "plan_id"]),
  [payload.error ? "message" : "reason"]: PRIVATE,
});

async function eventTable(
  workspace: ToolContext,
  query: Omit<AuditQuery, "limit" | "cursor">,
  detailOf: (payload: JsonObject) => string,
): Promise<JsonObject> {
  const [{ items, next }, nameOf] = await Promise.all([
    listEvents(workspace, { ...query, limit: ROWS_SHOWN }),
    memberNames(workspace),
  ]);
  const isQuotable = await mayQuote(workspace, items);
  const rows = items.map((event) => [
    event.timestamp,
    event.event_type,
    nameOf(event.user_id),
    event.agent_id,
    clip(detailOf(isQuotable(event) ? event.payload : withoutText(event.payload)), DETAIL_CHARS),
    event.run_id,
  ]);
  return {
    covers: whoseRecords(workspace),
    columns: ["time", "event", "member", "agent", "detail", "run_id"],
    rows,
    row_count: rows.length,
    complete: next === null,
    ...(next !== null && { cut: true }),
  };
}

const errors = defineTool({
  name: "list_errors",
  description: "List Signalbox's recent failed runs and calls.",
  schema: z.object({ days }),
  effect: "read",
  run: ({ days }, context) =>
    eventTable(
      context,
      { failed: true, ...lastDays(days) },
      ({ tool = "a tool", status, reason = ERASED, error, message = ERASED }) =>
        status ? `${tool} (${status}): ${reason}` : `${error}: ${message}`,
    ),
});

const events = defineTool({
  name: "read_audit_log",
  description: "Read audit events: one run's in order, or else the newest first.",
  schema: z.object({
    run_id,
    user_id,
    event_types: z
      .array(z.string().max(100))
      .max(20)
      .optional()
      .describe(
        "Such as write_started, approval_decided, settings_changed, key_created, member_changed, sign_in_failed",
      ),
    days,
  }),
  effect: "read",
  run: ({ days, event_types, ...filter }, context) =>
    eventTable(
      context,
      {
        ...filter,
        event_type: event_types?.length ? event_types : undefined,
        ...(!filter.run_id && lastDays(days)),
      },
      JSON.stringify,
    ),
});

const runs = defineTool({
  name: "list_runs",
  description: "List the newest runs, this one aside, and how each ended, with a count of all in the period.",
  schema: z.object({ user_id, agent_id, days }),
  effect: "read",
  async run({ days, ...filter }, context) {
    const [found, nameOf] = await Promise.all([
      listRuns(context, { ...filter, ...lastDays(days), except: context.runId }, ROWS_SHOWN),
      memberNames(context),
    ]);
    const isQuotable = await mayQuote(context, found);
    return {
      covers: whoseRecords(context),
      columns: ["started", "member", "agent", "outcome", "tool_calls", "question", "run_id"],
      rows: found.map((run) => [
        run.started_at.toISOString(),
        nameOf(run.user_id),
        run.agent_id,
        run.outcome,
        run.tool_calls,
        isQuotable(run) ? run.question : PRIVATE,
        run.run_id,
      ]),
      row_count: found[0]?.matching ?? 0,
    };
  },
});

export const tools: Tool[] = [errors, events, runs];
