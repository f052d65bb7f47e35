import type { AuditEvent } from "../../api/audit.ts";
import type { Client } from "../../api/client.ts";
import type { Page } from "../../api/common.ts";
import { LIMITS } from "../../api/limits.ts";
import { type Cli, wholeNumber } from "../cli.ts";
import { CliError } from "../failure.ts";
import { expandId, shortId } from "../ids.ts";
import { auditEvents, detailOf } from "../log/events.ts";
import { type RunSummary, recentRuns } from "../log/runs.ts";
import { findThread } from "../lookup.ts";
import { formatTable } from "../terminal/table.ts";
import { duration, localTime } from "../terminal/time.ts";

const parseLimit = wholeNumber(1, LIMITS.pageItems);

function runTable(runs: RunSummary[]): string {
  if (runs.length === 0) return "No runs.";
  const rows = runs.map(({ run_id, started_at, agent_id, status, input }) => [
    shortId(run_id),
    localTime(started_at),
    agent_id ?? "-",
    status,
    input,
  ]);
  return formatTable(["RUN", "STARTED", "AGENT", "STATUS", "INPUT"], rows);
}

function errorTable(events: AuditEvent[]): string {
  if (events.length === 0) return "No errors.";
  const rows = events.map((event) => [
    shortId(event.run_id),
    localTime(event.timestamp),
    event.agent_id ?? "-",
    detailOf(event),
  ]);
  return formatTable(["RUN", "TIME", "AGENT", "ERROR"], rows);
}

function timeline(first: AuditEvent, events: AuditEvent[]): string {
  const rows = events.map((event) => [
    `+${duration(Date.parse(event.timestamp) - Date.parse(first.timestamp))}`,
    event.agent_id ?? "-",
    event.event_type,
    detailOf(event),
  ]);
  const heading = `Run      ${first.run_id}\nThread   ${first.thread_id}\nStarted  ${localTime(first.timestamp)}`;
  return `${heading}\n\n${formatTable(undefined, rows)}`;
}

async function findRunId(client: Client, typed: string | undefined): Promise<string | undefined> {
  const latest = async (count: number): Promise<string[]> =>
    (await recentRuns(client, count)).map(({ run_id }) => run_id);
  return typed === undefined ? (await latest(1))[0] : expandId("run", typed, () => latest(LIMITS.pageItems));
}

export function addLogCommands(cli: Cli): void {
  const log = cli.program.command("log").description("read the audit log");

  log
    .command("list")
    .description("list the latest runs")
    .option("-n, --limit <count>", "how many", parseLimit, 20)
    .option("-t, --thread <id>", "only this thread's runs")
    .action(async ({ limit, thread }: { limit: number; thread?: string }) => {
      const client = cli.client();
      const threadId = thread && (await findThread(client, thread)).thread_id;
      const runs = await recentRuns(client, limit, threadId);
      cli.show(runs, runTable(runs));
    });

  log
    .command("show [run]")
    .description("show one run step by step (default: the latest)")
    .action(async (typed: string | undefined) => {
      const client = cli.client();
      const runId = await findRunId(client, typed);
      const events = runId ? await Array.fromAsync(auditEvents(client, { run_id: runId })) : [];
      if (!events[0]) throw new CliError("not_found", `The log has no ${typed ? `run ${typed}` : "runs"}.`);
      cli.show(events, timeline(events[0], events));
    });

  log
    .command("errors")
    .description("list the latest failed runs and tool calls")
    .option("-n, --limit <count>", "how many", parseLimit, 20)
    .action(async ({ limit }: { limit: number }) => {
      const query = { failed: true, limit };
      const { items } = await cli.client().json<Page<AuditEvent>>("GET", "/audit/events", { query });
      cli.show(items, errorTable(items));
    });
}
