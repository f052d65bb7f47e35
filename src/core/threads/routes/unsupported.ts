import { ApiError } from "../../../shared/errors.ts";
import { type Route, route } from "../../http/route.ts";

const USE_EVENTS = "Use POST /threads/{thread_id}/stream/events, or rejoin one run's stream.";

/** Routes that LangGraph clients can call and Signalbox does not have, each with what to do instead. */
const UNSUPPORTED: [Route["method"], path: string, advice: string][] = [
  ["post", "/threads/prune", "Delete each thread instead."],
  ["get", "/threads/{thread_id}/stream", USE_EVENTS],
  ["get", "/threads/{thread_id}/stream/events", `There is no WebSocket transport. ${USE_EVENTS}`],
  ["patch", "/threads/{thread_id}/state", "Checkpoints never change. PATCH the thread's metadata instead."],
  ["post", "/runs/batch", "Start each run with POST /runs."],
  ["post", "/runs/cancel", "Cancel each run by its id."],
  ["get", "/assistants/{assistant_id}/subgraphs/{namespace}", "Sub-agents are tool calls, not subgraphs."],
];

export const unsupportedRoutes: Route[] = UNSUPPORTED.map(([method, path, advice]) =>
  route({ method, path, summary: advice, access: "viewer", unlisted: true }, () => {
    throw new ApiError(
      "not_supported",
      `Signalbox does not support ${method.toUpperCase()} ${path}. ${advice}`,
    );
  }),
);
