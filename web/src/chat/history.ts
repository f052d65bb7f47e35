import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { ThreadState } from "../../../src/shared/threads.ts";
import { api } from "../lib/api.ts";
import { type Fork, forksOf, type TreeNode } from "./branches.ts";
import { useConversation } from "./open-conversation.ts";

/** Each state repeats the whole conversation, so history is read a little at a time. */
const HISTORY_PAGE = 5;

const RUNS_SEARCHED = 1000;

/** A thread's states on all branches, newest first. */
export async function* history(
  threadId: string,
  filter: { metadata?: JsonObject },
  signal?: AbortSignal,
): AsyncGenerator<ThreadState> {
  for (let before: string | undefined; ; ) {
    const states = await api.request("POST", "/threads/{thread_id}/history", {
      params: { thread_id: threadId },
      body: { ...filter, limit: HISTORY_PAGE, before },
      signal,
    });
    yield* states;
    if (states.length < HISTORY_PAGE) return;
    before = states.at(-1)?.checkpoint?.checkpoint_id;
  }
}

/** The part of a run's request that starts a branch. `branched_from` lets the app skip reading the history of a thread with no branches. */
export const branchFrom = (
  checkpoint: ThreadState["checkpoint"],
): { checkpoint: typeof checkpoint; metadata: JsonObject } => ({
  checkpoint,
  metadata: { branched_from: checkpoint?.checkpoint_id },
});

async function oldestFork(threadId: string, signal: AbortSignal): Promise<string | undefined> {
  const query = { limit: RUNS_SEARCHED };
  const runs = await api.request("GET", "/threads/{thread_id}/runs", {
    params: { thread_id: threadId },
    query,
    signal,
  });
  const forks = runs.map(({ metadata }) => metadata.branched_from);
  return forks.filter((id) => typeof id === "string").sort()[0];
}

function nodeOf({ checkpoint, parent_checkpoint, values: { messages = [] } }: ThreadState): TreeNode {
  return {
    id: checkpoint?.checkpoint_id ?? "",
    parentId: parent_checkpoint?.checkpoint_id,
    turnId: messages.findLast(({ type }) => type === "human")?.id,
    part: messages.at(-1)?.type === "human" ? "question" : "answer",
  };
}

/** A checkpoint never changes, so only those that are new since the last time are read. */
let known: { threadId: string; root: string; nodes: TreeNode[] } | undefined;

async function readTree(threadId: string, signal: AbortSignal): Promise<TreeNode[]> {
  const root = await oldestFork(threadId, signal);
  if (!root) return [];
  const old = known?.threadId === threadId && known.root === root ? known.nodes : [];
  const added: TreeNode[] = [];
  for await (const state of history(threadId, {}, signal)) {
    const node = nodeOf(state);
    if (node.id <= (old.at(-1)?.id ?? root)) break;
    added.push(node);
  }
  known = { threadId, root, nodes: [...old, ...added.reverse()] };
  return known.nodes;
}

/** Where the open conversation has other versions. */
export function useForks(): Fork[] {
  const threadId = useConversation((conversation) => conversation.threadId);
  const head = useConversation((conversation) => conversation.head);
  const { data } = useQuery({
    queryKey: ["tree", threadId, head],
    queryFn: ({ signal }) => (threadId ? readTree(threadId, signal) : []),
    enabled: head !== undefined,
    placeholderData: keepPreviousData,
    // What was read at this head before may lack the branches made since.
    gcTime: 0,
  });
  return useMemo(() => (data && head ? forksOf(data, head) : []), [data, head]);
}
