import { useInfiniteQuery, useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { type Days, PERIODS, periodQuery } from "../../lib/period.ts";
import { saveFile } from "../../lib/save-file.ts";
import { showError } from "../../lib/toasts.ts";
import { Button } from "../../ui/button.tsx";
import { DataTable } from "../../ui/data-table.tsx";
import { LoadedList } from "../../ui/loaded.tsx";
import { Section } from "../../ui/page.tsx";
import { PeriodFields } from "../../ui/period-fields.tsx";
import { operator, operatorApi } from "./operator-key.ts";

const FIGURES = [
  "opening_balance",
  "grants",
  "spend",
  "closing_balance",
  "provider_cost_usd",
  "loss_credits",
] as const;

/** A plain link could not carry the operator's key. */
async function downloadCsv(days: Days): Promise<void> {
  const response = await operatorApi().fetch("GET", "/operator/statement/export", {
    query: periodQuery(days),
  });
  saveFile(`statement-${days.from}-${days.to}.csv`, await response.blob());
}

export function StatementPage(): ReactNode {
  const { t } = useTranslation(["operator", "common"]);
  const [days, setDays] = useState(PERIODS.thisMonth);
  const lines = useInfiniteQuery(operator.listQuery("/operator/statement", { query: periodQuery(days) }));
  const csv = useMutation({ mutationFn: downloadCsv, onError: showError });
  return (
    <Section
      title={t("statement")}
      description={t("statementText")}
      action={
        <Button busy={csv.isPending} onClick={() => csv.mutate(days)}>
          <Download />
          {t("common:exportCsv")}
        </Button>
      }
    >
      <div className="grid gap-4 p-4 sm:grid-cols-3">
        <PeriodFields days={days} onChange={setDays} />
      </div>
      <LoadedList list={lines} empty={t("noTenants")}>
        {(items) => (
          <div className="overflow-hidden rounded-b-xl">
            <DataTable
              columns={[t("tenant"), ...FIGURES.map((figure) => t(`figure_${figure}`))]}
              rows={items.map((line) => [
                line.deleted ? t("deleted", { name: line.name }) : line.name,
                ...FIGURES.map((figure) => line[figure]),
              ])}
            />
          </div>
        )}
      </LoadedList>
    </Section>
  );
}
