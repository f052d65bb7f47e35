import { delay } from "es-toolkit";
import { ApiError } from "../api/errors.ts";
import type { ModelRequest } from "../models/call.ts";
import { keyCredential } from "../models/client.ts";
import { type ModelConfig, platformModel } from "../models/config.ts";
import { NO_USAGE } from "../models/usage.ts";
import { newId } from "../platform/ids.ts";
import { type Outbound, outbound } from "../platform/outbound.ts";
import { tenantStub } from "../tenants/object.ts";
import { ownModel } from "../tenants/own-model.ts";
import { type MeteredCall, settlementOf } from "../tenants/records.ts";
import { throwWithTopUpLink } from "../tenants/service-settings.ts";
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

/** Gets the right to make one model call: the tenant's own key, or credits held for the platform's. */
export async function accessModel(
  thread: ThreadStore,
  run: RunRow,
  { inputTokens, signal }: ModelRequest,
): Promise<ModelAccess> {
  const { env } = thread;
  const { actor, attempt } = run;
  const call = { id: newId(), origin: { ...originOf(thread, run), keyId: actor.keyId } };
  const config = platformModel(env);
  const quote = (config: ModelConfig) => ({
    price: config.price,
    maxOutputTokens: config.maxOutputTokens,
    inputTokens,
    ifLost: settlementOf(
      { ...call, config, byok: false },
      { ...NO_USAGE, inputTokens, estimated: true },
      "lost",
    ),
  });

  // The run's last call may have cost far more than was held for it, and the balance must show that first.
  if (run.modelSteps > 1) await deliver(thread);

  for (let waitedMs = 0, pollMs = 50; waitedMs < MAX_WAIT_MS; pollMs = Math.min(pollMs * 2, MAX_POLL_MS)) {
    const permit = await tenantStub(env, actor.tenantId)
      .permitCall({
        spender: actor,
        attempt,
        platform: config && quote(config),
        impatient: waitedMs >= PATIENCE_MS,
      })
      .catch((refusal: unknown) => throwWithTopUpLink(env, refusal));
    if (permit.kind === "own_key") return { ...call, byok: true, ...ownModel(env, actor.tenantId, permit) };
    if (permit.kind === "no_model" || !config) throw new ApiError("model_not_configured", NO_MODEL);
    if (permit.kind === "held") {
      const send = outbound(env, {
        privateNetwork: true,
        credential: keyCredential(config.provider, env.SIGNALBOX_MODEL_KEY),
      });
      return {
        ...call,
        byok: false,
        config,
        send,
        maxOutputTokens: config.price.length > 0 ? permit.maxOutputTokens : undefined,
      };
    }
    // The hold in the way may be this run's last one.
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
