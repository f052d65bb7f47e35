import { isEqual } from "es-toolkit";
import { z } from "zod";
import type { Client } from "../../shared/client.ts";
import type { ToolResult } from "../../shared/messages.ts";
import { shortfallOf } from "../../shared/shortfall.ts";
import { Cell, type ResultPage } from "../../shared/tables.ts";
import { plural } from "../../shared/text.ts";
import type { GlobalOptions } from "../cli.ts";
import type { ResultView } from "../module.ts";
import { note, print, printJson } from "../terminal/output.ts";
import { formatTable } from "../terminal/table.ts";
import { SHORTFALLS } from "./steps.ts";

const ROWS_ON_SCREEN = 100;

export const rowsToShow = ({ json }: GlobalOptions): number =>
  process.stdout.isTTY && !json ? ROWS_ON_SCREEN : Number.POSITIVE_INFINITY;

const Rows = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(Cell)),
  row_count: z.number().optional(),
  match_count: z.number().optional(),
});

async function readHandle(client: Client, id: string, maxRows: number): Promise<z.infer<typeof Rows>> {
  const rows: Cell[][] = [];
  for (let cursor: string | undefined; ; ) {
    const page: ResultPage = await client.request("GET", "/results/{result_id}", {
      params: { result_id: id },
      query: { cursor },
    });
    rows.push(...page.items);
    if (page.next === null || rows.length >= maxRows) return { columns: page.columns, rows };
    cursor = page.next;
  }
}

/** A tool message holds only the part of a result that a model is shown. This fetches the rest by its `result_id`. */
export async function wholeResult(client: Client, result: ToolResult, maxRows: number): Promise<ToolResult> {
  const { truncated, ...rest } = result;
  const table = Rows.safeParse(result).data;
  // A list from a service has no rows in the message, only in the stored result.
  const isList = Boolean(result.result_columns);
  const lacksRows = isList || (table && table.rows.length < Math.min(table.row_count ?? 0, maxRows));
  // A result with an offset is one page that the caller asked for, so it is not extended.
  if (typeof result.result_id !== "string" || "offset" in result || !(truncated || lacksRows)) return result;

  const stored = await readHandle(
    client,
    result.result_id,
    table || isList ? maxRows : Number.POSITIVE_INFINITY,
  );
  // A large result that had no handle of its own is stored as pieces of JSON text.
  const isJsonText = isEqual(stored.columns, ["json"]) && !isEqual(table?.columns, ["json"]);
  if (isJsonText) return JSON.parse(stored.rows.join(""));
  return { ...rest, columns: stored.columns, rows: stored.rows.slice(0, maxRows) } as ToolResult;
}

export function printResult(result: ToolResult, options: GlobalOptions, view: ResultView = {}): void {
  // A file is reported once it has been saved.
  if (view.savesFiles && result.file) return;
  (view.print ?? printData)(result, options);
  const shortfall = shortfallOf(result);
  if (shortfall)
    note(`${SHORTFALLS[shortfall]}. ${result.incomplete_because ?? result.warning ?? ""}`, "yellow");
}

/** Prints rows as a table, and any other result as JSON. */
export function printData(result: ToolResult): void {
  const table = Rows.safeParse(result).data;
  if (!table) {
    printJson(result);
    return;
  }
  const { columns, rows, row_count = rows.length, match_count } = table;
  print(formatTable(columns, rows));
  const leftOut = (match_count ?? row_count) - rows.length;
  // A page that was asked for is not extended.
  const advice =
    process.stdout.isTTY && !("offset" in result) ? " Pipe the output or add --json for more." : "";
  const matched = match_count === undefined ? "" : `, ${match_count.toLocaleString("en")} matching`;
  note(
    plural(row_count, "row") +
      matched +
      (leftOut > 0 ? `, ${leftOut.toLocaleString("en")} left out.${advice}` : ""),
  );
}

/** For the core's `ask_agent` tool. */
export const agentAnswerView: ResultView = {
  print: (result) => (typeof result.answer === "string" ? print(result.answer) : printData(result)),
};
