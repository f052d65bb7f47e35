import { wholeNumber } from "../../../cli/arguments.ts";
import { pendingInterrupt } from "../../../cli/chat/approvals.ts";
import { openConversation } from "../../../cli/chat/conversation.ts";
import { exitCodeOf } from "../../../cli/chat/report.ts";
import { resumeTurn } from "../../../cli/chat/turn.ts";
import type { Cli } from "../../../cli/cli.ts";
import { CliError } from "../../../cli/failure.ts";
import { expandId, shortId } from "../../../cli/ids.ts";
import { findThread, memberNames, type NameOf } from "../../../cli/lookup.ts";
import { itemsOf } from "../../../cli/pages.ts";
import { diffLines } from "../../../cli/terminal/diff.ts";
import { formatFields, formatTable } from "../../../cli/terminal/table.ts";
import { localTime } from "../../../cli/terminal/time.ts";
import type { Client } from "../../../shared/client.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { Change, ChangeDetail } from "../contract/changes.ts";

async function latestChanges(client: Client, count: number, service?: string): Promise<Change[]> {
  const changes: Change[] = [];
  for await (const change of itemsOf(client, "/changes", {
    query: { service, limit: Math.min(count, 100) },
  })) {
    if (changes.push(change) === count) break;
  }
  return changes;
}

const changeId = (client: Client, typed: string): Promise<string> =>
  expandId("change", typed, async () => (await latestChanges(client, LIMITS.pageItems)).map(({ id }) => id));

function changeTable(changes: Change[], nameOf: NameOf): string {
  if (changes.length === 0) return "No changes.";
  const rows = changes.map((change) => [
    shortId(change.id),
    localTime(change.timestamp),
    change.service,
    change.undone_by ? "undone" : change.status,
    nameOf(change.requested_by),
    nameOf(change.approved_by),
    `${change.method} ${URL.parse(change.url)?.pathname ?? change.url}`,
  ]);
  return formatTable(["CHANGE", "TIME", "SERVICE", "STATUS", "ASKED BY", "APPROVED BY", "REQUEST"], rows);
}

function changeText(change: ChangeDetail, nameOf: NameOf): string {
  const { status, http_status, undone_by, can_undo } = change;
  const facts = formatFields({
    Change: change.id,
    Time: localTime(change.timestamp),
    Service: change.service,
    Request: `${change.method} ${change.url}`,
    Status: http_status ? `${status} (HTTP ${http_status})` : status,
    "Asked by": nameOf(change.requested_by),
    "Approved by": nameOf(change.approved_by),
    Undo: undone_by ? `done, by change ${shortId(undone_by)}` : can_undo ? "possible" : "not possible",
  });
  const source = change.read_back ? "As read back:" : "As proposed, and not read back:";
  return [facts, "", source, ...diffLines(change.diff)].join("\n");
}

/** The server proposes the undo in a new thread of the user's, which is then resumed like any paused run. */
async function undo(
  cli: Cli,
  typed: string,
  { enableApiWrite }: { enableApiWrite?: boolean },
): Promise<void> {
  const client = cli.client();

  const { thread_id, reason } = await client.request("POST", "/changes/{change_id}/undo", {
    params: { change_id: await changeId(client, typed) },
    body: { enable_api_write: enableApiWrite },
  });
  const interrupt = pendingInterrupt(await findThread(client, thread_id));
  if (!interrupt) throw new CliError("tool_failed", reason ?? "The undo was answered somewhere else.");
  process.exitCode = exitCodeOf(await resumeTurn(openConversation(cli, { threadId: thread_id }), interrupt));
}

export function addChangeCommands(cli: Cli): void {
  const changes = cli.program.command("changes").description("list, show or undo the writes to services");

  changes
    .command("list")
    .description("list the writes, latest first")
    .option("-n, --limit <count>", "how many", wholeNumber(1, LIMITS.pageItems), 20)
    .option("--service <name>", "only those to this service")
    .action(async ({ limit, service }: { limit: number; service?: string }) => {
      const found = await latestChanges(cli.client(), limit, service);
      cli.show(found, changeTable(found, await memberNames(cli.client())));
    });

  changes
    .command("show <change>")
    .description("print a write, with each field before and after")
    .action(async (typed: string) => {
      const client = cli.client();
      const change = await client.request("GET", "/changes/{change_id}", {
        params: { change_id: await changeId(client, typed) },
      });
      cli.show(change, changeText(change, await memberNames(client)));
    });

  changes
    .command("undo <change>")
    .description("propose the inverse request, which needs approval like any write")
    .option("--enable-api-write", "unlock writes for this undo (admins only)")
    .action((typed: string, options: { enableApiWrite?: boolean }) => undo(cli, typed, options));
}
