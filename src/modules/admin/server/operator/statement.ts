import { and, eq, gte, isNull, or, type SQL, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { database } from "../../../../core/platform/database.ts";
import type { Env } from "../../../../core/platform/env.ts";
import { tenantStub } from "../../../../core/tenants/object.ts";
import { creditGrants, tenants, usageRecords as usage } from "../../../../core/tenants/postgres-schema.ts";
import { during } from "../../../../core/tenants/record-queries.ts";
import type { Period } from "../../../../shared/credits.ts";
import type { StatementLine } from "../../contract/operator.ts";
import { existingTenantIds, mapTenants } from "./all-tenants.ts";

/** One tenant's sum of a column. Postgres does all the arithmetic, in exact decimals. */
function sumOf(table: typeof usage | typeof creditGrants, column: PgColumn, period: Period, also?: SQL): SQL {
  const rows = and(eq(table.tenant_id, tenants.id), during(table, period), also);
  return sql`(SELECT coalesce(sum(${column}), 0) FROM ${table} WHERE ${rows})`;
}

const balanceAt = (until: Date | undefined): SQL =>
  sql`${sumOf(creditGrants, creditGrants.amount, { until })} - ${sumOf(usage, usage.credits, { until })}`;

export async function statement(env: Env, period: Period): Promise<StatementLine[]> {
  const { since = new Date(0), until } = period;
  const current = await mapTenants(await existingTenantIds(env), async (id) => {
    const tenant = tenantStub(env, id);
    await tenant.flush();
    return tenant.readProfile();
  });
  const names = new Map(current.map(({ id, name }) => [id, name]));

  const number = (value: SQL): SQL<number> => sql`${value}`.mapWith(Number);
  const lines = await database(env)
    .select({
      tenant_id: tenants.id,
      name: tenants.name,
      deleted: sql<boolean>`${tenants.deleted_at} IS NOT NULL`,
      opening_balance: number(balanceAt(since)),
      grants: number(sumOf(creditGrants, creditGrants.amount, period)),
      spend: number(sumOf(usage, usage.credits, period)),
      closing_balance: number(balanceAt(until)),
      provider_cost_usd: number(sumOf(usage, usage.cost_usd, period, eq(usage.byok, false))),
      loss_credits: number(sumOf(usage, usage.loss_credits, period)),
    })
    .from(tenants)
    .where(or(isNull(tenants.deleted_at), gte(tenants.deleted_at, since)))
    .orderBy(tenants.created_at, tenants.id);
  return lines.map((line) => ({ ...line, name: names.get(line.tenant_id) ?? line.name }));
}
