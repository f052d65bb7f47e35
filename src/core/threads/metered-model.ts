import { pick } from "es-toolkit";
import { cutByReason } from "../../shared/cut-answers.ts";
import { ApiError, isApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Model } from "../engine/run.ts";
import { callModel, hasOutput, type ModelRequest, outcomeOf } from "../models/call.ts";
import { sourceOf } from "../models/config.ts";
import { fromReply, fromStoppedReply } from "../models/stored.ts";
import { PromptCut, silentCut } from "../models/window.ts";
import { tenantStub } from "../tenants/object.ts";
import { settlementOf } from "../tenants/records.ts";
import { accessModel, type ModelAccess } from "./model-access.ts";
import { auditRun, deliver, enqueue } from "./outbox.ts";
import { commit, type RunRow, type ThreadStore, updateRun } from "./store.ts";

type Reply = Awaited<ReturnType<Model["reply"]>>;
type Purpose = Parameters<Model["reply"]>[2];

/** Makes one call, and settles it however it ends. */
async function paidCall(
  thread: ThreadStore,
  run: RunRow,
  access: ModelAccess,
  request: ModelRequest,
  purpose: Purpose,
): Promise<Reply> {
  const { config, send, maxOutputTokens } = access;
  const startedAt = Date.now();
  const made = await callModel(config, send, { ...request, maxOutputTokens });
  const call = {
    ...made,
    failure: made.failure ?? silentCut(config, run.options, request.inputTokens, made.usage),
  };
  const { reply, usage, failure, attempts } = call;

  const settlement = settlementOf(access, usage, outcomeOf(call));
  const { id, timestamp, user_id, agent_id, thread_id, run_id, ...figures } = settlement.row;
  const error = isApiError(failure) ? failure.message : undefined;
  commit(thread, () => {
    enqueue(thread, settlement);
    auditRun(thread, run, "model_call", {
      ...figures,
      usage_id: id,
      purpose,
      attempts,
      error,
      duration_ms: Date.now() - startedAt,
    });
    updateRun(thread, run.id, { modelSteps: run.modelSteps });
  });
  if (outcomeOf(call) === "cancelled" && request.signal.aborted && hasOutput(reply))
    return fromStoppedReply(reply, usage, config);
  if (failure !== undefined) throw failure;
  const message = fromReply(reply, usage, config);
  const wasShortOfCredits = maxOutputTokens !== undefined && maxOutputTokens < config.maxOutputTokens;
  if (wasShortOfCredits && cutByReason(reply.finishReason) === "length")
    message.response_metadata.out_of_credits = true;
  return message;
}

/** The model as one run sees it: every call is paid for and recorded, and held to the step limit. */
export function meteredModel(thread: ThreadStore, run: RunRow): Model {
  const window = pick(run.options, ["contextTokens", "safeTokens", "stated"]);
  let modelSteps = run.modelSteps;
  /** The model that was last called. */
  let source = "";

  async function noteOverflow(tokens: number): Promise<void> {
    if (tokens >= (window.safeTokens ?? window.contextTokens)) return;
    window.safeTokens = tokens;
    const overflow = { tokens, at: Date.now() };
    await tenantStub(thread.env, run.actor.tenantId).noteModelWindow({ source, overflow });
  }

  async function makeCall(step: RunRow, request: ModelRequest, purpose: Purpose): Promise<Reply> {
    // A summary is no step, so `accessModel` does not know that there is a charge for the balance to show first.
    if (source !== "" && step.modelSteps <= 1) await deliver(thread);
    const access = await accessModel(thread, step, request);
    source = sourceOf(access.config);
    try {
      return await paidCall(thread, step, access, request, purpose);
    } catch (error) {
      // Trying again then sends less of the conversation.
      if (error instanceof PromptCut) await noteOverflow(Math.min(error.windowTokens, request.inputTokens));
      throw error;
    }
  }

  return {
    window,
    noteOverflow,
    async reply(agent, request, purpose) {
      if (modelSteps >= LIMITS.modelSteps) {
        throw new ApiError(
          "step_limit",
          `The run reached its limit of ${LIMITS.modelSteps} model steps. Send another message to go on.`,
        );
      }
      if (!purpose) modelSteps++;
      const call = makeCall(
        { ...run, options: { ...run.options, ...window }, agentId: agent.id, modelSteps },
        request,
        purpose,
      );
      thread.unsettled.add(call);
      return call.finally(() => thread.unsettled.delete(call));
    },
  };
}
