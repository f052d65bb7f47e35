import { desc, eq, type SQL, sql } from "drizzle-orm";
import { escapeRegExp, isPlainObject } from "es-toolkit";
import type { JsonObject } from "../../shared/common.ts";
import { ApiError, notFound } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { Item, ItemAddress, ItemSearch, NamespaceSearch } from "../../shared/store.ts";
import type { TenantDatabase } from "../platform/database.ts";
import { storeItems as items } from "./postgres-schema.ts";

const at = (db: TenantDatabase, { namespace, key }: ItemAddress): SQL | undefined =>
  db.own(items, eq(items.namespace, namespace.join(".")), eq(items.key, key));

export const toItem = ({
  namespace,
  key,
  value,
  created_at,
  updated_at,
}: typeof items.$inferSelect): Item => ({
  namespace: namespace.split("."),
  key,
  value,
  created_at: created_at.toISOString(),
  updated_at: updated_at.toISOString(),
});

export async function putItem(
  db: TenantDatabase,
  { namespace, key }: ItemAddress,
  value: JsonObject,
): Promise<void> {
  await db.pg
    .insert(items)
    .values({ tenant_id: db.tenantId, namespace: namespace.join("."), key, value })
    .onConflictDoUpdate({
      target: [items.tenant_id, items.namespace, items.key],
      set: { value, updated_at: sql`now()` },
    });
}

export async function getItem(db: TenantDatabase, address: ItemAddress): Promise<Item> {
  const [row] = await db.pg.select().from(items).where(at(db, address));
  if (!row) throw notFound(`The item "${address.key}"`);
  return toItem(row);
}

export async function deleteItem(db: TenantDatabase, address: ItemAddress): Promise<void> {
  await db.pg.delete(items).where(at(db, address));
}

const ORDERINGS = new Map([
  ["$gt", ">"],
  ["$gte", ">="],
  ["$lt", "<"],
  ["$lte", "<="],
]);

function comparison(field: SQL, operator: string, operand: unknown): SQL {
  const given = sql`${JSON.stringify(operand)}::jsonb`;
  const ordering = ORDERINGS.get(operator);
  // Postgres orders values of different types too, which would put every number above any text.
  if (ordering)
    return sql`(jsonb_typeof(${field}) = jsonb_typeof(${given}) AND ${field} ${sql.raw(ordering)} ${given})`;
  if (operator === "$eq") return sql`${field} = ${given}`;
  if (operator === "$ne") return sql`${field} IS DISTINCT FROM ${given}`;
  if (Array.isArray(operand) && (operator === "$in" || operator === "$nin")) {
    return sql`EXISTS (SELECT FROM jsonb_array_elements(${given}) one WHERE one = ${field}) = ${operator === "$in"}`;
  }
  throw new ApiError("invalid_request", `filter: ${operator} is not an operator, or not one for that value.`);
}

function conditions(field: SQL, filter: unknown): SQL[] {
  if (!isPlainObject(filter)) return [comparison(field, "$eq", filter)];
  return Object.entries(filter).flatMap(([name, part]) =>
    name.startsWith("$")
      ? [comparison(field, name, part)]
      : conditions(sql`(${field} -> ${name}::text)`, part),
  );
}

export async function searchItems(db: TenantDatabase, search: ItemSearch): Promise<Item[]> {
  const filters = conditions(sql`${items.value}`, search.filter);
  if (filters.length > LIMITS.filterFields) {
    throw new ApiError("invalid_request", `A filter may have ${LIMITS.filterFields} values at most.`);
  }
  const prefix = search.namespace_prefix.map((label) => `${label}.`).join("");
  const mentions = search.query
    ? sql`strpos(lower(${items.value}::text), lower(${search.query})) > 0`
    : undefined;
  const rows = await db.pg
    .select()
    .from(items)
    .where(db.own(items, sql`starts_with(${items.namespace} || '.', ${prefix})`, mentions, ...filters))
    .orderBy(desc(items.updated_at), items.namespace, items.key)
    .limit(search.limit)
    .offset(search.offset);
  return rows.map(toItem);
}

const patternOf = (labels: string[]): string =>
  labels.map((label) => `\\.${label === "*" ? "[^.]+" : escapeRegExp(label)}`).join("");

export async function listNamespaces(db: TenantDatabase, search: NamespaceSearch): Promise<string[][]> {
  const dotted = sql`('.' || ${items.namespace} || '.')`;
  const matches = sql`${dotted} ~ ${`^${patternOf(search.prefix)}\\.`} AND ${dotted} ~ ${`${patternOf(search.suffix)}\\.$`}`;
  const cut = sql<string>`array_to_string((string_to_array(${items.namespace}, '.'))[1:${search.max_depth ?? 1000}::int], '.')`;
  const rows = await db.pg
    .selectDistinct({ path: cut })
    .from(items)
    .where(db.own(items, matches))
    .orderBy(sql`1`)
    .limit(search.limit)
    .offset(search.offset);
  return rows.map(({ path }) => path.split("."));
}
