import type { JsonObject } from "../../../shared/common.ts";
import { type ErrorCode, isApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { COMMAND_ROUTES } from "../../../shared/routes/runs.ts";
import { RunRequest } from "../../../shared/runs.ts";
import { Answers } from "../../../shared/thread-events.ts";
import { idempotencyKeyOf, implement } from "../../http/route.ts";
import { SSE_HEADERS } from "../../protocol/sse.ts";
import { threadOf } from "../open.ts";
import { startRun } from "../start-run.ts";

/** Turns each command into the run request that it stands for. */
const RUN_REQUESTS: Record<string, (params: JsonObject) => JsonObject> = {
  "run.start": (params) => ({
    multitask_strategy: params.multitaskStrategy,
    ...params,
    if_not_exists: "create",
  }),
  "input.respond": ({ config, context, metadata, update, goto, ...params }) => {
    const answers = parseOrRefuse(Answers, params);
    const resume = Object.fromEntries(answers.map(({ interrupt_id, response }) => [interrupt_id, response]));
    return { config, context, metadata, command: { resume, update, goto } };
  },
};

/** The refusals that the protocol has a word for. Any other is an HTTP error, as on every route. */
const PROTOCOL_ERRORS: Partial<Record<ErrorCode, string>> = {
  invalid_request: "invalid_argument",
  thread_busy: "invalid_argument",
  no_pending_approval: "no_such_interrupt",
};

export const commandRoutes = implement(COMMAND_ROUTES, {
  sendCommand: async (c) => {
    const { id, method, params } = c.body;
    const { thread_id } = c.params;
    const toRequest = Object.hasOwn(RUN_REQUESTS, method) && RUN_REQUESTS[method];
    if (!toRequest) {
      const message = `"${method}" is not supported. The commands are: ${Object.keys(RUN_REQUESTS).join(", ")}.`;
      return { type: "error" as const, id, error: "unknown_command", message };
    }
    try {
      const request = parseOrRefuse(RunRequest, toRequest(params));
      const start = { request, threadId: thread_id, idempotencyKey: idempotencyKeyOf(c) };
      const { runId, reply: applied_through_seq } = await startRun(c, start, "subscription");
      return {
        type: "success" as const,
        id,
        result: { run_id: runId },
        meta: { thread_id, applied_through_seq },
      };
    } catch (error) {
      const code = isApiError(error) && PROTOCOL_ERRORS[error.code];
      if (!code) throw error;
      return { type: "error" as const, id, error: code, message: error.message };
    }
  },

  subscribeToThread: async (c) => {
    const { object } = threadOf(c, await c.tenant.threadToWatch(c.actor, c.params.thread_id));
    return new Response(await object.subscribe(c.body), { headers: SSE_HEADERS });
  },
});
