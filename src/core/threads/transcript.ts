import type { Message } from "../../shared/messages.ts";
import type { Scope, Transcript } from "../engine/run.ts";
import { addCheckpoint, headCheckpoint } from "./checkpoints.ts";
import { appendMessages, newestFirst, subAgentTip, type Tip } from "./messages.ts";
import { commit, type ThreadStore, updateRun } from "./store.ts";
import { findSummary, storeSummary } from "./summaries.ts";

interface StepOrigin {
  runId: string;
  agentId: string;
  path: string[];
  /** Set for a sub-agent, whose messages are stored beside the conversation and get no checkpoints. */
  key?: string;
}

/** Stores what one step of the loop produced, and logs it. */
export function storeStep(
  thread: ThreadStore,
  { runId, agentId, path, key }: StepOrigin,
  added: Message[],
): void {
  const parent = key === undefined ? headCheckpoint(thread) : undefined;
  const tip = key === undefined ? (parent?.lastMessage ?? null) : subAgentTip(thread, key);
  const messageSeqs = appendMessages(thread, tip, added, { runId, scope: key });
  const type = added[0]?.type;
  if (type !== "ai" && type !== "tool") return;

  const { log } = thread;
  for (const messageSeq of messageSeqs) log.append(runId, { type: "message", agentId, path, messageSeq });
  log.append(runId, { type: "step", agentId, path, name: type === "ai" ? "model" : "tools", messageSeqs });
  if (key !== undefined) return;
  const { id } = addCheckpoint(thread, parent, messageSeqs.at(-1) ?? tip, { source: "loop", runId, agentId });
  log.append(runId, { type: "checkpoint", checkpointId: id });
}

export function transcriptOf(thread: ThreadStore, runId: string, { agent, path, key }: Scope): Transcript {
  const tip = (): Tip =>
    key === undefined ? (headCheckpoint(thread)?.lastMessage ?? null) : subAgentTip(thread, key);
  return {
    newestFirst: ({ from, wholeTokens } = {}) => newestFirst(thread, from ?? tip(), wholeTokens),
    summaryAt: (seq) => findSummary(thread, seq),
    saveSummary: (summary) =>
      commit(thread, () => {
        storeSummary(thread, summary);
        thread.log.append(runId, { type: "summary", agentId: agent.id, path, messageSeq: summary.seq });
        updateRun(thread, runId, { stalls: 0 });
      }),
    append: (added) =>
      commit(thread, () => {
        storeStep(thread, { runId, agentId: agent.id, path, key }, added);
        updateRun(thread, runId, { stalls: 0 });
      }),
  };
}
