import { ApiError, isApiError } from "../api/errors.ts";
import { LIMITS } from "../api/limits.ts";
import type { Model } from "../engine/run.ts";
import { callModel, type ModelCall } from "../models/call.ts";
import { type ModelConfig, platformModel, sourceOf } from "../models/config.ts";
import { fromReply } from "../models/wire.ts";
import { outbound } from "../platform/outbound.ts";
import { originFields } from "../tenants/records.ts";
import { auditRun, enqueue, originOf, type RunIdentity } from "./outbox.ts";
import { commit, type RunRow, type ThreadStore, updateRun } from "./store.ts";

const NO_MODEL =
  "No model is configured. Set SIGNALBOX_MODEL_KEY for Qwen, or SIGNALBOX_MODEL_URL and SIGNALBOX_MODEL for any OpenAI-compatible server, in the environment or in .env, and restart. Commands such as /sql and /tool work without a model.";

function recordCall(
  thread: ThreadStore,
  run: RunIdentity,
  config: ModelConfig,
  call: ModelCall,
  ms: number,
): void {
  const { usage, failure, attempts } = call;
  const outcome = failure === undefined ? "success" : isApiError(failure) ? "error" : "cancelled";
  const row = {
    provider: config.provider,
    model: config.model,
    input_tokens: usage.inputTokens,
    output_tokens: usage.outputTokens,
    cached_tokens: usage.cachedTokens,
    reasoning_tokens: usage.reasoningTokens,
    estimated: usage.estimated,
    outcome,
  } as const;
  enqueue(thread, { kind: "usage", row: { ...originFields(originOf(thread, run)), ...row } });
  const error = isApiError(failure) ? failure.message : undefined;
  auditRun(thread, run, "model_call", { ...row, attempts, error, duration_ms: ms });
}

/** The model as one run sees it: every call is counted against the step limit and recorded. */
export function meteredModel(thread: ThreadStore, run: RunRow): Model {
  const config = platformModel(thread.env);
  if (!config) throw new ApiError("model_not_configured", NO_MODEL);
  let modelSteps = run.modelSteps;
  return {
    contextTokens: config.contextTokens,
    async reply(agent, request) {
      if (modelSteps >= LIMITS.modelSteps) {
        throw new ApiError(
          "step_limit",
          `The run reached its limit of ${LIMITS.modelSteps} model steps. Send another message to go on.`,
        );
      }
      modelSteps++;
      const startedAt = Date.now();
      const call = await callModel(config, outbound(), request);
      commit(thread, () => {
        recordCall(thread, { ...run, agentId: agent.id }, config, call, Date.now() - startedAt);
        updateRun(thread, run.id, { modelSteps });
      });
      if (call.failure !== undefined) throw call.failure;
      const message = fromReply(call.reply, call.usage, sourceOf(config));
      return { ...message, response_metadata: { ...message.response_metadata, model_name: config.model } };
    },
  };
}
