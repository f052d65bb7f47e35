import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import type { JsonObject } from "../../../src/shared/common.ts";
import type { Cell } from "../../../src/shared/tables.ts";
import { api } from "../lib/api.ts";
import { showError, showToast } from "../lib/toasts.ts";
import { Button } from "../ui/button.tsx";
import { CopyButton } from "../ui/copy-button.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Slot } from "../ui/slot.tsx";
import type { TableResult } from "./result-part.ts";
import { partOf } from "./result-part.ts";

const ROWS_PER_LOAD = 500;

const isRow = (row: unknown): boolean => Array.isArray(row) && row.every((cell) => !(cell instanceof Object));

export function isTable(result: JsonObject | undefined): result is JsonObject & TableResult {
  return isRow(result?.columns) && Array.isArray(result?.rows) && result.rows.every(isRow);
}

/** Tab-separated, which pastes into a spreadsheet as cells. */
const asText = (rows: Cell[][]): string =>
  rows.map((row) => row.map((cell) => `${cell ?? ""}`.replace(/[\t\r\n]+/g, " ")).join("\t")).join("\n");

interface ResultTableProps {
  result: TableResult;
  /** The query that gave the result, if one did. */
  sql?: string;
  service?: string;
  /** Shows only so many columns, until the reader asks for the rest. */
  mainColumns?: number;
}

export function ResultTable({ result, sql, service, mainColumns }: ResultTableProps): ReactNode {
  const { t } = useTranslation(["chat", "common"]);
  const { columns, result_id, offset = 0 } = result;
  const [rows, setRows] = useState(result.rows);
  const [width, setWidth] = useState(mainColumns);
  const shown = useMemo(() => (width ? rows.map((row) => row.slice(0, width)) : rows), [rows, width]);
  const total = result.row_count ?? rows.length;
  const cursor = offset + rows.length;
  const more = useMutation({
    mutationFn: (result_id: string) =>
      api.request("GET", "/results/{result_id}", {
        params: { result_id },
        query: { cursor, limit: ROWS_PER_LOAD },
      }),
    // The handle of a truncated result may hold its JSON text and not its rows. The columns then differ.
    onSuccess: (page) =>
      `${page.columns}` === `${columns}` ? setRows([...rows, ...page.items]) : showToast(t("noMoreRows")),
    onError: showError,
  });

  return (
    <div className="overflow-hidden rounded-xl border">
      <DataTable columns={columns.slice(0, width)} rows={shown} part={partOf(result, rows.length, offset)} />
      <div className="flex flex-wrap items-center justify-end gap-x-1 border-t bg-panel py-0.5 pr-1 pl-3 text-muted text-xs">
        <span className="flex-1 whitespace-nowrap">
          {rows.length < total ? t("someRows", { shown: rows.length, total }) : t("rows", { count: total })}
        </span>
        {result_id && cursor < (result.stored_rows ?? total) && (
          <Button variant="ghost" busy={more.isPending} onClick={() => more.mutate(result_id)}>
            {t("common:loadMore")}
          </Button>
        )}
        {width && (
          <Button variant="ghost" onClick={() => setWidth(undefined)}>
            {t("allColumns", { total: columns.length })}
          </Button>
        )}
        <Slot name="tableActions" props={{ columns, rows, resultId: result_id, sql, service }} isReversed />
        <CopyButton text={asText([columns.slice(0, width), ...shown])} label={t("copyTable")} />
      </div>
    </div>
  );
}
