import { sql } from "drizzle-orm";
import { ApiError, isApiError } from "../../shared/errors.ts";
import type { ServiceSettings } from "../../shared/operator.ts";
import { database } from "../platform/database.ts";
import type { Env } from "../platform/env.ts";
import { serviceSettings } from "./postgres-schema.ts";

const DEFAULTS: ServiceSettings = { sign_up: false, starting_credits: 0, top_up_url: null };

export async function readServiceSettings(env: Env): Promise<ServiceSettings> {
  const rows = await database(env).select().from(serviceSettings);
  return { ...DEFAULTS, ...Object.fromEntries(rows.map(({ name, setting }) => [name, setting.value])) };
}

export async function changeServiceSettings(
  env: Env,
  changes: Partial<ServiceSettings>,
): Promise<ServiceSettings> {
  const rows = Object.entries(changes).map(([name, value]) => ({ name, setting: { value } }));
  if (rows.length > 0) {
    const set = { setting: sql`excluded.setting` };
    await database(env)
      .insert(serviceSettings)
      .values(rows)
      .onConflictDoUpdate({ target: serviceSettings.name, set });
  }
  return readServiceSettings(env);
}

/** Rethrows a failure, adding the operator's top-up link if it is for want of credits. */
export async function throwWithTopUpLink(env: Env, error: unknown): Promise<never> {
  if (!isApiError(error) || error.code !== "insufficient_credits") throw error;
  // The refusal matters more than the link, so an outage of Postgres does not replace it.
  const topUpUrl = (await readServiceSettings(env).catch(() => DEFAULTS)).top_up_url;
  throw topUpUrl ? new ApiError(error.code, `${error.message} Top up at ${topUpUrl}`, { topUpUrl }) : error;
}
