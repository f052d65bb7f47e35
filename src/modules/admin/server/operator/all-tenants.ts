import { and, gt, isNull } from "drizzle-orm";
import pMap from "p-map";
import { database } from "../../../../core/platform/database.ts";
import type { Env } from "../../../../core/platform/env.ts";
import { ignoreMissingTenant } from "../../../../core/tenants/object.ts";
import { tenants } from "../../../../core/tenants/postgres-schema.ts";

const TENANTS_AT_ONCE = 6;

export async function existingTenantIds(
  env: Env,
  after?: string,
  limit: number = Number.MAX_SAFE_INTEGER,
): Promise<string[]> {
  const rows = await database(env)
    .select({ id: tenants.id })
    .from(tenants)
    .where(and(isNull(tenants.deleted_at), after ? gt(tenants.id, after) : undefined))
    .orderBy(tenants.id)
    .limit(limit);
  return rows.map(({ id }) => id);
}

/** Calls `ask` for each tenant, skipping any that is deleted meanwhile. */
export async function mapTenants<T>(ids: string[], ask: (id: string) => Promise<T>): Promise<T[]> {
  const answers = await pMap(ids, (id) => ask(id).catch(ignoreMissingTenant), {
    concurrency: TENANTS_AT_ONCE,
  });
  return answers.filter((answer) => answer !== undefined) as T[];
}
