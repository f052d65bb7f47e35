import { ApiError } from "../../../shared/errors.ts";
import { type Route, unlistedRoute } from "../../http/route.ts";

const USE_EVENTS = "Use POST /threads/{thread_id}/stream/events, or rejoin one run's stream.";

/** Routes that LangGraph clients can call and Signalbox does not have, each with what to do instead. */
const UNSUPPORTED: [Route["method"], path: string, advice: string][] = [
  ["POST", "/threads/prune", "Delete each thread instead."],
  ["GET", "/threads/{thread_id}/stream", USE_EVENTS],
  ["GET", "/threads/{thread_id}/stream/events", `There is no WebSocket transport. ${USE_EVENTS}`],
  ["PATCH", "/threads/{thread_id}/state", "Checkpoints never change. PATCH the thread's metadata instead."],
  ["POST", "/runs/batch", "Start each run with POST /runs."],
  ["POST", "/runs/cancel", "Cancel each run by its id."],
  ["GET", "/assistants/{assistant_id}/subgraphs/{namespace}", "Sub-agents are tool calls, not subgraphs."],
];

export const unsupportedRoutes: Route[] = UNSUPPORTED.map(([method, path, advice]) =>
  unlistedRoute({ method, path, access: "viewer" }, () => {
    throw new ApiError("not_supported", `Signalbox does not support ${method} ${path}. ${advice}`);
  }),
);
