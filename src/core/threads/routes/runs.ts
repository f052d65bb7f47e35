import { z } from "zod";
import { Flag, Id, JsonObject, limit, offset } from "../../../shared/common.ts";
import { parseOrRefuse } from "../../../shared/errors.ts";
import { CancelAction, Run, RunRequest, RunStatus, StreamModes } from "../../../shared/runs.ts";
import { type MemberContext, type Route, route } from "../../http/route.ts";
import { requireRole } from "../../platform/actor.ts";
import { SSE_HEADERS } from "../../protocol/sse.ts";
import { prepareRun } from "./new-run.ts";
import { jsonStream, type OpenThread, openOwnThread, openThread, RunParams, ThreadParams } from "./open.ts";

const EVENT_STREAM = "text/event-stream";

/** The three ways to start a run, on a thread or without one. */
function startRoutes(
  base: string,
  params: z.ZodType<{ thread_id?: string }> | undefined,
  what: string,
): Route[] {
  const starts = { method: "post", access: "member", params, body: RunRequest } as const;
  return [
    route({ ...starts, path: base, summary: `Start ${what} in the background`, reply: Run }, async (c) => {
      const { run, object, location } = await prepareRun(c, c.body, c.params?.thread_id);
      return Response.json(await object.createRun(run), { headers: { "content-location": location } });
    }),
    route(
      { ...starts, path: `${base}/stream`, summary: `Start ${what} and stream it`, produces: EVENT_STREAM },
      async (c) => {
        const { run, object, location } = await prepareRun(c, c.body, c.params?.thread_id);
        const body = await object.createAndStream(run, c.body.on_disconnect === "cancel");
        return new Response(body, { headers: { ...SSE_HEADERS, "content-location": location } });
      },
    ),
    route(
      {
        ...starts,
        path: `${base}/wait`,
        summary: `Start ${what} and wait for its values`,
        reply: JsonObject,
      },
      async (c) => {
        const { run, object, location } = await prepareRun(c, c.body, c.params?.thread_id);
        const body = await object.createAndWait(run, c.body.on_disconnect === "cancel");
        return jsonStream(body, { "content-location": location });
      },
    ),
  ];
}

const list = route(
  {
    method: "get",
    path: "/threads/{thread_id}/runs",
    summary: "List a thread's runs, newest first",
    access: "viewer",
    params: ThreadParams,
    query: z.object({ limit: limit(10), offset, status: RunStatus.optional() }),
    reply: z.array(Run),
  },
  async (c) => (await openThread(c)).object.listRuns(c.query),
);

const RUN = "/threads/{thread_id}/runs/{run_id}";

const get = route(
  { method: "get", path: RUN, summary: "Get a run", access: "viewer", params: RunParams, reply: Run },
  async (c) => (await openThread(c)).object.getRun(c.params.run_id),
);

const remove = route(
  {
    method: "delete",
    path: RUN,
    summary: "Delete a run that has ended",
    access: "member",
    params: RunParams,
  },
  async (c) => (await openOwnThread(c)).object.deleteRun(c.params.run_id),
);

const cancel = route(
  {
    method: "post",
    path: `${RUN}/cancel`,
    summary: "Stop a run",
    access: "member",
    params: RunParams,
    query: z.object({ action: CancelAction.default("interrupt") }),
  },
  async (c) => (await openOwnThread(c)).object.cancelRun(c.params.run_id, c.query.action),
);

/** Asking for a run to end with the connection is asking to cancel it. */
function openToJoin(
  c: MemberContext & { query: { cancel_on_disconnect: boolean } },
  thread_id: string,
): Promise<OpenThread> {
  const named = { ...c, params: { thread_id } };
  if (!c.query.cancel_on_disconnect) return openThread(named);
  requireRole(c.actor, "member");
  return openOwnThread(named);
}

const join = route(
  {
    method: "get",
    path: `${RUN}/join`,
    summary: "Wait for a run's values",
    access: "viewer",
    params: RunParams,
    query: z.object({ cancel_on_disconnect: Flag }),
    reply: JsonObject,
  },
  async (c) =>
    jsonStream(
      await (await openToJoin(c, c.params.thread_id)).object.waitForRun(
        c.params.run_id,
        c.query.cancel_on_disconnect,
      ),
    ),
);

const RejoinQuery = z.object({ cancel_on_disconnect: Flag, stream_mode: StreamModes.optional() });

const RejoinHeaders = z.object({ "last-event-id": z.coerce.number().int().min(-1).optional() });

async function rejoin(
  c: MemberContext & { query: z.infer<typeof RejoinQuery> },
  thread_id: string,
  runId: string,
): Promise<Response> {
  const headers = parseOrRefuse(RejoinHeaders, {
    "last-event-id": c.request.headers.get("last-event-id") || undefined,
  });
  const { object } = await openToJoin(c, thread_id);
  const body = await object.streamRun(runId, {
    lastEventId: headers["last-event-id"],
    modes: c.query.stream_mode,
    cancelOnDisconnect: c.query.cancel_on_disconnect,
  });
  return new Response(body, { headers: SSE_HEADERS });
}

const rejoins = { method: "get", access: "viewer", query: RejoinQuery, produces: EVENT_STREAM } as const;

const stream = route(
  {
    ...rejoins,
    path: `${RUN}/stream`,
    summary: "Rejoin a run's stream after Last-Event-ID",
    params: RunParams,
  },
  (c) => rejoin(c, c.params.thread_id, c.params.run_id),
);

// A stateless run's thread has the run's own id.
const statelessStream = route(
  {
    ...rejoins,
    path: "/runs/{run_id}/stream",
    summary: "Rejoin a stateless run's stream",
    params: z.object({ run_id: Id }),
  },
  (c) => rejoin(c, c.params.run_id, c.params.run_id),
);

export const runRoutes: Route[] = [
  ...startRoutes("/threads/{thread_id}/runs", ThreadParams, "a run"),
  ...startRoutes("/runs", undefined, "a stateless run"),
  list,
  get,
  remove,
  cancel,
  join,
  stream,
  statelessStream,
];
