import { z } from "zod";
import { parseOrRefuse } from "../../../shared/errors.ts";
import { type RejoinQuery, RUN_ROUTES } from "../../../shared/routes/runs.ts";
import type { RunRequest } from "../../../shared/runs.ts";
import { idempotencyKeyOf, implement, type MemberContext } from "../../http/route.ts";
import { requireRole } from "../../platform/actor.ts";
import { SSE_HEADERS } from "../../protocol/sse.ts";
import { jsonStream, type OpenThread, openOwnThread, openThread } from "../open.ts";
import { type Follow, type StartedRun, startRun } from "../start-run.ts";

/** `cancel_on_disconnect` can cancel the run, so it needs the same rights as cancelling. */
function openToJoin(
  c: MemberContext & { query: { cancel_on_disconnect: boolean } },
  thread_id: string,
): Promise<OpenThread> {
  const named = { ...c, params: { thread_id } };
  if (!c.query.cancel_on_disconnect) return openThread(named);
  requireRole(c.actor, "member");
  return openOwnThread(named);
}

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

type Starting = MemberContext & { body: RunRequest; params: { thread_id: string } | undefined };

/** Starts a run, and has `respond` make the reply, with a header that says where the run can be found again. */
const starting =
  <How extends Follow>(how: How, respond: (reply: StartedRun<How>["reply"]) => Response) =>
  async (c: Starting): Promise<Response> => {
    const start = { request: c.body, threadId: c.params?.thread_id, idempotencyKey: idempotencyKeyOf(c) };
    const { threadId, runId, reply } = await startRun(c, start, how);
    const response = respond(reply);
    response.headers.set("content-location", `/threads/${threadId}/runs/${runId}`);
    return response;
  };

const create = starting("background", (run) => Response.json(run));
const stream = starting("stream", (events) => new Response(events, { headers: SSE_HEADERS }));
const wait = starting("wait", (values) => jsonStream(values));

export const runRoutes = implement(RUN_ROUTES, {
  createRun: create,
  streamRun: stream,
  waitForRun: wait,
  createStatelessRun: create,
  streamStatelessRun: stream,
  waitForStatelessRun: wait,

  listRuns: async (c) => (await openThread(c)).object.listRuns(c.query),

  getRun: async (c) => (await openThread(c)).object.getRun(c.params.run_id),

  deleteRun: async (c) => (await openOwnThread(c)).object.deleteRun(c.params.run_id),

  cancelRun: async (c) => (await openOwnThread(c)).object.cancelRun(c.params.run_id, c.query.action),

  joinRun: async (c) =>
    jsonStream(
      await (await openToJoin(c, c.params.thread_id)).object.waitForRun(
        c.params.run_id,
        c.query.cancel_on_disconnect,
      ),
    ),

  joinRunStream: (c) => rejoin(c, c.params.thread_id, c.params.run_id),

  // A stateless run's thread has the run's own id.
  joinStatelessRunStream: (c) => rejoin(c, c.params.run_id, c.params.run_id),
});
