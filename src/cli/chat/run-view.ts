import type { Interrupt } from "../../shared/approvals.ts";
import type { StreamEvent } from "../../shared/client.ts";
import type { JsonObject } from "../../shared/common.ts";
import { type Message, type ToolMessage, type ToolResult, textOf } from "../../shared/messages.ts";
import type { RunFailure, RunStatus } from "../../shared/runs.ts";
import { describeSummary, type Summary, type SummaryEvent } from "../../shared/summaries.ts";
import { shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { endLine, note, write } from "../terminal/output.ts";
import { plainTextStream } from "../terminal/plain-text.ts";
import { clearStatus, setStatus } from "../terminal/status.ts";
import type { Conversation } from "./conversation.ts";
import { describeCall, describeHidden, describeResult, resultOf } from "./steps.ts";

export interface CallReport {
  id: string;
  name: string;
  /** Missing for a call that was refused before it began. */
  args?: JsonObject;
  result?: ToolResult;
}

/** What has happened since a question was asked. A turn can span several runs, since each approval starts a new one. */
export interface Turn {
  runId?: string;
  agentId?: string;
  status?: RunStatus;
  failure?: RunFailure;
  interrupt?: Interrupt;
  /** The newest message of the thread's own agent. */
  last?: Message;
  /** The summary of earlier messages, if one was made or tried during the turn. */
  summary?: Summary;
  calls: CallReport[];
  rejectedCalls: Set<string>;
  /** How each plan that was approved here ended. */
  plans: ToolResult[];
  /** The question is a slash command. Its result is the answer, so no progress lines are printed. */
  isDirect: boolean;
}

interface Metadata {
  run_id: string;
  agent_id: string;
}

interface Chunk {
  type: string;
  content: Message["content"];
  additional_kwargs?: { reasoning_content?: string };
}

type Updates = { __interrupt__?: Interrupt[] } & Partial<Record<"model" | "tools", { messages: Message[] }>>;

type ToolEvent = { toolCallId: string; name: string } & (
  | { event: "on_tool_start"; input: JsonObject }
  | { event: "on_tool_end"; output: ToolMessage }
);

/** Returns a function that shows each event of one run and records it in `turn`. */
export function runView(conversation: Conversation, turn: Turn): (event: StreamEvent) => void {
  let makePlain = plainTextStream();
  let hasStarted = false;
  let isSummaryNew = false;
  let activity: string | undefined;

  function setActivity(label: string | undefined): void {
    if (label === activity) return;
    activity = label;
    clearStatus();
    if (!label) return;
    endLine();
    setStatus(label);
  }

  function onStart({ run_id, agent_id }: Metadata): void {
    if (hasStarted)
      note("The server restarted the run. Any unfinished text above is replaced by what follows.", "yellow");
    hasStarted = true;
    makePlain = plainTextStream();
    Object.assign(turn, { runId: run_id, agentId: agent_id });
    conversation.threadExists = true;
    if (!turn.isDirect && conversation.announcedAgent !== agent_id) {
      note(`[${agent_id}]`);
      conversation.announcedAgent = agent_id;
    }
    setActivity("Working");
  }

  function onSummary(event: SummaryEvent, depth: number): void {
    if (event.type === "summarising") setActivity("Summarising earlier messages");
    else if (depth === 0) [turn.summary, isSummaryNew] = [event.summary, true];
    else if (event.summary.notice) note("  ".repeat(depth) + event.summary.notice, "yellow");
  }

  /** A summary can be made in several pieces, so it is announced once the run has gone on. */
  function showSummary(): void {
    if (!isSummaryNew || !turn.summary) return;
    isSummaryNew = false;
    const command = followUp(conversation.options, "threads", "summary", shortId(conversation.threadId));
    note(`${describeSummary(turn.summary)} To read it: ${command}`, turn.summary.notice ? "yellow" : "dim");
  }

  function onChunk({ type, content, additional_kwargs }: Chunk): void {
    if (type !== "ai") return;
    showSummary();
    if (additional_kwargs?.reasoning_content && activity) setActivity("Thinking");
    const text = conversation.options.json ? "" : makePlain(textOf(content));
    if (text === "") return;
    setActivity(undefined);
    write(text);
  }

  function onUpdates({ __interrupt__, model, tools }: Updates): void {
    showSummary();
    turn.interrupt = __interrupt__?.[0] ?? turn.interrupt;
    turn.last = (model ?? tools)?.messages.at(-1) ?? turn.last;
    makePlain = plainTextStream();
    setActivity("Working");
  }

  function onTool(event: ToolEvent, depth: number): void {
    const { toolCallId: id, name } = event;
    const show = (line: string, style?: "red"): void => {
      if (!turn.isDirect) note("  ".repeat(depth) + line, style);
    };
    const known = turn.calls.find((call) => call.id === id && !call.result);
    const call = known ?? { id, name };
    if (!known) turn.calls.push(call);
    if (event.event === "on_tool_end") {
      call.result = resultOf(event.output);
      if (turn.rejectedCalls.has(id)) show(`✗ ${describeCall(name, {})}: rejected`);
      else
        show(
          describeResult(name, call.result, conversation.registry.resultViews[name]),
          call.result.status === "success" ? undefined : "red",
        );
      const hidden = describeHidden(textOf(event.output.content), call.result.secrets_hidden);
      if (hidden) show(`  ${hidden}`);
    } else if (!known) {
      // A call to a sub-agent starts again after each approval inside it, and is shown only once.
      call.args = event.input;
      show(`→ ${describeCall(name, event.input)}`);
    }
  }

  return ({ event, path, data }) => {
    if (event === "tools") onTool(data as ToolEvent, path.length);
    else if (event === "custom") onSummary(data as SummaryEvent, path.length);
    else if (path.length > 0) return;
    else if (event === "metadata") onStart(data as Metadata);
    else if (event === "messages") onChunk((data as [Chunk])[0]);
    else if (event === "updates") onUpdates(data as Updates);
    else if (event === "error") turn.failure = data as RunFailure;
    else if (event === "end") turn.status = (data as { status: RunStatus }).status;
    if (event === "end") showSummary();
  };
}
