import { z } from "zod";
import { Id } from "../common.ts";
import { defineRoutes } from "../route.ts";
import { CheckpointSelector } from "../runs.ts";
import {
  CheckpointRef,
  HistoryQuery,
  NewThread,
  StateUpdate,
  Thread,
  ThreadFilter,
  ThreadParams,
  ThreadSearch,
  ThreadState,
} from "../threads.ts";

export const THREAD_ROUTES = defineRoutes("Threads", {
  createThread: {
    method: "POST",
    path: "/threads",
    summary: "Create a thread",
    access: "member",
    body: NewThread,
    reply: Thread,
  },
  searchThreads: {
    method: "POST",
    path: "/threads/search",
    summary: "List your threads",
    access: "viewer",
    body: ThreadSearch,
    reply: z.array(Thread.partial()),
  },
  countThreads: {
    method: "POST",
    path: "/threads/count",
    summary: "Count your threads",
    access: "viewer",
    body: ThreadFilter,
    reply: z.number(),
  },
  getThread: {
    method: "GET",
    path: "/threads/{thread_id}",
    summary: "Get a thread",
    access: "viewer",
    params: ThreadParams,
    reply: Thread,
  },
  updateThread: {
    method: "PATCH",
    path: "/threads/{thread_id}",
    summary: "Merge into a thread's metadata",
    access: "member",
    params: ThreadParams,
    body: NewThread.pick({ metadata: true, ttl: true }),
    reply: Thread,
  },
  deleteThread: {
    method: "DELETE",
    path: "/threads/{thread_id}",
    summary: "Delete a thread, its files and handles, and its text in the audit log",
    access: "member",
    params: ThreadParams,
  },
  copyThread: {
    method: "POST",
    path: "/threads/{thread_id}/copy",
    summary: "Copy a thread and its history",
    access: "member",
    params: ThreadParams,
    reply: Thread,
  },
  shareThread: {
    method: "PUT",
    path: "/threads/{thread_id}/share",
    summary: "Let everyone in the tenant read a thread",
    access: "member",
    params: ThreadParams,
    reply: Thread,
  },
  unshareThread: {
    method: "DELETE",
    path: "/threads/{thread_id}/share",
    summary: "Stop sharing your thread or, as an admin, anyone's",
    access: "member",
    params: ThreadParams,
    reply: Thread,
  },
});

export const STATE_ROUTES = defineRoutes("Threads", {
  getThreadState: {
    method: "GET",
    path: "/threads/{thread_id}/state",
    summary: "Get a thread's latest state",
    access: "viewer",
    params: ThreadParams,
    reply: ThreadState,
  },
  getThreadStateAt: {
    method: "GET",
    path: "/threads/{thread_id}/state/{checkpoint_id}",
    summary: "Get the state at a checkpoint",
    access: "viewer",
    params: ThreadParams.extend({ checkpoint_id: Id }),
    reply: ThreadState,
  },
  findThreadState: {
    method: "POST",
    path: "/threads/{thread_id}/state/checkpoint",
    summary: "Get the state at a checkpoint given in the body",
    access: "viewer",
    params: ThreadParams,
    body: z.object({ checkpoint: CheckpointSelector.nullish() }),
    reply: ThreadState,
  },
  updateThreadState: {
    method: "POST",
    path: "/threads/{thread_id}/state",
    summary: "Add, replace or remove messages without a run",
    access: "member",
    params: ThreadParams,
    body: StateUpdate,
    reply: z.object({ checkpoint: CheckpointRef, configurable: CheckpointRef }),
  },
  getThreadHistory: {
    method: "POST",
    path: "/threads/{thread_id}/history",
    summary: "List a thread's states on all branches, newest first",
    access: "viewer",
    params: ThreadParams,
    body: HistoryQuery,
    reply: z.array(ThreadState),
  },
});

declare module "../route.ts" {
  interface RouteGroups {
    thread: typeof THREAD_ROUTES;
    state: typeof STATE_ROUTES;
  }
}
