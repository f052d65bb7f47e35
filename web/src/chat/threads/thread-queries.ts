import {
  type InfiniteData,
  keepPreviousData,
  type UseInfiniteQueryResult,
  useInfiniteQuery,
  useQuery,
} from "@tanstack/react-query";
import type { Thread, ThreadSearch } from "../../../../src/shared/threads.ts";
import { api, queryClient } from "../../lib/api.ts";
import { setBindings, type ThreadItem, useSavedState } from "../../lib/saved-state.ts";
import { useSharers } from "./ownership.ts";

const PAGE_SIZE = 50;
const QUICK_REFRESH_MS = 2000;
const SLOW_REFRESH_MS = 30_000;

/** How long a new thread's title may take to reach the list. */
const TITLE_WAIT_MS = 10_000;

const THREADS = { queryKey: ["threads"] };

/** Pending requests to change a thread's agent, by thread. Until one finishes, the server still reports the old agent. */
export const rebinding = new Map<string, Promise<unknown>>();

export async function refreshThreads(): Promise<void> {
  // Otherwise a first load that is still under way would be reused, with its stale reply.
  await queryClient.cancelQueries(THREADS);
  await queryClient.invalidateQueries(THREADS);
}

const textOrNothing = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

const SELECTED = ["thread_id", "user_id", "shared", "metadata", "status", "updated_at"] as const;

const hasSelected = (
  thread: Partial<Thread>,
): thread is Pick<Thread, (typeof SELECTED)[number] | "snippet"> =>
  SELECTED.every((field) => field in thread);

async function searchThreads(filter: Partial<ThreadSearch>, signal: AbortSignal): Promise<ThreadItem[]> {
  const reply = await api.request("POST", "/threads/search", {
    body: {
      select: [...SELECTED, "snippet"],
      sort_by: "updated_at",
      ...filter,
    },
    signal,
  });
  const found = reply.filter(hasSelected);
  if (filter.scope === "shared")
    useSharers.setState(Object.fromEntries(found.map((each) => [each.thread_id, each.user_id])));
  const settled = found.filter(({ thread_id }) => !rebinding.has(thread_id));
  setBindings(
    Object.fromEntries(settled.map((each) => [each.thread_id, textOrNothing(each.metadata.graph_id)])),
  );
  return found.map(({ thread_id, metadata, status, updated_at, shared, snippet }) => ({
    id: thread_id,
    title: textOrNothing(metadata.title) ?? null,
    status,
    updatedAt: updated_at,
    shared,
    snippet,
  }));
}

function refreshInterval(threads: ThreadItem[] = []): number {
  const isChanging = ({ status, title, updatedAt }: ThreadItem): boolean =>
    status === "busy" || (!title && Date.now() - Date.parse(updatedAt) < TITLE_WAIT_MS);
  return threads.some(isChanging) ? QUICK_REFRESH_MS : SLOW_REFRESH_MS;
}

/** Saves the newest threads for the next reload, and lets go of bindings that no listed thread needs. */
function saveNewest(threads: ThreadItem[]): void {
  useSavedState.setState(({ bindings, currentThreadId }) => {
    const known = threads.length < PAGE_SIZE && new Set([currentThreadId, ...threads.map(({ id }) => id)]);
    const kept = Object.entries(bindings).filter(([id]) => !known || known.has(id));
    return { threads, bindings: Object.fromEntries(kept) };
  });
}

export function useThreadPages(
  query: string,
  scope: ThreadSearch["scope"] = "mine",
): UseInfiniteQueryResult<InfiniteData<ThreadItem[]>> {
  return useInfiniteQuery({
    queryKey: [...THREADS.queryKey, "list", scope, query],
    initialPageParam: 0,
    async queryFn({ pageParam: offset, signal }) {
      const threads = await searchThreads(
        { scope, query: query || undefined, limit: PAGE_SIZE, offset },
        signal,
      );
      if (scope === "mine" && !query && offset === 0) saveNewest(threads);
      return threads;
    },
    getNextPageParam: (last, _pages, offset) => (last.length < PAGE_SIZE ? undefined : offset + PAGE_SIZE),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => refreshInterval(state.data?.pages[0]),
  });
}

async function findThread(threadId: string, signal: AbortSignal): Promise<ThreadItem[]> {
  const own = await searchThreads({ ids: [threadId] }, signal);
  return own.length > 0 ? own : searchThreads({ ids: [threadId], scope: "shared" }, signal);
}

/** One thread's entry, which may be too old to be in the list. */
export function useThreadItem(threadId: string | null): ThreadItem | undefined {
  const saved = useSavedState(({ threads }) => threads.find(({ id }) => id === threadId));
  const { data } = useQuery({
    queryKey: [...THREADS.queryKey, "one", threadId],
    queryFn: ({ signal }) => (threadId ? findThread(threadId, signal) : []),
    enabled: threadId !== null,
    refetchInterval: ({ state }) => refreshInterval(state.data),
  });
  return data?.[0] ?? saved;
}

/** A thread that moves up between two requests can turn up on both pages. */
export const withoutRepeats = (threads: ThreadItem[]): ThreadItem[] => [
  ...new Map(threads.map((thread) => [thread.id, thread])).values(),
];
