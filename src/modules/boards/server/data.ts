// Reads a widget's rows from its source. This calls no model and stores no handle, so a refresh costs no credits.

import { mapValues, omit, once } from "es-toolkit";
import { type Results, rowsIn } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { type Cell, type RowLines, type Rows, toRowLines } from "../../../shared/tables.ts";
import { currentSchemas, type LineReader, lineReader } from "../../data/server/index.ts";
import { dialectOf } from "../../services/contract/databases.ts";
import {
  fillCall,
  linesFromService,
  openRangeParams,
  placeholdersIn,
  queryDatabase,
  requireService,
  type ServiceRow,
  usesParams,
  withoutPlaceholders,
} from "../../services/server/index.ts";
import type { LiveSource, TimeRange, WidgetData } from "../contract/boards.ts";
import { DEFAULT_TIME_RANGE, isoSpan, type Span, spanOf, stepSecondsOf } from "../contract/time-range.ts";
import { tableOf } from "../contract/widget-frame.ts";
import { type FilterValues, mayUse } from "./filters.ts";

/** Each costs a query, though of no rows. */
const MOST_COLUMNS_SUPPLIED = 20;

/** Tried in turn when there are too many series for the usual step. */
const FEWER_STEPS = [100, 40];

export interface Sources {
  workspace: Workspace;
  filters: FilterValues;
  span: Span;
  query: LineReader;
  readHandle: Results["read"];
  /** These two are read once. */
  schemas: () => ReturnType<typeof currentSchemas>;
  service(name: string): Promise<ServiceRow>;
}

/**
 * Set `isSaved` for data on a saved board. Its handles may then be anyone's, since access was checked when they were
 * added.
 */
export function sourcesFor(
  workspace: Workspace,
  filters: FilterValues,
  isSaved: boolean,
  range: TimeRange = DEFAULT_TIME_RANGE,
): Sources {
  const { results } = workspace;
  const schemas = once(() => currentSchemas(workspace));
  const services = new Map<string, Promise<ServiceRow>>();
  return {
    workspace,
    filters,
    span: spanOf(range),
    query: lineReader(workspace, schemas),
    readHandle: isSaved ? results.readAnyones : results.read,
    schemas,
    service(name) {
      const service = services.get(name) ?? requireService(workspace, name);
      services.set(name, service);
      return service;
    },
  };
}

function timeValues(span: Span): Record<string, Cell> {
  const { from, to } = isoSpan(span);
  return {
    time_from: from,
    time_to: to,
    time_step: stepSecondsOf(span),
    time_span: Math.ceil((span.to - span.from) / 1000),
    time_from_s: Math.floor(span.from / 1000),
    time_to_s: Math.ceil(span.to / 1000),
    time_from_ms: span.from,
    time_to_ms: span.to,
  };
}

/** A filter may have the name of a time's value, and then takes its place. */
const valuesOf = ({ span, filters }: Sources): Record<string, Cell> => ({ ...timeValues(span), ...filters });

const SQLITE_QUOTE_COMMENT_OR_PARAMETER =
  /'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|[:@$](\w+)/g;

/** Whether the source's rows depend on the board's time range. */
export async function followsRange(sources: Sources, source: LiveSource): Promise<boolean> {
  const { sql = "", path = "/", params = {} } = source;
  const times = omit(timeValues(sources.span), Object.keys(sources.filters));
  const service = source.service === undefined ? undefined : await sources.service(source.service);
  const dialect = service && dialectOf(service.url);
  if (dialect) return usesParams(sql, dialect, times);
  const used = [
    ...[...sql.matchAll(SQLITE_QUOTE_COMMENT_OR_PARAMETER)].map(([, name = ""]) => name),
    ...[path, ...Object.values(params)].map(String).flatMap(placeholdersIn),
  ];
  return (
    used.some((name) => Object.hasOwn(times, name)) ||
    (service !== undefined && openRangeParams(service, { path, params }) !== undefined)
  );
}

async function fromDatabase(sources: Sources, source: LiveSource, maxRows: number): Promise<RowLines> {
  const { service = "", sql, path, params } = source;
  if (!sql || (path ?? params) !== undefined)
    throw new ApiError("invalid_request", `${service} is a database. Give it sql, and no path or params.`);
  const values = mapValues(valuesOf(sources), (value, name) =>
    /^time_(from|to)$/.test(name) && !Object.hasOwn(sources.filters, name) ? { time: String(value) } : value,
  );
  const result = await queryDatabase(sources.workspace, service, sql, undefined, values);
  return {
    ...toRowLines(result.columns, result.rows.slice(0, maxRows)),
    partial: result.cutBecause !== undefined || result.rows.length > maxRows,
    unproven: result.unprovenBecause !== undefined,
  };
}

