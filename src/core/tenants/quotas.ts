import { type Quota, QuotaName } from "../../shared/credits.ts";
import { ApiError } from "../../shared/errors.ts";
import { addToCounter, readCounter } from "./counters.ts";
import { limitsOf, readProfile, type TenantStore } from "./store.ts";

const DAY_SECONDS = 24 * 3600;

/** The seconds until a period of this length, counted from midnight UTC, next begins. */
export const secondsToNext = (periodSeconds: number): number =>
  periodSeconds - (Math.floor(Date.now() / 1000) % periodSeconds);

export function quotasOf(tenant: TenantStore): Quota[] {
  const limits = limitsOf(readProfile(tenant));
  return QuotaName.options.map((name) => ({
    name,
    used: readCounter(tenant, { name, per: "day" }),
    limit: limits[name],
  }));
}

export function spendQuota(tenant: TenantStore, name: QuotaName): void {
  const limit = limitsOf(readProfile(tenant))[name];
  if (readCounter(tenant, { name, per: "day" }) >= limit) {
    throw new ApiError(
      "quota_exceeded",
      `The team has used its daily quota of ${limit} (${name}). It starts again at midnight UTC, or the operator can raise it.`,
      { retryAfterSeconds: secondsToNext(DAY_SECONDS) },
    );
  }
  addToCounter(tenant, { name, per: "day" }, 1);
}
