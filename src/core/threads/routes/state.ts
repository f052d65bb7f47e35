import { STATE_ROUTES } from "../../../shared/routes/threads.ts";
import { implement } from "../../http/route.ts";
import { readEdits } from "../../protocol/input.ts";
import { jsonStream, openOwnThread, openThread } from "../open.ts";

export const stateRoutes = implement(STATE_ROUTES, {
  getThreadState: async (c) => (await openThread(c)).object.state(),

  getThreadStateAt: async (c) => (await openThread(c)).object.state(c.params.checkpoint_id),

  findThreadState: async (c) =>
    (await openThread(c)).object.state(c.body.checkpoint?.checkpoint_id ?? undefined),

  updateThreadState: async (c) => {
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

  getThreadHistory: async (c) => jsonStream(await (await openThread(c)).object.history(c.body)),
});
