import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { QueryResult } from "../../../src/modules/data/contract/data.ts";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { Cell, ResultPage } from "../../../src/shared/tables.ts";
import { AddToBoard } from "../boards/add-to-board.tsx";
import { ExportMenu } from "../data/export-menu.tsx";
import { partOf } from "../data/result-part.ts";
import { api } from "../lib/api.ts";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { showError, showToast } from "../ui/toasts.tsx";

const ROWS_PER_LOAD = 500;

export type TableResult = Pick<QueryResult, "columns" | "rows"> & Partial<QueryResult> & { offset?: number };

const isRow = (row: unknown): boolean => Array.isArray(row) && row.every((cell) => !(cell instanceof Object));

export function isTable(result: JsonObject | undefined): result is JsonObject & TableResult {
  return isRow(result?.columns) && Array.isArray(result?.rows) && result.rows.every(isRow);
}

/** Tab-separated, which pastes into a spreadsheet as cells. */
const asText = (rows: Cell[][]): string =>
  rows.map((row) => row.map((cell) => `${cell ?? ""}`.replace(/[\t\r\n]+/g, " ")).join("\t")).join("\n");

/** `sql` is the query that gave the result, if one did. */
export function ResultTable({ result, sql }: { result: TableResult; sql?: string }): ReactNode {
  const { t } = useTranslation(["chat", "common"]);
  const { columns, result_id, offset = 0 } = result;
  const [rows, setRows] = useState(result.rows);
  const total = result.row_count ?? rows.length;
  const cursor = offset + rows.length;
  const more = useMutation({
    mutationFn: () =>
      api.json<ResultPage>("GET", `/results/${result_id}`, { query: { cursor, limit: ROWS_PER_LOAD } }),
    // When a tool has no handle of its own, the one that it is given holds JSON text and not rows.
    onSuccess: (page) =>
      `${page.columns}` === `${columns}` ? setRows([...rows, ...page.items]) : showToast(t("noMoreRows")),
    onError: showError,
  });

  return (
    <div className="overflow-hidden rounded-xl border">
      <DataTable columns={columns} rows={rows} part={partOf(result, rows.length, offset)} />
      <div className="flex flex-wrap items-center justify-end gap-x-1 border-t bg-panel py-0.5 pr-1 pl-3 text-muted text-xs">
        <span className="flex-1 whitespace-nowrap">
          {rows.length < total ? t("someRows", { shown: rows.length, total }) : t("rows", { count: total })}
        </span>
        {result_id && cursor < (result.stored_rows ?? total) && (
          <Button variant="ghost" busy={more.isPending} onClick={() => more.mutate()}>
            {t("common:loadMore")}
          </Button>
        )}
        <AddToBoard columns={columns} rows={rows} resultId={result_id} sql={sql} />
        <ExportMenu columns={columns} rows={rows} resultId={result_id} />
        <CopyButton text={asText([columns, ...rows])} label={t("copyTable")} />
      </div>
    </div>
  );
}
