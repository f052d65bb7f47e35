import { AUTO_AGENT } from "../../shared/agents.ts";
import type { Decision, Interrupt } from "../../shared/approvals.ts";
import type { RunBody } from "../../shared/client.ts";
import type { ToolResult } from "../../shared/messages.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { localTimezone } from "../../shared/timezone.ts";
import { CliError, toCliError } from "../failure.ts";
import { note } from "../terminal/output.ts";
import { approvalMode, decide } from "./approvals.ts";
import { type Conversation, isSlashCommand } from "./conversation.ts";
import { reportTurn, type TurnReport } from "./report.ts";
import { approvedPlans } from "./review.ts";
import type { Turn } from "./run-view.ts";
import { describeHidden, resultOf } from "./steps.ts";
import { streamRun } from "./stream-run.ts";

const newTurn = (isDirect: boolean): Turn => ({ calls: [], rejectedCalls: new Set(), plans: [], isDirect });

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

/** Resumes the run, and shows the progress of any plan that the decisions approve. False after Ctrl-C. */
async function streamResumed(
  conversation: Conversation,
  turn: Turn,
  interrupt: Interrupt,
  decisions: Decision[],
): Promise<boolean> {
  const request = resumeRequest(conversation, turn, interrupt, decisions);
  const planIds = approvedPlans(interrupt.value.action_requests, decisions);
  // A cancel would not wait for the write under way, so on Ctrl-C the plans are stopped first.
  const plansEnded = Promise.withResolvers<void>();
  const running = streamRun(conversation, turn, request, plansEnded.promise);
  const following = conversation.registry.plans
    ?.follow(conversation, planIds, running)
    .catch((error: unknown) => {
      // The run reports on its plans too, so it does not fail for want of their progress.
      const { message, hint } = toCliError(error);
      note([message, hint].filter(Boolean).join(" "), "yellow");
    });
  const [isWanted, followed] = await Promise.all([
    running,
    Promise.resolve(following).finally(plansEnded.resolve),
  ]);
  turn.plans.push(...(followed?.results ?? []));
  return isWanted;
}

/** Runs, asks for approval and runs again, until the turn ends or there is nobody to ask. */
async function runTurn(
  conversation: Conversation,
  turn: Turn,
  first?: Promise<boolean>,
): Promise<TurnReport> {
  for (let isWanted = (await first) ?? true; ; ) {
    const { interrupt } = turn;
    if (!interrupt) {
      const stoppedAPlan = !isWanted && turn.plans.some(({ status }) => status !== "success");
      const isCancelled = stoppedAPlan || turn.status === undefined || turn.status === "interrupted";
      return reportTurn(conversation, turn, isCancelled ? "cancelled" : "ended");
    }
    const decisions = isWanted ? await decide(conversation, interrupt) : "cancelled";
    if (decisions === "cancelled") await endPausedRun(conversation);
    if (typeof decisions === "string") return reportTurn(conversation, turn, decisions);
    isWanted = await streamResumed(conversation, turn, interrupt, decisions);
  }
}

function questionRequest(conversation: Conversation, question: string): RunBody {
  const files = conversation.attachments
    .splice(0)
    .map(({ id, name }) => ({ type: "file" as const, file_id: id, name }));
  const hidden = describeHidden(hideInText(question));
  if (hidden) note(hidden);
  const content = files.length > 0 ? [{ type: "text" as const, text: question }, ...files] : question;
  return {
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
  };
}

export function askQuestion(conversation: Conversation, question: string): Promise<TurnReport> {
  const turn = newTurn(isSlashCommand(conversation, question));
  return runTurn(conversation, turn, streamRun(conversation, turn, questionRequest(conversation, question)));
}

/** Runs a slash command that only reads, and gives its result without printing it. */
export async function readByCommand(conversation: Conversation, command: string): Promise<ToolResult> {
  const turn = newTurn(true);
  const isWanted = await streamRun(conversation, turn, questionRequest(conversation, command));
  if (turn.interrupt) await endPausedRun(conversation);
  if (!isWanted) throw new CliError("cancelled", "Nothing was changed.");
  if (turn.failure) throw new CliError(turn.failure.error, turn.failure.message);
  if (turn.interrupt) throw new CliError("usage", "That request is a write, where a read is needed.");
  if (turn.last?.type !== "tool") throw new CliError("tool_failed", "The read was cancelled.");
  return resultOf(turn.last);
}

/** Resumes a paused run. With no `decisions`, the user is asked for them. */
export function resumeTurn(
  conversation: Conversation,
  interrupt: Interrupt,
  decisions?: Decision[],
): Promise<TurnReport> {
  const turn = { ...newTurn(false), interrupt };
  return runTurn(conversation, turn, decisions && streamResumed(conversation, turn, interrupt, decisions));
}
