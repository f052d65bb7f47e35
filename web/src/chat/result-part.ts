import { t } from "i18next";
import type { Reply } from "../../../src/shared/client-types.ts";
import { LIMITS } from "../../../src/shared/limits.ts";
import type { Cell } from "../../../src/shared/tables.ts";
import { api } from "../lib/api.ts";
import type { Part } from "../ui/data-table.tsx";

/** Rows in a tool's result. With a `result_id`, they may be only the first of those that the server keeps. */
export interface TableResult {
  columns: string[];
  rows: Cell[][];
  result_id?: string;
  row_count?: number;
  stored_rows?: number;
  offset?: number;
}

/** Beyond this, reading every row takes too long, and ORDER BY is the way. */
const SORTED_ROWS = 20_000;

async function readRows(id: string, columns: string[]): Promise<Cell[][]> {
  const rows: Cell[][] = [];
  for (let cursor: string | null = "0"; cursor !== null; ) {
    const page: Reply<"GET", "/results/{result_id}"> = await api.request("GET", "/results/{result_id}", {
      params: { result_id: id },
      query: { cursor, limit: LIMITS.pageItems },
    });
    // The handle of a truncated result may hold its JSON text and not its rows. The columns then differ.
    if (`${page.columns}` !== `${columns}`) throw new Error(t("noMoreRows", { ns: "chat" }));
    rows.push(...page.items);
    cursor = page.next;
  }
  return rows;
}

/** How a table that shows `shown` of a result's rows can get the others. */
export function partOf(
  { result_id, columns, row_count = 0, stored_rows }: Omit<TableResult, "rows">,
  shown: number,
  start = 0,
): Part | undefined {
  if (shown >= row_count) return undefined;
  const canRead = result_id && stored_rows === undefined && row_count <= SORTED_ROWS;
  return { start, readAll: canRead ? () => readRows(result_id, columns) : undefined };
}
