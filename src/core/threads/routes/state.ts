import { z } from "zod";
import { Id } from "../../../shared/common.ts";
import { CheckpointSelector } from "../../../shared/runs.ts";
import { CheckpointRef, HistoryQuery, StateUpdate, ThreadState } from "../../../shared/threads.ts";
import { type Route, route } from "../../http/route.ts";
import { readEdits } from "../../protocol/input.ts";
import { jsonStream, openOwnThread, openThread, ThreadParams } from "./open.ts";

const reads = { access: "viewer", params: ThreadParams, reply: ThreadState } as const;

const latest = route(
  { ...reads, method: "get", path: "/threads/{thread_id}/state", summary: "Get a thread's latest state" },
  async (c) => (await openThread(c)).object.state(),
);

const byPath = route(
  {
    ...reads,
    method: "get",
    path: "/threads/{thread_id}/state/{checkpoint_id}",
    summary: "Get the state at a checkpoint",
    params: ThreadParams.extend({ checkpoint_id: Id }),
  },
  async (c) => (await openThread(c)).object.state(c.params.checkpoint_id),
);

const byBody = route(
  {
    ...reads,
    method: "post",
    path: "/threads/{thread_id}/state/checkpoint",
    summary: "Get the state at a checkpoint given in the body",
    body: z.object({ checkpoint: CheckpointSelector.nullish() }),
  },
  async (c) => (await openThread(c)).object.state(c.body.checkpoint?.checkpoint_id ?? undefined),
);

const write = route(
  {
    method: "post",
    path: "/threads/{thread_id}/state",
    summary: "Add, replace or remove messages without a run",
    access: "member",
    params: ThreadParams,
    body: StateUpdate,
    reply: z.object({ checkpoint: CheckpointRef, configurable: CheckpointRef }),
  },
  async (c) => {
    const { actor, body } = c;
    const { object, address } = await openOwnThread(c);
    const checkpointId = body.checkpoint_id ?? body.checkpoint?.checkpoint_id ?? undefined;
    const checkpoint = await object.writeState({
      address,
      actor,
      edits: readEdits(body.values),
      checkpointId,
    });
    // The Python SDK reads the first of these, and the JavaScript SDK the second.
    return { checkpoint, configurable: checkpoint };
  },
);

const history = route(
  {
    ...reads,
    method: "post",
    path: "/threads/{thread_id}/history",
    summary: "List a thread's states on all branches, newest first",
    body: HistoryQuery,
    reply: z.array(ThreadState),
  },
  async (c) => jsonStream(await (await openThread(c)).object.history(c.body)),
);

export const stateRoutes: Route[] = [latest, byPath, byBody, write, history];