async function fromApi(
  sources: Sources,
  service: ServiceRow,
  source: LiveSource,
  maxRows?: number,
): Promise<RowLines> {
  const template = { path: source.path ?? "/", params: source.params };
  const { path, params } = fillCall(service, template, valuesOf(sources));
  const names = openRangeParams(service, template);
  const read = (more?: object): Promise<RowLines> =>
    linesFromService(sources.workspace, service, { path, params: { ...params, ...more } }, maxRows);
  if (!names) return read();

  const { from, to } = isoSpan(sources.span);
  const readAt = (mostSteps?: number): Promise<RowLines> =>
    read({
      [names.from]: from,
      [names.to]: to,
      ...(names.step && { [names.step]: stepSecondsOf(sources.span, mostSteps) }),
    });
  // A source that counts its samples, or sizes a window by the step, would be made wrong by another step.
  const isStepOurs = names.step && !source.sql && !mayUse(source, "time_step");
  let rows = await readAt();
  for (const mostSteps of isStepOurs ? FEWER_STEPS : [])
    if (rows.partial && rows.storedRows === maxRows) rows = await readAt(mostSteps);
  return rows;
}

/** An empty reply says nothing of its columns, so it is given those that the query asks for, and a count is 0. */
async function reshaped(sources: Sources, sql: string, reply: RowLines, maxRows: number): Promise<RowLines> {
  const columns = [...reply.columns];
  for (let supplied = 0; ; supplied++) {
    try {
      return await sources.query(
        sql,
        { params: valuesOf(sources), maxRows },
        { source: { ...reply, columns } },
      );
    } catch (error) {
      const missing =
        reply.rowCount === 0 &&
        isApiError(error) &&
        /^no such column: (?:"([^"]+)"|(?:[^\s.]+\.)*([^\s.]+))/.exec(error.message);
      if (!missing) throw error;
      const column = missing[1] ?? missing[2] ?? "";
      if (supplied === MOST_COLUMNS_SUPPLIED || columns.includes(column)) return { ...reply, columns: [] };
      columns.push(column);
    }
  }
}

const ALL_COLUMNS = /(?:\b(?:select|distinct|all)|[,.])\s*\*/i;

export async function liveLines(sources: Sources, source: LiveSource, maxRows: number): Promise<RowLines> {
  const { sql = "" } = source;
  if (source.service === undefined) return sources.query(sql, { params: valuesOf(sources), maxRows });
  const service = await sources.service(source.service);
  if (dialectOf(service.url)) return fromDatabase(sources, source, maxRows);
  const reply = await fromApi(sources, service, source, sql ? undefined : maxRows);
  const rows = sql ? await reshaped(sources, sql, reply, maxRows) : reply;
  // With no series, Prometheus's reply has none of their labels. That is no data, and not a missing column.
  const hasUnknownColumns = reply.rowCount === 0 && rows.rowCount === 0 && (!sql || ALL_COLUMNS.test(sql));
  return hasUnknownColumns ? { ...rows, columns: [] } : rows;
}

/** Between quotes, `{{site}}` is good SQL that matches nothing. */
function requireNoPlaceholder(sources: Sources, sql: string): void {
  const name = placeholdersIn(sql).find((each) => Object.hasOwn(valuesOf(sources), each));
  if (name)
    throw new ApiError("invalid_request", `In SQL, write :${name} with no quotes, in place of {{${name}}}.`);
}

async function handleRows({ readHandle }: Sources, id: string, maxRows: number): Promise<Rows> {
  let page = await readHandle(id, 0, maxRows);
  let rows = page.items;
  while (page.next !== null && rows.length < maxRows) {
    page = await readHandle(id, rows.length, maxRows - rows.length);
    rows = rows.concat(page.items);
  }
  const { columns, complete, cut, next } = page;
  const isCut = cut || next !== null;
  return { columns, rows, complete: complete && !isCut, ...(!complete && !isCut && { unproven: true }) };
}

export async function rowsOf(sources: Sources, data: WidgetData, maxRows: number): Promise<Rows> {
  if (data.rows) return tableOf(data.rows);
  if (data.result_id) return handleRows(sources, data.result_id, maxRows);
  requireNoPlaceholder(sources, data.sql ?? "");
  return rowsIn(await liveLines(sources, data, maxRows));
}

/** A call as it was made, written so that a widget sends the same. */
export function asLiteral<Source extends LiveSource>(source: Source): Source {
  const { path, params } = source;
  const literal = <T>(given: T): T | string =>
    typeof given === "string" ? withoutPlaceholders(given) : given;
  return {
    ...source,
    ...(path && { path: literal(path) }),
    ...(params && { params: mapValues(params, literal) }),
  };
}
