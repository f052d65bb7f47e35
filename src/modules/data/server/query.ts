import { once, partition } from "es-toolkit";
import { completeness, parseRows } from "../../../core/platform/results.ts";
import { mayTryAgain } from "../../../core/platform/sandbox.ts";
import type { Workspace } from "../../../core/platform/workspace.ts";
import { ApiError } from "../../../shared/errors.ts";
import type { RowLines, Rows } from "../../../shared/tables.ts";
import { clip } from "../../../shared/text.ts";
import type { QueryResult } from "../contract/data.ts";
import type { QueryOptions, QueryOutcome, SchemaImage } from "../contract/jobs.ts";
import {
  currentSchemas,
  type DataSchema,
  HINT_CHARS,
  imagePath,
  isMentioned,
  schemaHint,
} from "./catalogue.ts";
import { type Input, inputOf, shortfallOf } from "./inputs.ts";

/** Between two steps of a query, a schema can be replaced or the sandbox restarted. */
const MAX_TRIES = 5;

const stopped = (): ApiError =>
  new ApiError(
    "query_stopped",
    "The query was stopped: the sandbox ran out of time or memory. Ask for less, or try again.",
  );

/** Names the schemas that a query may use, with the bytes of those that the sandbox asked for. */
function imagesFor(
  workspace: Workspace,
  schemas: DataSchema[],
  sql: string,
  asked: string[],
): Promise<SchemaImage[]> {
  const used = schemas.filter(
    ({ name, tables }) => sql.toLowerCase().includes(name) || tables.some((table) => isMentioned(sql, table)),
  );
  return Promise.all(
    used.map(async (schema) => {
      const key = `${schema.tenant_id}/${schema.version}`;
      const object = asked.includes(key) ? await workspace.files.get(imagePath(schema)) : null;
      return { schema: schema.name, key, bytes: object?.body };
    }),
  );
}

interface Extras {
  options?: QueryOptions;
  inputs?: Input[];
}

/** Returns undefined if the sandbox crashed early, probably on another query, so that this one can be retried. */
async function askSandbox(
  workspace: Workspace,
  sql: string,
  images: SchemaImage[],
  { options, inputs = [] }: Extras,
): Promise<QueryOutcome | undefined> {
  const opened = await Promise.all(
    inputs.map(async ({ name, input, open }) => ({ name, input, bytes: await open() })),
  );
  const startedAt = Date.now();
  try {
    return await workspace.sandbox.query(sql, images, options, opened);
  } catch (error) {
    if (!(await mayTryAgain(workspace, error, startedAt))) throw stopped();
    return undefined;
  }
}

/** `known` saves reading the catalogue, if the caller has just read it. */
async function linesOf(
  workspace: Workspace,
  sql: string,
  extras: Extras,
  known?: DataSchema[],
): Promise<RowLines & { notes?: string[] }> {
  let asked: string[] = [];
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const schemas = (tries === 0 && known) || (await currentSchemas(workspace));
    const outcome = await askSandbox(workspace, sql, await imagesFor(workspace, schemas, sql, asked), extras);
    if (outcome?.status === "rows") return outcome;
    if (outcome?.status === "failed") throw explain(outcome, schemas, sql);
    asked = [...asked, ...(outcome?.keys ?? [])];
  }
  throw stopped();
}

/** Runs one read-only statement. The whole result goes behind a handle, and its first rows come back. */
export async function runQuery(
  workspace: Workspace,
  sql: string,
  previewRows: number,
  inputs: Input[] = [],
): Promise<QueryResult> {
  await workspace.spendQuota("sql_queries");
  const { columns, lines, storedRows, rowCount, notes = [] } = await linesOf(workspace, sql, { inputs });
  const shortfall = shortfallOf(inputs);
  const stored = { columns, lines, storedRows, rowCount, ...shortfall?.flags };
  return {
    ...(inputs.length > 0 && { ...completeness(stored), incomplete_because: shortfall?.because }),
    columns,
    rows: parseRows(lines, 0, previewRows),
    row_count: rowCount,
    result_id: await workspace.results.save(stored),
    ...(storedRows < rowCount && { stored_rows: storedRows }),
    ...(notes.length > 0 && { notes }),
  };
}

export type RowReader = (
  sql: string,
  params: QueryOptions["params"],
  maxRows: number,
  maxChars?: number,
) => Promise<Rows>;

/** `given` offers rows that are at hand as tables, by name. */
export type LineReader = (
  sql: string,
  options: QueryOptions,
  given?: Record<string, RowLines>,
) => Promise<RowLines>;

/** Runs several queries that need no handles, such as a board's. They read the catalogue once, and count as one. */
export function lineReader(
  workspace: Workspace,
  schemas: () => Promise<DataSchema[]> = () => currentSchemas(workspace),
): LineReader {
  const begin = once(() => workspace.spendQuota("sql_queries").then(schemas));
  return async (sql, options, given = {}) => {
    const inputs = Object.entries(given).map(([name, rows]) => inputOf(name, rows));
    const { columns, lines, storedRows, rowCount } = await linesOf(
      workspace,
      sql,
      { options, inputs },
      await begin(),
    );
    return { columns, lines, storedRows, rowCount, ...shortfallOf(inputs)?.flags };
  };
}

export function rowReader(workspace: Workspace, withoutSample?: string[]): RowReader {
  const read = lineReader(workspace);
  return async (sql, params, maxRows, maxChars) => {
    const { columns, lines, rowCount } = await read(sql, { params, maxRows, withoutSample });
    const rows = parseRows(lines, 0, maxRows, maxChars);
    return { columns, rows, complete: rows.length === rowCount };
  };
}

function keywordHint(message: string, schemas: DataSchema[]): string {
  const word = /^near "(\w+)": syntax error/.exec(message)?.[1]?.toLowerCase();
  const names = schemas
    .flatMap(({ tables }) => tables)
    .flatMap(({ name, columns }) => [
      ...name.split("."),
      ...columns.map((column) => column.name.toLowerCase()),
    ]);
  return word && names.includes(word)
    ? `. If ${word} is meant as a name, write "${word}", since SQL may have that word too.`
    : "";
}

function explain(
  { kind, message, inputs = [] }: QueryOutcome & { status: "failed" },
  schemas: DataSchema[],
  sql: string,
): ApiError {
  if (kind === "stopped") return new ApiError("query_stopped", message);
  if (kind === "input") return new ApiError("invalid_request", message);
  if (kind === "invalid") return new ApiError("sql_error", message + keywordHint(message, schemas));
  const [mentioned, others] = partition(
    schemas.flatMap(({ tables }) => tables),
    (table) => isMentioned(sql, table),
  );
  const relevant =
    message.startsWith("no such column") && mentioned.length > 0 ? mentioned : [...mentioned, ...others];
  const quoting = /["`[]\w+\.\w+["`\]]/.test(sql) ? " Write schema.table without quotes around it." : "";
  const ofInputs = inputs.length > 0 ? ` The inputs are: ${clip(inputs.join("; "), HINT_CHARS)}.` : "";
  const ofTables = ofInputs && mentioned.length === 0 ? "" : ` ${schemaHint(relevant)}`;
  return new ApiError("sql_error", `${message}.${quoting}${ofInputs}${ofTables}`);
}
