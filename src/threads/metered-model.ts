import { ApiError, isApiError } from "../api/errors.ts";
import { LIMITS } from "../api/limits.ts";
import type { Model } from "../engine/run.ts";
import { callModel, type ModelRequest, outcomeOf } from "../models/call.ts";
import { sourceOf } from "../models/config.ts";
import { fromReply } from "../models/wire.ts";
import { settlementOf } from "../tenants/records.ts";
import { accessModel } from "./model-access.ts";
import { auditRun, enqueue } from "./outbox.ts";
import { commit, type RunRow, type ThreadStore, updateRun } from "./store.ts";

/** Makes one call, and settles it however it ends. */
async function paidCall(thread: ThreadStore, run: RunRow, request: ModelRequest): ReturnType<Model["reply"]> {
  const access = await accessModel(thread, run, request);
  const { config, send, maxOutputTokens } = access;
  const startedAt = Date.now();
  const call = await callModel(config, send, { ...request, maxOutputTokens });
  const { reply, usage, failure, attempts } = call;

  const settlement = settlementOf(access, usage, outcomeOf(call));
  const { id, timestamp, user_id, agent_id, thread_id, run_id, ...figures } = settlement.row;
  const error = isApiError(failure) ? failure.message : undefined;
  commit(thread, () => {
    enqueue(thread, settlement);
    auditRun(thread, run, "model_call", {
      ...figures,
      usage_id: id,
      attempts,
      error,
      duration_ms: Date.now() - startedAt,
    });
    updateRun(thread, run.id, { modelSteps: run.modelSteps });
  });
  if (failure !== undefined) throw failure;
  const message = fromReply(reply, usage, sourceOf(config));
  return { ...message, response_metadata: { ...message.response_metadata, model_name: config.model } };
}

/** The model as one run sees it: every call is counted against the step limit, paid for and recorded. */
export function meteredModel(thread: ThreadStore, run: RunRow): Model {
  let modelSteps = run.modelSteps;
  return {
    contextTokens: run.options.contextTokens,
    async reply(agent, request) {
      if (modelSteps >= LIMITS.modelSteps) {
        throw new ApiError(
          "step_limit",
          `The run reached its limit of ${LIMITS.modelSteps} model steps. Send another message to go on.`,
        );
      }
      const call = paidCall(thread, { ...run, agentId: agent.id, modelSteps: ++modelSteps }, request);
      thread.unsettled.add(call);
      return call.finally(() => thread.unsettled.delete(call));
    },
  };
}
