import { ChartColumn, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Spend, UsageSummary } from "../../../../src/modules/billing/contract/usage.ts";
import { useAgents } from "../../lib/agents.ts";
import { apiUrl } from "../../lib/api.ts";
import { formatCredits, formatDate } from "../../lib/format.ts";
import { isAdmin, useMe } from "../../lib/me.ts";
import { usePersonName } from "../../lib/people.ts";
import { DAY_MS, type Days, dayOf, PERIODS, periodQuery } from "../../lib/period.ts";
import { useGet } from "../../lib/queries.ts";
import { LINK_BUTTON } from "../../ui/button.tsx";
import { DownloadLink } from "../../ui/download.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Section } from "../../ui/page.tsx";
import { PeriodFields } from "../../ui/period-fields.tsx";
import { EmptyState } from "../../ui/states.tsx";
import { type Measure, measureOf, SpendChart } from "./spend-chart.tsx";

const MEASURES: Measure[] = ["credits", "calls", "tokens"];

/** The rest are in the CSV. */
const RANKED = 12;

function everyDay({ from, to }: Days): string[] {
  const start = Date.parse(from);
  return Array.from({ length: (Date.parse(to) - start) / DAY_MS + 1 }, (_, day) =>
    dayOf(start + day * DAY_MS),
  );
}

function Charts({ summary, days }: { summary: UsageSummary; days: Days }): ReactNode {
  const { t } = useTranslation("usage");
  // A team on its own key spends no credits, and would see only empty charts.
  const [measure, setMeasure] = useState<Measure>(summary.total.credits > 0 ? "credits" : "tokens");
  const agents = useAgents();
  const personName = usePersonName();
  const agentName = (id: string): string =>
    agents.find((agent) => agent.id === id)?.name ?? (id || t("noAgent"));
  const ranking = (rows: Spend[], nameOf: (key: string) => string) =>
    rows
      .map((row) => ({ name: nameOf(row.key), value: measureOf(row, measure) }))
      .sort((a, b) => b.value - a.value)
      .slice(0, RANKED);
  const byDay = new Map(summary.by_day.map((row) => [row.key, measureOf(row, measure)]));
  const timeline = everyDay(days).map((day) => ({
    name: formatDate(day, { month: "short", day: "numeric", timeZone: "UTC" }),
    value: byDay.get(day) ?? 0,
  }));
  return (
    <>
      <dl className="flex flex-wrap gap-x-10 gap-y-3 p-4">
        {MEASURES.map((each) => (
          <div key={each}>
            <dt className="text-muted text-xs">{t(`measure_${each}`)}</dt>
            <dd className="font-semibold text-xl tabular-nums">
              {formatCredits(measureOf(summary.total, each))}
            </dd>
          </div>
        ))}
      </dl>
      <div className="pt-4">
        <div className="px-4">
          <Segments<Measure>
            label={t("measure")}
            value={measure}
            onChange={setMeasure}
            options={MEASURES.map((value) => ({ value, label: t(`measure_${value}`) }))}
          />
        </div>
        <SpendChart title={t("byDay")} bars={timeline} isTimeline />
      </div>
      <div className="grid sm:grid-cols-2">
        <SpendChart title={t("byAgent")} bars={ranking(summary.by_agent, agentName)} />
        <SpendChart title={t("byModel")} bars={ranking(summary.by_model, String)} />
      </div>
      <SpendChart title={t("byMember")} bars={ranking(summary.by_member, personName)} />
    </>
  );
}

export function SpendSection(): ReactNode {
  const { t } = useTranslation(["usage", "common"]);
  const [days, setDays] = useState(PERIODS.month);
  const period = periodQuery(days);
  const query = useGet("/usage/summary", { query: period });
  return (
    <Section
      title={t("spend")}
      description={t(isAdmin(useMe()) ? "teamSpendText" : "ownSpendText")}
      action={
        <DownloadLink href={apiUrl("GET", "/usage/export", { query: period })} className={LINK_BUTTON}>
          <Download />
          {t("common:exportCsv")}
        </DownloadLink>
      }
    >
      <div className="grid gap-4 p-4 sm:grid-cols-3">
        <PeriodFields days={days} onChange={setDays} />
      </div>
      <Loaded query={query}>
        {(summary) =>
          summary.total.calls > 0 ? (
            <Charts summary={summary} days={days} />
          ) : (
            <EmptyState icon={ChartColumn} title={t("noSpend")} text={t("noSpendText")} />
          )
        }
      </Loaded>
    </Section>
  );
}
