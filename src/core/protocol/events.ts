import type { Interrupt } from "../../shared/approvals.ts";
import type { Message, ToolCall } from "../../shared/messages.ts";
import type { RunFailure, RunStatus } from "../../shared/runs.ts";
import type { Summary, SummaryEvent } from "../../shared/summaries.ts";
import type { Values } from "../../shared/threads.ts";
import type { Delta } from "../models/delta.ts";

/** Which agent an event is about: the thread's own when `path` is empty, else a sub-agent. */
interface Origin {
  agentId: string;
  path: string[];
}

export type StepName = "model" | "tools";

export interface RunEnded {
  type: "run_ended";
  agentId: string;
  status: RunStatus;
  error?: RunFailure;
  paused?: boolean;
}

/** What a thread's log holds. Events refer to stored messages and checkpoints without copying them. */
export type ThreadEvent =
  | { type: "run_started"; agentId: string; attempt: number }
  | (Origin & { type: "delta"; messageId: string; delta: Delta })
  | (Origin & { type: "tool_started"; call: ToolCall })
  | (Origin & { type: "message"; messageSeq: number })
  | (Origin & { type: "step"; name: StepName; messageSeqs: number[] })
  | (Origin & { type: "summarising" })
  | (Origin & { type: "summary"; messageSeq: number })
  | { type: "checkpoint"; checkpointId: string }
  | { type: "interrupt"; interrupt: Interrupt }
  | { type: "answered"; interruptId: string }
  | RunEnded;

export type LoggedEvent = ThreadEvent & { seq: number; runId: string; at: number };

export interface CheckpointContent {
  id: string;
  parentId: string | null;
  step: number;
  source: string;
  values(): Values;
}

/** Resolves what events refer to. Each is `undefined` once a rollback has removed it. */
export interface EventLookup {
  message(seq: number): Message | undefined;
  summary(seq: number): Summary | undefined;
  checkpoint(id: string): CheckpointContent | undefined;
}

export function summaryEventsOf(event: LoggedEvent, lookup: EventLookup): SummaryEvent[] {
  if (event.type === "summarising") return [{ type: "summarising" }];
  const summary = event.type === "summary" && lookup.summary(event.messageSeq);
  return summary ? [{ type: "summary", summary }] : [];
}

export const namespaceOf = (path: string[]): string[] => path.map((callId) => `tools:${callId}`);
