import type { Approval, Decision } from "../../shared/approvals.ts";
import type { Cli } from "../cli.ts";
import { CliError, EXIT } from "../failure.ts";
import { expandId, shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { listApprovals, memberNames, type NameOf } from "../lookup.ts";
import { proposalLines } from "../terminal/diff.ts";
import { note } from "../terminal/output.ts";
import { formatTable } from "../terminal/table.ts";
import { localTime } from "../terminal/time.ts";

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

const reviewText = ({ action_requests }: Approval): string =>
  action_requests
    .flatMap(({ proposal, args }) => (proposal ? [proposalLines(proposal, args.body)] : []))
    .map((lines) => lines.map(({ text }) => text).join("\n"))
    .join("\n\n");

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

async function answer(cli: Cli, typed: string, decision: Decision): Promise<void> {
  const { id, action_requests } = await findApproval(cli, typed);
  const outcome = await cli
    .client()
    .request("POST", "/approvals/{approval_id}", { params: { approval_id: id }, body: decision });
  const isRejection = decision.type === "reject";
  const lines = outcome.results.map(({ tool_call_id, status, reason, change_id }) => {
    const request = action_requests.find((each) => each.tool_call_id === tool_call_id)?.description;
    if (isRejection) return `Rejected ${request}`;
    if (status === "success") return `Applied ${request} as change ${shortId(change_id ?? null)}`;
    return `✗ ${request}: ${reason ?? "It has not been sent yet."}`;
  });
  cli.show(outcome, lines.join("\n"));
  if (!isRejection && outcome.results.some(({ status }) => status !== "success"))
    process.exitCode = EXIT.failed;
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
    .description("print each write's request and diff")
    .action(async (typed: string) => {
      const approval = await findApproval(cli, typed);
      const nameOf = await memberNames(cli.client());
      cli.show(approval, `Asked by ${nameOf(approval.requested_by)}\n\n${reviewText(approval)}`);
      const command = followUp(cli.options(), "approvals", "approve", approval.id);
      note(`${approval.can_approve ? "To approve" : "It waits for another admin, who can run"}: ${command}`);
    });

  inbox
    .command("approve <approval>")
    .description("send its writes, and let the run go on")
    .action((typed: string) => answer(cli, typed, { type: "approve" }));

  inbox
    .command("reject <approval>")
    .description("send nothing, and let the run go on")
    .option("--reason <text>", "tell the agent why")
    .action((typed: string, { reason }: { reason?: string }) =>
      answer(cli, typed, { type: "reject", message: reason }),
    );
}
