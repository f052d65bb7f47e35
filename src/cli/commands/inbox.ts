import type { Approval } from "../../shared/approvals.ts";
import { withLeaveOut } from "../arguments.ts";
import { omittedLines, reviewLines, teamNoteLines } from "../chat/review.ts";
import { type Cli, sessionOf } from "../cli.ts";
import { CliError } from "../failure.ts";
import { expandId, shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { listApprovals, memberNames, type NameOf } from "../lookup.ts";
import { joinLines } from "../terminal/lines.ts";
import { note } from "../terminal/output.ts";
import { formatTable } from "../terminal/table.ts";
import { localTime } from "../terminal/time.ts";
import { approve, reject } from "./inbox-answer.ts";

function approvalTable(approvals: Approval[], nameOf: NameOf): string {
  if (approvals.length === 0) return "No writes are waiting.";
  const rows = approvals.flatMap(({ id, requested_by, expires_at, can_approve, action_requests }) =>
    action_requests.map(({ description }) => [
      shortId(id),
      nameOf(requested_by),
      localTime(expires_at),
      can_approve ? "you" : "another admin",
      description,
    ]),
  );
  return formatTable(["APPROVAL", "ASKED BY", "EXPIRES", "WAITS FOR", "REQUEST"], rows);
}

async function reviewText(cli: Cli, { action_requests }: Approval): Promise<string> {
  const reviews = action_requests.map(async (request) =>
    joinLines([
      ...(await reviewLines(sessionOf(cli), request)),
      ...teamNoteLines(request),
      ...omittedLines(request),
    ]),
  );
  return (await Promise.all(reviews)).join("\n\n");
}

async function findApproval(cli: Cli, typed: string): Promise<Approval> {
  const approvals = await listApprovals(cli.client());
  const id = await expandId("approval", typed, async () => approvals.map((each) => each.id));
  const approval = approvals.find((each) => each.id === id);
  if (approval) return approval;
  throw new CliError(
    "not_found",
    "That approval is not waiting. It was answered or withdrawn, or has expired.",
  );
}

export function addInboxCommands(cli: Cli): void {
  const inbox = cli.program
    .command("approvals")
    .description("see and decide the writes that wait for approval");

  inbox
    .command("list")
    .description("list your waiting writes or, as an admin, everyone's")
    .action(async () => {
      const approvals = await listApprovals(cli.client());
      cli.show(approvals, approvalTable(approvals, await memberNames(cli.client())));
    });

  inbox
    .command("show <approval>")
    .description("print each write's request and diff, or a plan's summary")
    .action(async (typed: string) => {
      const approval = await findApproval(cli, typed);
      const nameOf = await memberNames(cli.client());
      cli.show(approval, `Asked by ${nameOf(approval.requested_by)}\n\n${await reviewText(cli, approval)}`);
      const command = followUp(cli.options(), "approvals", "approve", approval.id);
      note(`${approval.can_approve ? "To approve" : "It waits for another admin, who can run"}: ${command}`);
    });

  withLeaveOut(inbox.command("approve <approval>"))
    .description("send its writes, and let the run go on")
    .action(async (typed: string, { leaveOut }: { leaveOut?: number[] }) =>
      approve(cli, await findApproval(cli, typed), leaveOut),
    );

  inbox
    .command("reject <approval>")
    .description("send nothing, and let the run go on")
    .option("--reason <text>", "tell the agent why")
    .action(async (typed: string, { reason }: { reason?: string }) =>
      reject(cli, await findApproval(cli, typed), reason),
    );
}
