import { z } from "zod";
import { Id, type JsonObject } from "../../shared/common.ts";
import { ApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { hideInData } from "../../shared/secrets/index.ts";
import { type Cell, ColumnNames, findColumn } from "../../shared/tables.ts";
import { plural } from "../../shared/text.ts";
import { cellOf, type JsonTable, parseCell, valueAt, withoutColumns } from "../platform/records.ts";
import { completeness, type OpenResult } from "../platform/results.ts";
import { inSandbox } from "../platform/sandbox.ts";
import type { Workspace } from "../platform/workspace.ts";
import { emptyColumns } from "./boilerplate.ts";
import { essentials, rowsThatFit, WIDE_COLUMNS } from "./compact.ts";
import { defineTool } from "./tool.ts";

const ROWS_PER_READ = 200;

export const ResultId = z
  .string()
  .refine((id) => Id.safeParse(id).success, "Expected the result_id of a result");

const Args = z.object({
  result_id: ResultId,
  offset: z.number().int().min(0).default(0),
  grep: z.string().max(LIMITS.patternChars).nullish().describe("A regex"),
  tail: z.number().int().min(0).nullish().describe("Last N rows"),
  columns: ColumnNames.optional(),
});
type Args = z.infer<typeof Args>;

interface Found {
  matches: { offset: number; row: Cell[] }[];
  /** Only for a search. */
  matchCount?: number;
}

async function findRows(
  workspace: Workspace,
  result: OpenResult,
  { offset, grep, tail }: Args,
): Promise<Found> {
  const limit = Math.min(tail || ROWS_PER_READ, ROWS_PER_READ);
  if (grep) {
    const search = { pattern: grep, offset, limit, isTail: Boolean(tail) };
    const outcome = await inSandbox(workspace, "this search", async () =>
      workspace.sandbox.searchRows(await result.lines(), search),
    );
    if (outcome.status === "refused") throw new ApiError("invalid_request", outcome.message);
    return outcome;
  }
  const from = tail ? Math.max(result.storedRows - limit, 0) : offset;
  const rows = await result.rows(from, limit, tail ? Number.POSITIVE_INFINITY : undefined);
  return { matches: rows.map((row, at) => ({ offset: from + at, row })) };
}

/** A name may go on into a cell that holds JSON, as `labels.name` does. */
function columnOf(columns: string[], rows: Cell[][], name: string): { name: string; cells: Cell[] } {
  const found = findColumn(columns, name);
  if (found !== undefined)
    return { name: found, cells: rows.map((row) => row[columns.indexOf(found)] ?? null) };
  const at = columns.findIndex((column) => [".", "["].some((joint) => name.startsWith(column + joint)));
  // Secrets are hidden first, while the fields that tell of them are there.
  const inCell = (row: Cell[]): unknown =>
    valueAt(hideInData({ [String(columns[at])]: parseCell(row[at]) }), name);
  if (at >= 0) return { name, cells: rows.map((row) => cellOf(inCell(row))) };
  throw new ApiError(
    "invalid_request",
    `There is no column "${name}". The columns are: ${columns.join(", ")}.`,
  );
}

function chosenOf(columns: string[], rows: Cell[][], wanted: string[] = []): JsonTable {
  if (wanted.length === 0) return { columns, rows };
  const chosen = wanted.map((name) => columnOf(columns, rows, name));
  return {
    columns: chosen.map(({ name }) => name),
    rows: rows.map((_row, at) => chosen.map(({ cells }) => cells[at])),
  };
}

function noteOn(
  result: OpenResult,
  { matchCount }: Found,
  { offset, grep, tail }: Args,
  shown: number,
): string | undefined {
  if ((grep || tail) && completeness(result).cut)
    return `This covers only the ${plural(result.storedRows, "row")} that the result holds. Its source has more, so neither its last rows nor all of its matches are known.`;
  if (shown > 0) return undefined;
  if (result.storedRows === 0) return "The result is empty: it has no rows.";
  const all = plural(result.storedRows, "row");
  if (offset >= result.storedRows) return `The offset is past the end of its ${all}.`;
  return matchCount === 0 ? `None of its ${all} matches${offset > 0 ? " after the offset" : ""}.` : undefined;
}

/** As many whole rows as a result holds, and where to go on. */
function pageOf(result: OpenResult, found: Found, args: Args, { rows, ...table }: JsonTable): JsonObject {
  const { matches, matchCount } = found;
  const { complete, cut } = completeness(result);
  const about = {
    ...(!complete && { complete, cut }),
    ...table,
    row_count: result.rowCount,
    match_count: matchCount,
    result_id: args.result_id,
  };
  const offsets = matches.map(({ offset }) => offset);
  const room = { ...about, offsets: args.grep && offsets };
  // A row that is too long by itself is cut like any other result.
  const count = rowsThatFit(args.tail ? rows.toReversed() : rows, room).length || Math.min(rows.length, 1);
  const kept = <T>(all: T[]): T[] => (args.tail ? all.slice(all.length - count) : all.slice(0, count));
  const [first = args.offset] = kept(offsets);
  const hasMore = !args.tail && count < (matchCount ?? result.storedRows - first);
  return {
    note: noteOn(result, found, args, count),
    ...about,
    offset: first,
    ...(args.grep && { offsets: kept(offsets) }),
    ...(hasMore && { next_offset: Number(offsets[count - 1]) + 1 }),
    rows: kept(rows),
  };
}

export const readResult = defineTool({
  name: "read_result",
  description: "Read on in a result's rows or lines, or search them all.",
  schema: Args,
  effect: "read",
  access: "viewer",
  async run(args, context) {
    const result = await context.results.open(args.result_id);
    const found = await findRows(context, result, args);
    const table = chosenOf(
      result.columns,
      found.matches.map(({ row }) => row),
      args.columns,
    );
    const page = pageOf(result, found, args, table);
    const isTooWide =
      table.columns.length > WIDE_COLUMNS && rowsThatFit(table.rows, {}).length < table.rows.length;
    if (args.columns?.length || !isTooWide) return page;
    const lean = essentials(withoutColumns(table, emptyColumns(table)));
    return { ...page, for_model: pageOf(result, found, args, lean) };
  },
});
