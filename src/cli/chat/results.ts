import { isEqual } from "es-toolkit";
import { z } from "zod";
import { FieldChange } from "../../shared/approvals.ts";
import type { Client } from "../../shared/client.ts";
import type { ToolResult } from "../../shared/messages.ts";
import { Cell, type ResultPage } from "../../shared/tables.ts";
import { plural } from "../../shared/text.ts";
import type { GlobalOptions } from "../cli.ts";
import { shortId } from "../ids.ts";
import { followUp } from "../invocation.ts";
import { diffLines } from "../services/diff.ts";
import { endLine, note, print, printJson, write } from "../terminal/output.ts";
import { formatTable } from "../terminal/table.ts";
import { formatSources, sourcesOf } from "./sources.ts";

const ROWS_ON_SCREEN = 100;

export const rowsToShow = ({ json }: GlobalOptions): number =>
  process.stdout.isTTY && !json ? ROWS_ON_SCREEN : Number.POSITIVE_INFINITY;

const Rows = z.object({
  columns: z.array(z.string()),
  rows: z.array(z.array(Cell)),
  row_count: z.number().optional(),
});

const Write = z.object({
  change_id: z.string(),
  http_status: z.number(),
  changed: z.union([z.array(FieldChange), z.string()]),
  can_undo: z.boolean(),
});

async function readHandle(client: Client, id: string, maxRows: number): Promise<z.infer<typeof Rows>> {
  const rows: Cell[][] = [];
  for (let cursor: string | undefined; ; ) {
    const page: ResultPage = await client.json("GET", `/results/${id}`, { query: { cursor } });
    rows.push(...page.items);
    if (page.next === null || rows.length >= maxRows) return { columns: page.columns, rows };
    cursor = page.next;
  }
}

/** A tool message holds only what a model would be shown. This fetches the rest from its handle. */
export async function wholeResult(client: Client, result: ToolResult, maxRows: number): Promise<ToolResult> {
  const { truncated, ...rest } = result;
  const table = Rows.safeParse(result).data;
  // A list from a service has its rows only behind the handle.
  const isList = Boolean(result.result_columns);
  const lacksRows = isList || (table && table.rows.length < Math.min(table.row_count ?? 0, maxRows));
  // A result with an offset is a page that was asked for as such.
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

function printWrite(
  { change_id, http_status, changed, can_undo }: z.infer<typeof Write>,
  options: GlobalOptions,
): void {
  const lines = typeof changed === "string" ? [changed] : diffLines(changed);
  print([`Applied as change ${shortId(change_id)} (HTTP ${http_status}).`, ...lines].join("\n"));
  if (can_undo) note(`To undo it: ${followUp(options, "changes", "undo", shortId(change_id))}`);
}

/** What code in the sandbox printed, each stream to its own. */
export function printOutput({ stdout, stderr }: ToolResult): void {
  if (typeof stdout === "string") write(stdout);
  endLine();
  if (typeof stderr === "string" && stderr) note(stderr.trimEnd(), "none");
}

export function printResult(result: ToolResult, options: GlobalOptions): void {
  // A file is reported once it has been saved.
  if (result.file) return;
  const change = Write.safeParse(result).data;
  const sources = sourcesOf(result);
  if (change) printWrite(change, options);
  else if (typeof result.agent === "string" && typeof result.answer === "string") print(result.answer);
  else if (sources) print([result.answer, formatSources(sources)].filter(Boolean).join("\n\n"));
  else if (typeof result.stdout === "string") printOutput(result);
  else printData(result);
  if (result.complete === false)
    note(`Incomplete. ${result.incomplete_because ?? result.warning ?? ""}`, "yellow");
}

function printData(result: ToolResult): void {
  const table = Rows.safeParse(result).data;
  if (!table) {
    printJson(result);
    return;
  }
  const { columns, rows, row_count = rows.length } = table;
  print(formatTable(columns, rows));
  const leftOut = row_count - rows.length;
  const advice = process.stdout.isTTY ? " Pipe the output or add --json for more." : "";
  note(
    plural(row_count, "row") + (leftOut > 0 ? `, ${leftOut.toLocaleString("en")} left out.${advice}` : ""),
  );
}
