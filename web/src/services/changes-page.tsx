import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useRoute } from "wouter";
import type { Change } from "../../../src/modules/services/contract/changes.ts";
import type { Plan } from "../../../src/modules/services/contract/plans.ts";
import { WATCHING_MS } from "../chat/approvals/queries.ts";
import { listQuery } from "../lib/queries.ts";
import { LoadedList } from "../ui/loaded.tsx";
import { Page, Section } from "../ui/page.tsx";
import { ChangeCard } from "./changes/change-card.tsx";
import { ChangeFilters, useChangeFilters } from "./changes/change-filters.tsx";
import { PlanCard } from "./plans/plan-card.tsx";
import { PlanPage } from "./plans/plan-page.tsx";
import { PlanLink } from "./plans/plan-state.tsx";
import { planPath, usePlan } from "./plans/queries.ts";

const hasWaitingUndo = ({ plan, waiting_undo }: Change): boolean =>
  Boolean(plan?.waiting_undo ?? waiting_undo);

function PlanRow({ listed }: { listed: Plan }): ReactNode {
  const isApplying = listed.status === "applying";
  const { data: followed } = usePlan(listed.id, { enabled: isApplying });
  return (
    <PlanCard plan={(isApplying && followed) || listed} showsGroups>
      <PlanLink planId={listed.id} />
    </PlanCard>
  );
}

function ChangeList(): ReactNode {
  const { t } = useTranslation("writes");
  const filters = useChangeFilters();
  const changes = useInfiniteQuery({
    ...listQuery("/changes", { query: { ...filters, group: "plan" } }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data?.pages.some(({ items }) => items.some(hasWaitingUndo)) ? WATCHING_MS : false,
  });
  return (
    <Page title={t("changes")}>
      <Section title={t("changesTitle")} description={t("changesText")}>
        <ChangeFilters />
        <LoadedList list={changes} empty={t(Object.values(filters).some(Boolean) ? "noMatch" : "noChanges")}>
          {(items) =>
            items.map((change) => (
              <article key={change.plan?.id ?? change.id} className="flex flex-col gap-3 p-4">
                {change.plan ? <PlanRow listed={change.plan} /> : <ChangeCard change={change} />}
              </article>
            ))
          }
        </LoadedList>
      </Section>
    </Page>
  );
}

export default function ChangesPage(): ReactNode {
  const [, params] = useRoute<{ planId: string }>(planPath(":planId"));
  return params ? <PlanPage key={params.planId} planId={params.planId} /> : <ChangeList />;
}
