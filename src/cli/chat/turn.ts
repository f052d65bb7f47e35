import { AUTO_AGENT } from "../../shared/agents.ts";
import type { Decision, Interrupt } from "../../shared/approvals.ts";
import type { RunBody } from "../../shared/client.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { localTimezone } from "../../shared/timezone.ts";
import { note } from "../terminal/output.ts";
import { approvalMode, decide } from "./approvals.ts";
import { type Conversation, isSlashCommand } from "./conversation.ts";
import { reportTurn, type TurnReport } from "./report.ts";
import type { Turn } from "./run-view.ts";
import { describeHidden } from "./steps.ts";
import { streamRun } from "./stream-run.ts";

const newTurn = (isDirect: boolean): Turn => ({ calls: [], rejectedCalls: new Set(), isDirect });

/** The decisions are keyed by the approval's id, so the server cannot apply them to a later approval. */
function resumeRequest(
  conversation: Conversation,
  turn: Turn,
  { id }: Interrupt,
  decisions: Decision[],
): RunBody {
  for (const { type, tool_call_id } of decisions) {
    if (type === "reject" && tool_call_id) turn.rejectedCalls.add(tool_call_id);
  }
  return {
    command: { resume: { [id]: { decisions } } },
    // With no approval mode, the run keeps the one that it paused in.
    config: {
      configurable: { approval: conversation.autoApprove ? "auto" : undefined, timezone: localTimezone() },
    },
  };
}

/** Ends the paused run, so that nobody can later approve the calls that the user cancelled. */
async function endPausedRun({ client, threadId }: Conversation): Promise<void> {
  await client.request("POST", "/threads/{thread_id}/runs/wait", {
    params: { thread_id: threadId },
    body: { command: { goto: "__end__" } },
  });
}

/** Runs, asks for approval and runs again, until the turn ends or there is nobody to ask. */
async function runTurn(conversation: Conversation, turn: Turn, first?: RunBody): Promise<TurnReport> {
  for (let request = first; ; ) {
    const isWanted = !request || (await streamRun(conversation, turn, request));
    const { interrupt } = turn;
    if (!interrupt) {
      const isCancelled = turn.status === undefined || turn.status === "interrupted";
      return reportTurn(conversation, turn, isCancelled ? "cancelled" : "ended");
    }
    const decisions = isWanted ? await decide(conversation, interrupt) : "cancelled";
    if (decisions === "cancelled") await endPausedRun(conversation);
    if (typeof decisions === "string") return reportTurn(conversation, turn, decisions);
    request = resumeRequest(conversation, turn, interrupt, decisions);
  }
}

export function askQuestion(conversation: Conversation, question: string): Promise<TurnReport> {
  const files = conversation.attachments
    .splice(0)
    .map(({ id, name }) => ({ type: "file" as const, file_id: id, name }));
  const hidden = describeHidden(hideInText(question));
  if (hidden) note(hidden);
  const content = files.length > 0 ? [{ type: "text" as const, text: question }, ...files] : question;
  return runTurn(conversation, newTurn(isSlashCommand(conversation, question)), {
    assistant_id: conversation.agent ?? AUTO_AGENT,
    input: { messages: [{ role: "user", content }] },
    config: {
      configurable: {
        ...conversation.configurable,
        approval: approvalMode(conversation, question),
        enable_api_write: conversation.enableApiWrite,
        timezone: localTimezone(),
      },
    },
    if_not_exists: conversation.threadExists ? "reject" : "create",
  });
}

/** Resumes a paused run. With no `decisions`, the user is asked for them. */
export function resumeTurn(
  conversation: Conversation,
  interrupt: Interrupt,
  decisions?: Decision[],
): Promise<TurnReport> {
  const turn = { ...newTurn(false), interrupt };
  return runTurn(conversation, turn, decisions && resumeRequest(conversation, turn, interrupt, decisions));
}
