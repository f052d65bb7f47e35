import { neon, neonConfig } from "@neondatabase/serverless";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { drizzle, type NeonHttpDatabase } from "drizzle-orm/neon-http";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import { ApiError, isApiError } from "../../shared/errors.ts";
import type { Settings } from "../../shared/settings.ts";

const QUERY_TIMEOUT_MS = 10_000;

/** SQLSTATE classes that mean the server is gone or going: connection, resources, operator intervention. */
const OUTAGE = /^(08|53|57)/;

const unavailable = (cause: unknown): ApiError =>
  new ApiError("database_unavailable", "The database cannot be reached just now. Try again shortly.", {
    cause,
  });

async function fetchOrUnavailable(url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(QUERY_TIMEOUT_MS) }).catch(
    (error: unknown) => Promise.reject(unavailable(error)),
  );
  if (response.ok) return response;
  const { code } = response.status === 400 ? await response.clone().json<{ code?: string }>() : {};
  if (!code || OUTAGE.test(code)) throw unavailable(await response.text());
  return response;
}

let shared: NeonHttpDatabase | undefined;

/** The whole database. Code that works for one tenant takes a `TenantDatabase` instead. */
export function database(settings: Settings): NeonHttpDatabase {
  if (shared) return shared;
  if (!settings.SIGNALBOX_DATABASE_URL) throw new Error("SIGNALBOX_DATABASE_URL is not set");
  if (settings.SIGNALBOX_DATABASE_HTTP_URL) neonConfig.fetchEndpoint = settings.SIGNALBOX_DATABASE_HTTP_URL;
  neonConfig.fetchFunction = fetchOrUnavailable;
  shared = drizzle(neon(settings.SIGNALBOX_DATABASE_URL));
  return shared;
}

export interface TenantDatabase {
  pg: NeonHttpDatabase;
  tenantId: string;
  /** The given conditions, within this tenant's rows. */
  own(table: { tenant_id: PgColumn }, ...conditions: (SQL | undefined)[]): SQL | undefined;
}

export function tenantDatabase(settings: Settings, tenantId: string): TenantDatabase {
  return {
    pg: database(settings),
    tenantId,
    own: (table, ...conditions) => and(eq(table.tenant_id, tenantId), ...conditions),
  };
}

/** A sum that Postgres works out exactly, and that is 0 for no rows. */
export const total = (column: PgColumn): SQL<number> => sql`coalesce(sum(${column}), 0)`.mapWith(Number);

const ROWS_PER_PAGE = 200;

/** Every matching row, a page at a time, in the order of a unique key whose fields have their columns' names. */
export async function* rowsByKey<Table extends PgTable>(
  pg: NeonHttpDatabase,
  table: Table,
  key: PgColumn[],
  where: SQL | undefined,
  pageRows: number = ROWS_PER_PAGE,
): AsyncGenerator<Table["$inferSelect"][]> {
  for (let after: SQL | undefined; ; ) {
    const rows = await pg
      .select()
      .from(table as PgTable)
      .where(and(where, after))
      .orderBy(...key)
      .limit(pageRows);
    yield rows as Table["$inferSelect"][];
    const last = rows[pageRows - 1];
    if (!last) return;
    after = sql`${key} > ${key.map(({ name }) => last[name])}`;
  }
}

/** Drizzle and the driver each wrap a failure, and Drizzle's wrapper quotes the query's parameters. */
export function unwrapDatabaseError(error: unknown): unknown {
  if (!(error instanceof Error) || isApiError(error)) return error;
  if ("sourceError" in error && error.sourceError) return unwrapDatabaseError(error.sourceError);
  return "query" in error && error.cause ? unwrapDatabaseError(error.cause) : error;
}

/** Whether Postgres refused the data itself, so that sending it again cannot help. */
export function isRefusedData(error: unknown): boolean {
  const cause = unwrapDatabaseError(error);
  return cause instanceof Error && "code" in cause && /^(22|23|54)/.test(String(cause.code));
}

/** Postgres stores neither NUL nor half a surrogate pair. */
export const storableText = (text: string): string => text.toWellFormed().replaceAll("\0", "\ufffd");
