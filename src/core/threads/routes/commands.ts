import type { JsonObject } from "../../../shared/common.ts";
import { type ErrorCode, isApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { RunRequest } from "../../../shared/runs.ts";
import { Answers, Command, CommandReply, Subscription } from "../../../shared/thread-events.ts";
import { type Route, route } from "../../http/route.ts";
import { SSE_HEADERS } from "../../protocol/sse.ts";
import { prepareRun } from "./new-run.ts";
import { ThreadParams, threadOf } from "./open.ts";

/** Each command is a run, asked for in other words. */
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

const command = route(
  {
    method: "post",
    path: "/threads/{thread_id}/commands",
    summary: "Send run.start or input.respond (protocol version 2)",
    access: "member",
    params: ThreadParams,
    body: Command,
    reply: CommandReply,
  },
  async (c) => {
    const { id, method, params } = c.body;
    const { thread_id } = c.params;
    const toRequest = Object.hasOwn(RUN_REQUESTS, method) && RUN_REQUESTS[method];
    if (!toRequest) {
      const message = `"${method}" is not supported. The commands are: ${Object.keys(RUN_REQUESTS).join(", ")}.`;
      return { type: "error" as const, id, error: "unknown_command", message };
    }
    try {
      const { run, object } = await prepareRun(c, parseOrRefuse(RunRequest, toRequest(params)), thread_id);
      const applied_through_seq = await object.runCommand({
        ...run,
        options: { ...run.options, byCommand: true },
      });
      return {
        type: "success" as const,
        id,
        result: { run_id: run.id },
        meta: { thread_id, applied_through_seq },
      };
    } catch (error) {
      const code = isApiError(error) && PROTOCOL_ERRORS[error.code];
      if (!code) throw error;
      return { type: "error" as const, id, error: code, message: error.message };
    }
  },
);

const events = route(
  {
    method: "post",
    path: "/threads/{thread_id}/stream/events",
    summary: "Subscribe to a thread's events (protocol version 2)",
    access: "viewer",
    params: ThreadParams,
    body: Subscription,
    produces: "text/event-stream",
  },
  async (c) => {
    const { object } = threadOf(c, await c.tenant.threadToWatch(c.actor, c.params.thread_id));
    return new Response(await object.subscribe(c.body), { headers: SSE_HEADERS });
  },
);

export const commandRoutes: Route[] = [command, events];
