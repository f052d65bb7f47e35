import { type PeriodOptions, wholeNumber, withPeriod } from "../../../cli/arguments.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError, EXIT } from "../../../cli/failure.ts";
import { expandId, shortId } from "../../../cli/ids.ts";
import { findThread, listTeammates, memberNames, type NameOf, pickMember } from "../../../cli/lookup.ts";
import { allItems } from "../../../cli/pages.ts";
import { formatTable } from "../../../cli/terminal/table.ts";
import { duration, localTime } from "../../../cli/terminal/time.ts";
import { credits } from "../../../cli/terminal/values.ts";
import type { AuditEvent } from "../../../shared/audit.ts";
import type { Client } from "../../../shared/client.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { plural } from "../../../shared/text.ts";
import type { UsageSummary } from "../../billing/contract/usage.ts";
import type { AuditVerdict } from "../contract/audit-log.ts";
import { detailOf } from "./log/events.ts";
import { type RunSummary, recentRuns } from "./log/runs.ts";

interface EventOptions extends PeriodOptions {
  limit: number;
  type?: string;
  member?: string;
}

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

function eventTable(events: AuditEvent[], nameOf: NameOf): string {
  if (events.length === 0) return "No events.";
  const rows = events.map((event) => [
    event.seq,
    localTime(event.timestamp),
    nameOf(event.user_id),
    shortId(event.run_id) || "-",
    event.event_type,
    detailOf(event, nameOf),
  ]);
  return formatTable(["EVENT", "TIME", "MEMBER", "RUN", "TYPE", "DETAIL"], rows);
}

function verdictText({ events, head, problem }: AuditVerdict): string {
  const intact = plural(events, "event");
  return problem
    ? `The audit log is broken. ${problem.message}\nFound intact: ${intact}.`
    : `The audit log is intact: ${intact}.\nHead: ${head}`;
}

function timeline(first: AuditEvent, events: AuditEvent[], { total }: UsageSummary): string {
  const rows = events.map((event) => [
    `+${duration(Date.parse(event.timestamp) - Date.parse(first.timestamp))}`,
    event.agent_id ?? "-",
    event.event_type,
    detailOf(event),
  ]);
  const heading = `Run      ${first.run_id}\nThread   ${first.thread_id}\nStarted  ${localTime(first.timestamp)}`;
  return `${heading}\nCost     ${credits(total.credits)}\n\n${formatTable(undefined, rows)}`;
}

async function findRunId(client: Client, typed: string | undefined): Promise<string | undefined> {
  const latest = async (count: number): Promise<string[]> =>
    (await recentRuns(client, count)).map(({ run_id }) => run_id);
  return typed === undefined ? (await latest(1))[0] : expandId("run", typed, () => latest(LIMITS.pageItems));
}

export function addLogCommands(cli: Cli): void {
  const log = cli.program.command("log").description("read or check the audit log");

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
      const events = runId ? await allItems(client, "/audit/events", { query: { run_id: runId } }) : [];
      if (!events[0]) throw new CliError("not_found", `The log has no ${typed ? `run ${typed}` : "runs"}.`);
      const usage = await client.request("GET", "/usage/summary", { query: { run_id: runId } });
      cli.show(events, timeline(events[0], events, usage));
    });

  log
    .command("errors")
    .description("list the latest failed runs and tool calls")
    .option("-n, --limit <count>", "how many", parseLimit, 20)
    .action(async ({ limit }: { limit: number }) => {
      const query = { failed: true, limit };
      const { items } = await cli.client().request("GET", "/audit/events", { query });
      cli.show(items, errorTable(items));
    });

  withPeriod(log.command("events"))
    .description("list the latest events of any kind, such as sign-ins and admin changes")
    .option("-n, --limit <count>", "how many", parseLimit, 20)
    .option("--type <types>", "only these, such as key_created,key_revoked")
    .option("--member <email>", "only this member's")
    .action(async ({ type, member, ...filter }: EventOptions) => {
      const client = cli.client();
      const user_id = member && pickMember(member, await listTeammates(client)).user_id;
      const query = { ...filter, user_id, event_type: type?.split(",") };
      const { items } = await client.request("GET", "/audit/events", { query });
      cli.show(items, eventTable(items, await memberNames(client)));
    });

  log
    .command("verify")
    .description("check that no event was edited, removed or added")
    .action(async () => {
      const verdict = await cli.client().request("GET", "/audit/verify");
      cli.show(verdict, verdictText(verdict));
      if (!verdict.ok) process.exitCode = EXIT.failed;
    });
}
