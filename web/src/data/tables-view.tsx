import { useQuery } from "@tanstack/react-query";
import { Database, Table2, Trash } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import type { Table } from "../../../src/shared/tables.ts";
import { api } from "../lib/api.ts";
import { dotted, formatNumber } from "../lib/format.ts";
import { useCanWrite } from "../lib/me.ts";
import { goTo } from "../lib/navigation.ts";
import { getQuery, refresh } from "../lib/queries.ts";
import { reveal } from "../ui/area.tsx";
import { Badge } from "../ui/badge.tsx";
import { Disclosure } from "../ui/disclosure.tsx";
import { DialogButton } from "../ui/form-dialog.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { ScrollArea } from "../ui/scroll-area.tsx";
import { EmptyState } from "../ui/states.tsx";
import { SqlConsole } from "./sql-console.tsx";
import { UsedBy } from "./used-by.tsx";

const COLUMNS_IN_VIEW = 16;

export const tablePath = (name: string): string => `/data?${new URLSearchParams({ table: name })}`;

function Usage({ name }: { name: string }): ReactNode {
  const usage = useQuery({ ...getQuery("/tables/{name}/usage", { params: { name } }), gcTime: 0 });
  return <Loaded query={usage}>{(found) => <UsedBy usage={found} />}</Loaded>;
}

function TableHeading({ table: { name, row_count, columns, sample } }: { table: Table }): ReactNode {
  const { t } = useTranslation(["data", "common"]);
  async function drop(): Promise<void> {
    await api.request("DELETE", "/tables/{name}", { params: { name } });
    goTo("/data", { replace: true });
    await refresh("/tables");
  }
  return (
    <div>
      <div className="flex min-h-8 items-center gap-2">
        <h2 className="wrap-anywhere font-semibold text-base">{name}</h2>
        {sample && <Badge>{t("sample")}</Badge>}
        <span className="flex-1" />
        {useCanWrite() && (
          <DialogButton
            icon={Trash}
            title={t("drop", { name })}
            description={t("dropText", { count: row_count })}
            submitLabel={t("common:delete")}
            isDestructive
            onSubmit={drop}
          >
            <Usage name={name} />
          </DialogButton>
        )}
      </div>
      <Disclosure
        suggestOpen={columns.length <= COLUMNS_IN_VIEW}
        summaryClassName="text-muted hover:text-ink"
        summary={dotted(t("rows", { count: row_count }), t("columns", { count: columns.length }))}
      >
        <ul aria-label={t("columnList")} className="mt-1 flex flex-wrap gap-1.5 text-xs">
          {columns.map((column) => (
            <li key={column.name} className="wrap-anywhere rounded-md bg-wash px-2 py-1">
              {column.name} <span className="text-[11px] text-muted">{column.type}</span>
            </li>
          ))}
        </ul>
      </Disclosure>
    </div>
  );
}

export function TablesView({ tables }: { tables: Table[] }): ReactNode {
  const { t } = useTranslation("data");
  const canWrite = useCanWrite();
  const wanted = useSearchParams()[0].get("table");
  const table = tables.find(({ name }) => name === wanted) ?? tables[0];
  if (!table)
    return <EmptyState icon={Database} title={t("none")} text={t(canWrite ? "noneText" : "noneForViewer")} />;
  return (
    <div className="flex min-h-0 flex-1 flex-col lg:flex-row">
      <nav
        aria-label={t("tables")}
        className="flex shrink-0 gap-0.5 overflow-auto border-b p-2 lg:w-64 lg:flex-col lg:border-r lg:border-b-0"
      >
        {tables.map(({ name, row_count }) => (
          <Link
            key={name}
            ref={name === table.name ? reveal : undefined}
            href={tablePath(name)}
            title={name}
            aria-current={name === table.name ? "page" : undefined}
            className="sidebar-row w-auto shrink-0"
          >
            <Table2 className="text-muted" />
            <span className="flex-1 truncate">{name}</span>
            <span className="text-muted text-xs tabular-nums">{formatNumber(row_count)}</span>
          </Link>
        ))}
      </nav>
      <ScrollArea key={table.name} className="min-w-0 flex-1">
        <div className="flex flex-col gap-4 p-4 md:p-5">
          <TableHeading table={table} />
          <SqlConsole table={table.name} />
        </div>
      </ScrollArea>
    </div>
  );
}
