import { cutFields, cutOf } from "../../shared/cut-answers.ts";
import { type ToolResult, textOf } from "../../shared/messages.ts";
import type { RunFailure } from "../../shared/runs.ts";
import { EXIT, exitCodeFor } from "../failure.ts";
import type { SavedFile } from "../files/save.ts";
import { shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { note, printError, printJson } from "../terminal/output.ts";
import { withStatus } from "../terminal/status.ts";
import { showPause } from "./approvals.ts";
import type { Conversation } from "./conversation.ts";
import { saveMadeFiles } from "./made-files.ts";
import { printResult, rowsToShow, wholeResult } from "./results.ts";
import type { Turn } from "./run-view.ts";
import { formatSources } from "./sources.ts";
import { resultOf } from "./steps.ts";

const EXIT_BY_OUTCOME = {
  success: EXIT.ok,
  error: EXIT.failed,
  rejected: EXIT.failed,
  paused: EXIT.paused,
  cancelled: EXIT.cancelled,
} as const;

type TurnOutcome = keyof typeof EXIT_BY_OUTCOME;

export interface TurnReport {
  status: TurnOutcome;
  error?: RunFailure;
  /** A slash command's result. */
  result?: ToolResult;
  files?: SavedFile[];
}

export const exitCodeOf = ({ status, error }: TurnReport): number =>
  error ? exitCodeFor(error.error) : EXIT_BY_OUTCOME[status];

async function reportOf(
  { client, options }: Conversation,
  { failure, last, rejectedCalls }: Turn,
): Promise<TurnReport> {
  if (failure) return { status: "error", error: failure };
  // Only a slash command ends on a tool's message.
  if (last?.type !== "tool") return { status: "success" };
  if (rejectedCalls.has(last.tool_call_id)) return { status: "rejected" };
  const result = resultOf(last);
  if (result.status !== "success")
    return { status: "error", error: { error: "tool_failed", message: result.reason }, result };
  return {
    status: "success",
    result: await withStatus("Fetching rows", wholeResult(client, result, rowsToShow(options))),
  };
}

function noteSources({ registry }: Conversation, { calls }: Turn): void {
  const sources = calls.flatMap(
    ({ name, result }) => (result && registry.resultViews[name]?.sources?.(result)) ?? [],
  );
  const citations = [...new Set(sources.map(({ citation }) => citation))].map((citation) => ({ citation }));
  if (citations.length > 0) note(`Sources:\n${formatSources(citations)}`);
}

/** Saves the turn's files. If one cannot be saved the turn fails, so that a script does not go on without it. */
async function withFiles(conversation: Conversation, turn: Turn, report: TurnReport): Promise<TurnReport> {
  if (report.status === "cancelled") return report;
  const { files, failure } = await saveMadeFiles(conversation, turn);
  if (failure && report.status === "success")
    return { ...report, files, status: "error", error: { error: "not_written", message: failure } };
  return files.length > 0 ? { ...report, files } : report;
}

/** Prints what the stream has not shown: a command's result, a failure, a pause, or all of it as JSON. */
export async function reportTurn(
  conversation: Conversation,
  turn: Turn,
  ending: "ended" | "paused" | "cancelled",
): Promise<TurnReport> {
  const ran: TurnReport = ending === "ended" ? await reportOf(conversation, turn) : { status: ending };
  if (ran.result && turn.last?.type === "tool" && !conversation.options.json) {
    const view = conversation.registry.resultViews[turn.last.name];
    if (ran.error) view?.printFailure?.(ran.result, conversation.options);
    else printResult(ran.result, conversation.options, view);
  }
  const plans = ending === "cancelled" ? turn.plans : [];
  if (!conversation.options.json)
    for (const plan of plans) conversation.registry.plans?.printEnding(plan, conversation.options);
  if (!turn.isDirect) noteSources(conversation, turn);
  const report = await withFiles(conversation, turn, ran);
  const { status, error } = report;
  const interrupt = status === "paused" ? turn.interrupt : undefined;
  const hasAnswer = ran.status === "success" || cutOf(turn.last) === "stopped";
  const answer = hasAnswer && turn.last?.type === "ai" ? turn.last : undefined;

  if (error) printError(error.message);
  const commands = interrupt && (await showPause(conversation, interrupt));
  if (status === "cancelled") note("Cancelled.", "yellow");
  if (status === "rejected") note("Nothing was run.", "yellow");
  const cut = cutFields(answer);
  if (cut.incomplete_because) {
    const command = followUp(conversation.options, "--thread", shortId(conversation.threadId), "continue");
    note(`${cut.incomplete_because} Say "continue" to get the rest: ${command}`, "yellow");
  }

  if (conversation.options.json) {
    printJson({
      ...report,
      answer: answer ? textOf(answer.content) : null,
      ...cut,
      thread_id: conversation.threadId,
      run_id: turn.runId ?? null,
      agent_id: turn.agentId ?? null,
      tool_calls: turn.calls,
      summary: turn.summary,
      ...(turn.plans.length > 0 && { plans: turn.plans }),
      ...(interrupt && { interrupt, ...commands }),
    });
  }
  return report;
}
