import { ApiError } from "../../shared/errors.ts";
import { affordableOutput, mostMicros, type Price } from "../models/prices.ts";
import { NO_USAGE } from "../models/usage.ts";
import type { Actor } from "../platform/actor.ts";
import { currentRole } from "./credentials.ts";
import {
  allowancesOf,
  freeMicros,
  placeHold,
  releaseExpired,
  requireMicros,
  withdrawHold,
} from "./credits.ts";
import type { OwnProvider } from "./object-schema.ts";
import { type MeteredCall, type Settlement, settlementOf } from "./records.ts";
import { readProfile, requireOpen, type TenantStore } from "./store.ts";

/** A reply capped below this is no use, so the call is not made. */
export const SHORTEST_OUTPUT = 16;

/** If the credits left pay for a shorter reply than this, the call waits for other calls to release their holds. */
const AMPLE_OUTPUT = 1024;

export interface CallRequest {
  spender: Actor;
  attempt: number;
  /** What the call would be on the platform's model, if there is one. */
  platform?: { price: Price; inputTokens: number; maxOutputTokens: number; ifLost: Settlement };
  /** Take a short reply now, instead of a longer one later. */
  impatient: boolean;
}

export function quoteFor(call: Omit<MeteredCall, "byok">, inputTokens: number): CallRequest["platform"] {
  const { price, maxOutputTokens } = call.config;
  const ifLost = settlementOf(
    { ...call, byok: false },
    { ...NO_USAGE, inputTokens, estimated: true },
    "lost",
  );
  return { price, maxOutputTokens, inputTokens, ifLost };
}

export type CallPermit =
  | { kind: "own_key"; provider: OwnProvider; privateNetwork: boolean }
  | { kind: "held"; maxOutputTokens: number }
  | { kind: "wait" }
  | { kind: "no_model" };

/** Decides who pays for a model call, and sets the credits aside if the platform does. */
export function permitCall(
  tenant: TenantStore,
  { spender, attempt, platform, impatient }: CallRequest,
): CallPermit {
  const profile = readProfile(tenant);
  requireOpen(profile);
  if (!currentRole(tenant, spender))
    throw new ApiError(
      "forbidden",
      "The run's user has left the team, or its API key has been revoked or has expired.",
    );
  if (profile.provider)
    return { kind: "own_key", provider: profile.provider, privateNetwork: profile.privateNetwork };
  if (!platform) return { kind: "no_model" };

  releaseExpired(tenant);
  const { price, inputTokens, ifLost } = platform;
  const allowances = allowancesOf(tenant, spender);
  requireMicros(allowances, mostMicros(price, inputTokens, SHORTEST_OUTPUT));

  const maxOutputTokens = affordableOutput(
    price,
    inputTokens,
    platform.maxOutputTokens,
    freeMicros(allowances),
  );
  const isCrowded = allowances.some(
    ({ left, held }) =>
      held > 0 &&
      left - held < mostMicros(price, inputTokens, Math.min(AMPLE_OUTPUT, platform.maxOutputTokens)),
  );
  if (maxOutputTokens < SHORTEST_OUTPUT || (isCrowded && !impatient)) return { kind: "wait" };

  placeHold(tenant, mostMicros(price, inputTokens, maxOutputTokens), attempt, ifLost);
  return { kind: "held", maxOutputTokens };
}

export function permitCallAgain(tenant: TenantStore, request: CallRequest): CallPermit {
  if (request.platform) withdrawHold(tenant, request.platform.ifLost.row.id);
  return permitCall(tenant, request);
}
