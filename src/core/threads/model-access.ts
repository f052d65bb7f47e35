import { delay } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import type { ModelRequest } from "../models/call.ts";
import { isCharged, type ModelConfig, platformModel } from "../models/config.ts";
import { newId } from "../platform/ids.ts";
import type { Outbound } from "../platform/outbound.ts";
import { quoteFor } from "../tenants/model-calls.ts";
import { tenantStub } from "../tenants/object.ts";
import type { MeteredCall } from "../tenants/records.ts";
import { throwWithTopUpLink } from "../tenants/service-settings.ts";
import { ownModel, platformOutbound } from "../tenants/team-model.ts";
import { deliver, originOf } from "./outbox.ts";
import type { RunRow, ThreadStore } from "./store.ts";

const NO_MODEL =
  "No model is configured. Add your own key on the Model page or with `signalbox provider set`. Or, for the whole server, set SIGNALBOX_MODEL_KEY for Qwen, or SIGNALBOX_MODEL_URL and SIGNALBOX_MODEL for any OpenAI-compatible server, and restart. Commands such as /sql and /tool work without a model.";

/** When other calls hold most of the balance: how long to wait for room for a full reply, and for any. */
const PATIENCE_MS = 10_000;
const MAX_WAIT_MS = 60_000;
const MAX_POLL_MS = 1000;

export interface ModelAccess extends MeteredCall {
  send: Outbound;
  /** What the hold pays for. */
  maxOutputTokens?: number;
}

/** Some servers refuse a request whose prompt and longest reply together pass the context. */
const sized = (config: ModelConfig, { options }: RunRow): ModelConfig => ({
  ...config,
  maxOutputTokens: Math.min(
    config.maxOutputTokens,
    Math.floor((options.safeTokens ?? options.contextTokens) / 5),
  ),
});

/** Gets access for one model call: the tenant's own key, or a hold on credits for the platform's key. */
export async function accessModel(
  thread: ThreadStore,
  run: RunRow,
  { inputTokens, signal }: ModelRequest,
): Promise<ModelAccess> {
  const { env } = thread;
  const { actor, attempt } = run;
  const call = { id: newId(), origin: { ...originOf(thread, run), keyId: actor.keyId } };
  const platform = platformModel(env);
  const config = platform && sized(platform, run);

  // The run's last call may have cost far more than was held for it, and the balance must show that first.
  if (run.modelSteps > 1) await deliver(thread);

  for (let waitedMs = 0, pollMs = 50; waitedMs < MAX_WAIT_MS; pollMs = Math.min(pollMs * 2, MAX_POLL_MS)) {
    const permit = await tenantStub(env, actor.tenantId)
      .permitCall({
        spender: actor,
        attempt,
        platform: config && quoteFor({ ...call, config }, inputTokens),
        impatient: waitedMs >= PATIENCE_MS,
      })
      .catch((refusal: unknown) => throwWithTopUpLink(env, refusal));
    if (permit.kind === "own_key") {
      const own = ownModel(env, actor.tenantId, permit);
      return { ...call, byok: true, config: sized(own.config, run), send: own.send };
    }
    if (permit.kind === "no_model" || !config) throw new ApiError("model_not_configured", NO_MODEL);
    if (permit.kind === "held") {
      const maxOutputTokens = isCharged(config) ? permit.maxOutputTokens : undefined;
      return { ...call, byok: false, config, send: platformOutbound(env, config), maxOutputTokens };
    }
    // The hold that blocks this call may be this run's previous one, whose charge is still in the outbox.
    await deliver(thread);
    await delay(pollMs * (0.5 + Math.random()), { signal });
    waitedMs += pollMs;
  }
  const crowded = new ApiError(
    "insufficient_credits",
    "What is left of the team's credits is held for other runs. Try again when they end.",
  );
  return throwWithTopUpLink(env, crowded);
}
