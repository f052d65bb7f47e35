import { pendingInterrupt } from "../../../../cli/chat/approvals.ts";
import { openConversation } from "../../../../cli/chat/conversation.ts";
import { exitCodeOf } from "../../../../cli/chat/report.ts";
import { resumeTurn } from "../../../../cli/chat/turn.ts";
import type { Cli } from "../../../../cli/cli.ts";
import { CliError } from "../../../../cli/failure.ts";
import { findThread } from "../../../../cli/lookup.ts";
import type { UndoProposal } from "../../contract/changes.ts";

export interface UnlockOptions {
  enableApiWrite?: boolean;
}

/** The server proposes an undo in a new thread of the user's, which is then resumed like any paused run. */
export async function reviewUndo(cli: Cli, { thread_id, reason }: UndoProposal): Promise<void> {
  const interrupt = pendingInterrupt(await findThread(cli.client(), thread_id));
  if (!interrupt) throw new CliError("tool_failed", reason ?? "The undo was answered somewhere else.");
  process.exitCode = exitCodeOf(await resumeTurn(openConversation(cli, { threadId: thread_id }), interrupt));
}
