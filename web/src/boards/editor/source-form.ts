// A widget's or a filter's source, as the fields that edit it.
import { isEqual, omitBy } from "es-toolkit";
import type { WidgetData } from "../../../../src/modules/boards/contract/boards.ts";

/** Values of `from` that no service can be named. */
export const TABLES = "";
export const SAVED_ROWS = "#saved";

export interface Query {
  sql: string;
  path: string;
  params: { name: string; value: string }[];
}

export interface SourceForm {
  /** A service's name, or one of the two above. */
  from: string;
  /** By `from`, so that a look at another source loses nothing. */
  queries: Record<string, Query>;
  refresh?: number;
}

const BLANK: Query = { sql: "", path: "", params: [] };

export const queryOf = ({ from, queries }: SourceForm): Query =>
  (Object.hasOwn(queries, from) && queries[from]) || BLANK;

export const hasSavedRows = (data: WidgetData | undefined): boolean => Boolean(data?.rows ?? data?.result_id);

export function sourceForm(data: WidgetData = {}): SourceForm {
  if (hasSavedRows(data)) return { from: SAVED_ROWS, queries: {} };
  const { service: from = TABLES, sql = "", path = "", params = {}, refresh } = data;
  const pairs = Object.entries(params).map(([name, value]) => ({ name, value: String(value) }));
  return { from, queries: { [from]: { sql, path, params: pairs } }, ...(refresh && { refresh }) };
}

export const PROMETHEUS_PATHS = { range: "/api/v1/query_range", instant: "/api/v1/query" };

export const isPromqlPath = (path: string): boolean => Object.values(PROMETHEUS_PATHS).includes(path);

/** The source that the fields describe, or nothing while they lack a query. `saved` is what they began from. */
export function dataOf(form: SourceForm, saved?: WidgetData): WidgetData | undefined {
  const { from, refresh } = form;
  const query = queryOf(form);
  const first = sourceForm(saved);
  const isSame = saved && from === first.from && isEqual(query, queryOf(first));
  if (isSame && refresh === first.refresh) return saved;
  if (from === SAVED_ROWS) return saved;

  const [sql, path] = [query.sql.trim(), query.path.trim()];
  const params = query.params
    .map(({ name, value }) => [name.trim(), value] as const)
    .filter(([name]) => name)
    // A number or a boolean that was not touched stays one.
    .map(([name, value]) => [name, String(saved?.params?.[name]) === value ? saved?.params?.[name] : value]);
  const lacksPromql = isPromqlPath(path) && !params.some(([name, value]) => name === "query" && value);
  if (!isSame && (!(sql || path) || lacksPromql)) return undefined;
  const data = { service: from, path, params: params.length > 0 && Object.fromEntries(params), sql, refresh };
  return omitBy(data, (value) => !value);
}
