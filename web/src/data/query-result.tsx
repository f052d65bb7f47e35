import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { QueryResult } from "../../../src/modules/data/contract/data.ts";
import { partOf } from "../chat/result-part.ts";
import { api } from "../lib/api.ts";
import { IconButton } from "../ui/button.tsx";
import { DataTable } from "../ui/data-table.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { ExportMenu } from "./export-menu.tsx";

const PAGE_ROWS = 100;

/** A query's rows, a page at a time. */
export function PagedResult({ result, name }: { result: QueryResult; name?: string }): ReactNode {
  const { t } = useTranslation("data");
  const { result_id, columns, row_count, stored_rows } = result;
  // Wide rows can make a page shorter, so the way back is remembered.
  const [starts, setStarts] = useState([0]);
  const cursor = starts.at(-1) ?? 0;
  const page = useQuery({
    queryKey: ["result", result_id, cursor],
    queryFn: () =>
      api.request("GET", "/results/{result_id}", {
        params: { result_id },
        query: { cursor, limit: PAGE_ROWS },
      }),
    placeholderData: keepPreviousData,
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <Loaded query={page}>
      {({ items, next }) => (
        <div className="overflow-hidden rounded-xl border">
          <DataTable columns={columns} rows={items} part={partOf(result, items.length, cursor)} />
          <div className="flex items-center gap-1 border-t bg-panel py-0.5 pr-1 pl-3 text-muted text-xs">
            <span role="status" className="flex-1">
              {row_count === 0
                ? t("noRows")
                : t("pageRows", { first: cursor + 1, last: cursor + items.length, total: row_count })}
              {stored_rows !== undefined && ` ${t("onlyStored", { total: stored_rows })}`}
            </span>
            <ExportMenu columns={columns} rows={items} resultId={result_id} name={name} />
            <IconButton
              icon={ChevronLeft}
              label={t("previousPage")}
              disabled={cursor === 0}
              onClick={() => setStarts(starts.slice(0, -1))}
            />
            <IconButton
              icon={ChevronRight}
              label={t("nextPage")}
              disabled={next === null}
              onClick={() => page.isPlaceholderData || setStarts([...starts, Number(next)])}
            />
          </div>
        </div>
      )}
    </Loaded>
  );
}
