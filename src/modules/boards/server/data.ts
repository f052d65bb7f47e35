// Reads a widget's rows from its source. This calls no model and stores no handle, so a refresh costs no credits.

import { mapValues, once } from "es-toolkit";
import { type Results, rowsIn } from "../../../core/platform/results.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError, isApiError } from "../../../shared/errors.ts";
import { type Cell, type RowLines, type Rows, toRowLines } from "../../../shared/tables.ts";
import { currentSchemas, type LineReader, lineReader } from "../../data/server/index.ts";
import { dialectOf } from "../../services/contract/databases.ts";
import {
  fillCall,
  linesFromService,
  namesUsed,
  openRangeParams,
  queryDatabase,
  requireService,
  type ServiceRow,
} from "../../services/server/index.ts";
import type { LiveSource, TimeRange, WidgetData } from "../contract/boards.ts";
import { DEFAULT_TIME_RANGE, isoSpan, type Span, spanOf, stepSecondsOf } from "../contract/time-range.ts";
import { tableOf } from "../contract/widget-frame.ts";
import type { FilterValues } from "./filters.ts";

/** Each costs a query, though of no rows. */
const MOST_COLUMNS_SUPPLIED = 20;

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

export const TIME_NAMES: string[] = Object.keys(timeValues({ from: 0, to: 1 }));

/** A filter may have the name of a time's value, and then takes its place. */
const valuesOf = ({ span, filters }: Sources): Record<string, Cell> => ({ ...timeValues(span), ...filters });

const STRING_COMMENT_OR_PARAMETER = /'[^']*'?|"[^"]*"?|--.*|\/\*[\s\S]*?(?:\*\/|$)|[:@$](\w+)/g;

/** Whether the source's rows depend on the board's time range. */
export async function followsRange(sources: Sources, source: LiveSource): Promise<boolean> {
  const { sql = "", service, path = "/", params } = source;
  const times = timeValues(sources.span);
  const used = [
    ...[...sql.matchAll(STRING_COMMENT_OR_PARAMETER)].map(([, name = ""]) => name),
    ...namesUsed({ path, params }, times),
  ];
  if (used.some((name) => Object.hasOwn(times, name) && !Object.hasOwn(sources.filters, name))) return true;
  return (
    service !== undefined && openRangeParams(await sources.service(service), { path, params }) !== undefined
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

function fromApi(
  sources: Sources,
  service: ServiceRow,
  source: LiveSource,
  maxRows?: number,
): Promise<RowLines> {
  const template = { path: source.path ?? "/", params: source.params };
  const { path, params } = fillCall(service, template, valuesOf(sources));
  const names = openRangeParams(service, template);
  if (names) {
    const { from, to } = isoSpan(sources.span);
    Object.assign(params, { [names.from]: from, [names.to]: to });
    if (names.step) params[names.step] = stepSecondsOf(sources.span);
  }
  return linesFromService(sources.workspace, service, { path, params }, maxRows);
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

export async function liveLines(sources: Sources, source: LiveSource, maxRows: number): Promise<RowLines> {
  const { sql = "" } = source;
  if (source.service === undefined) return sources.query(sql, { params: valuesOf(sources), maxRows });
  const service = await sources.service(source.service);
  if (dialectOf(service.url)) return fromDatabase(sources, source, maxRows);
  if (!sql) return fromApi(sources, service, source, maxRows);
  return reshaped(sources, sql, await fromApi(sources, service, source), maxRows);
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
  return rowsIn(await liveLines(sources, data, maxRows));
}
