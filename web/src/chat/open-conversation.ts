import { create } from "zustand";
import type { StreamEvent } from "../../../src/shared/client.ts";
import type { Run } from "../../../src/shared/runs.ts";
import type { ThreadState } from "../../../src/shared/threads.ts";
import { api, hasStatus, recheckSignIn } from "../lib/api.ts";
import { registered } from "../lib/module.ts";
import { setCurrentThread } from "../lib/saved-state.ts";
import { applyEvent, type Conversation, emptyConversation } from "./conversation.ts";
import { refreshThreads } from "./threads/thread-queries.ts";

// Only the open thread is followed. A run goes on without us, and opening its thread again replays it.

export const useConversation = create<Conversation>(() => emptyConversation(null, "idle"));

let following = new AbortController();

/** Aborts whatever was updating the conversation, and returns the signal for the caller's own updates. */
export function takeOver(): AbortSignal {
  following.abort();
  following = new AbortController();
  return following.signal;
}

/** Applies a run's events to the conversation. `isOurs` is true if this page started the run, and false for a replay. */
export async function follow(
  events: AsyncIterable<StreamEvent>,
  signal: AbortSignal,
  isOurs = false,
): Promise<void> {
  for await (const event of events) {
    signal.throwIfAborted();
    useConversation.setState((conversation) => applyEvent(conversation, event), true);
    for (const notify of registered("onRunEvent")) notify(event, isOurs);
    if (event.event === "metadata" || event.event === "end") void refreshThreads();
  }
}

/** The newest run, and the one that is under way or else next in the queue. */
export async function findRuns(
  threadId: string,
  signal?: AbortSignal,
): Promise<{ newest?: Run; active?: Run }> {
  const runs = await api.request("GET", "/threads/{thread_id}/runs", {
    params: { thread_id: threadId },
    signal,
  });
  return {
    newest: runs[0],
    active: runs.findLast(({ status }) => status === "running" || status === "pending"),
  };
}

function stoppedRunId({ values, metadata }: ThreadState, newest: Run | undefined): string | undefined {
  if (newest?.status !== "interrupted") return undefined;
  // A run that was cancelled while still queued added nothing to the conversation.
  const endsOnIt = metadata.run_id === newest.run_id || values.messages?.at(-1)?.type === "human";
  return endsOnIt ? newest.run_id : undefined;
}

function showState(state: ThreadState, run: Run | undefined, newest: Run | undefined): void {
  const { values, interrupts, tasks, checkpoint } = state;
  useConversation.setState({
    phase: run ? "running" : "idle",
    runId: run?.run_id,
    head: checkpoint?.checkpoint_id,
    main: { messages: values.messages ?? [], summary: values.summary },
    stoppedRunId: stoppedRunId(state, newest),
    interrupt: interrupts[0],
    failure: tasks[0]?.error ?? undefined,
    linkError: undefined,
  });
}

/** Shows the thread as the server has it, and follows its runs until none is left. */
export async function catchUp(threadId: string, signal: AbortSignal = takeOver()): Promise<void> {
  try {
    for (;;) {
      // In this order, a run that ends between the two requests is still replayed to its end.
      const { active: run, newest } = await findRuns(threadId, signal);
      const state = await api.request("GET", "/threads/{thread_id}/state", {
        params: { thread_id: threadId },
        signal,
      });
      signal.throwIfAborted();
      showState(state, run, newest);
      if (!run) return;
      await follow(api.replayRun(threadId, run.run_id, signal), signal);
    }
  } catch (error) {
    if (signal.aborted) return;
    recheckSignIn(error);
    if (hasStatus(error, 404) || hasStatus(error, 422)) {
      useConversation.setState(emptyConversation(threadId, "missing"), true);
      setCurrentThread(null);
    } else useConversation.setState({ phase: "idle", linkError: error });
  }
}

export function openConversation(threadId: string | null): void {
  setCurrentThread(threadId);
  if (useConversation.getState().threadId === threadId) return;
  const signal = takeOver();
  for (const notify of registered("onThreadChange")) notify();
  useConversation.setState(emptyConversation(threadId, threadId ? "loading" : "idle"), true);
  if (threadId) void catchUp(threadId, signal);
}
