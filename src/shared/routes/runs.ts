import { z } from "zod";
import { Flag, Id, limit, offset } from "../common.ts";
import { defineRoutes } from "../route.ts";
import { CancelAction, Run, RunRequest, RunStatus, StreamModes } from "../runs.ts";
import { Command, CommandReply, Subscription } from "../thread-events.ts";
import { RunParams, RunValues, ThreadParams } from "../threads.ts";

const EVENT_STREAM = "text/event-stream";

export const RejoinQuery = z.object({ cancel_on_disconnect: Flag, stream_mode: StreamModes.optional() });

export const RUN_ROUTES = defineRoutes("Runs", {
  createRun: {
    method: "POST",
    path: "/threads/{thread_id}/runs",
    summary: "Start a run in the background",
    access: "member",
    params: ThreadParams,
    body: RunRequest,
    reply: Run,
  },
  streamRun: {
    method: "POST",
    path: "/threads/{thread_id}/runs/stream",
    summary: "Start a run and stream it",
    access: "member",
    params: ThreadParams,
    body: RunRequest,
    produces: EVENT_STREAM,
  },
  waitForRun: {
    method: "POST",
    path: "/threads/{thread_id}/runs/wait",
    summary: "Start a run and wait for its values",
    access: "member",
    params: ThreadParams,
    body: RunRequest,
    reply: RunValues,
  },
  createStatelessRun: {
    method: "POST",
    path: "/runs",
    summary: "Start a stateless run in the background",
    access: "member",
    body: RunRequest,
    reply: Run,
  },
  streamStatelessRun: {
    method: "POST",
    path: "/runs/stream",
    summary: "Start a stateless run and stream it",
    access: "member",
    body: RunRequest,
    produces: EVENT_STREAM,
  },
  waitForStatelessRun: {
    method: "POST",
    path: "/runs/wait",
    summary: "Start a stateless run and wait for its values",
    access: "member",
    body: RunRequest,
    reply: RunValues,
  },
  listRuns: {
    method: "GET",
    path: "/threads/{thread_id}/runs",
    summary: "List a thread's runs, newest first",
    access: "viewer",
    params: ThreadParams,
    query: z.object({ limit: limit(10), offset, status: RunStatus.optional() }),
    reply: z.array(Run),
  },
  getRun: {
    method: "GET",
    path: "/threads/{thread_id}/runs/{run_id}",
    summary: "Get a run",
    access: "viewer",
    params: RunParams,
    reply: Run,
  },
  deleteRun: {
    method: "DELETE",
    path: "/threads/{thread_id}/runs/{run_id}",
    summary: "Delete a run that has ended",
    access: "member",
    params: RunParams,
  },
  cancelRun: {
    method: "POST",
    path: "/threads/{thread_id}/runs/{run_id}/cancel",
    summary: "Stop a run",
    access: "member",
    params: RunParams,
    query: z.object({ action: CancelAction.default("interrupt") }),
  },
  joinRun: {
    method: "GET",
    path: "/threads/{thread_id}/runs/{run_id}/join",
    summary: "Wait for a run's values",
    access: "viewer",
    params: RunParams,
    query: z.object({ cancel_on_disconnect: Flag }),
    reply: RunValues,
  },
  joinRunStream: {
    method: "GET",
    path: "/threads/{thread_id}/runs/{run_id}/stream",
    summary: "Rejoin a run's stream after Last-Event-ID",
    access: "viewer",
    params: RunParams,
    query: RejoinQuery,
    produces: EVENT_STREAM,
  },
  joinStatelessRunStream: {
    method: "GET",
    path: "/runs/{run_id}/stream",
    summary: "Rejoin a stateless run's stream",
    access: "viewer",
    params: z.object({ run_id: Id }),
    query: RejoinQuery,
    produces: EVENT_STREAM,
  },
});

export const COMMAND_ROUTES = defineRoutes("Runs", {
  sendCommand: {
    method: "POST",
    path: "/threads/{thread_id}/commands",
    summary: "Send run.start or input.respond (protocol version 2)",
    access: "member",
    params: ThreadParams,
    body: Command,
    reply: CommandReply,
  },
  subscribeToThread: {
    method: "POST",
    path: "/threads/{thread_id}/stream/events",
    summary: "Subscribe to a thread's events (protocol version 2)",
    access: "viewer",
    params: ThreadParams,
    body: Subscription,
    produces: EVENT_STREAM,
  },
});

declare module "../route.ts" {
  interface RouteGroups {
    run: typeof RUN_ROUTES;
    command: typeof COMMAND_ROUTES;
  }
}
