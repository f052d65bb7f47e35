import type { Command } from "commander";
import type { Decision } from "../../shared/approvals.ts";
import { withLeaveOut } from "../arguments.ts";
import { pendingInterrupt } from "../chat/approvals.ts";
import { openConversation } from "../chat/conversation.ts";
import { exitCodeOf } from "../chat/report.ts";
import { approveAll } from "../chat/review.ts";
import { resumeTurn } from "../chat/turn.ts";
import type { Cli } from "../cli.ts";
import { CliError, EXIT } from "../failure.ts";
import { followUp } from "../invocation.ts";
import { findThread } from "../lookup.ts";

interface DecisionOptions {
  reason?: string;
  autoApprove?: boolean;
  leaveOut?: number[];
}

function addDecisionCommand(cli: Cli, type: "approve" | "reject"): Command {
  return cli.program
    .command(type)
    .description(`${type} what a paused run is waiting for, and show the rest`)
    .argument("<thread>", "the thread's id")
    .argument("<approval>", "the approval's id, which the paused command and `threads show` print")
    .option("--auto-approve", "run later tools without asking, except writes to an outside service")
    .action(async (threadId: string, approvalId: string, options: DecisionOptions) => {
      const { reason, autoApprove, leaveOut } = options;
      const thread = await findThread(cli.client(), threadId);
      const interrupt = pendingInterrupt(thread);
      if (interrupt?.id !== approvalId) {
        throw new CliError(
          "no_pending_approval",
          "That approval is not waiting. It was already answered, or the thread moved on.",
          `To see where it stands: ${followUp(cli.options(), "threads", "show", threadId)}`,
        );
      }
      const conversation = openConversation(cli, { threadId: thread.thread_id, autoApprove });
      const requests = interrupt.value.action_requests;
      const decisions =
        type === "approve"
          ? await approveAll(conversation, requests, leaveOut)
          : requests.map(
              ({ tool_call_id }): Decision => ({ type, tool_call_id, message: reason || undefined }),
            );
      const report = await resumeTurn(conversation, interrupt, decisions);
      process.exitCode = type === "reject" && report.status === "rejected" ? EXIT.ok : exitCodeOf(report);
    });
}

export function addApprovalCommands(cli: Cli): void {
  withLeaveOut(addDecisionCommand(cli, "approve"));
  addDecisionCommand(cli, "reject").option("--reason <text>", "tell the agent why");
}
