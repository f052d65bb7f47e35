import type { ModelProbe } from "../api/doctor.ts";
import { isApiError } from "../api/errors.ts";
import { keyCredential, listModels } from "../models/client.ts";
import { platformModel } from "../models/config.ts";
import { ModelFailure } from "../models/failures.ts";
import type { Env } from "../platform/env.ts";
import { outbound } from "../platform/outbound.ts";
import { tenantStub } from "./object.ts";
import { ownModel } from "./own-model.ts";

function platformAccess(env: Env): ReturnType<typeof ownModel> | undefined {
  const config = platformModel(env);
  const credential = config && keyCredential(config.provider, env.SIGNALBOX_MODEL_KEY);
  return config && { config, send: outbound(env, { privateNetwork: true, credential }) };
}

/** Gives nothing if the tenant has no model to use. */
export async function probeModel(env: Env, tenantId: string): Promise<ModelProbe | undefined> {
  const { provider, privateNetwork } = await tenantStub(env, tenantId).readProfile();
  const access = provider ? ownModel(env, tenantId, { provider, privateNetwork }) : platformAccess(env);
  if (!access) return undefined;
  const { config, send } = access;
  const probe = { model: config.model, isOwnKey: provider !== null, isPriced: config.price.length > 0 };
  try {
    return { ...probe, listed: await listModels(config, send) };
  } catch (error) {
    if (!isApiError(error)) throw error;
    // Some providers keep no list, which says nothing about whether they answer.
    const hasNoList =
      error instanceof ModelFailure ? /HTTP 40[045]/.test(error.message) : error.code === "model_error";
    return { ...probe, failure: { message: error.message, isFatal: !hasNoList } };
  }
}
