import { ArrowLeft } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Plan } from "../../../../src/modules/services/contract/plans.ts";
import { WATCHING_MS } from "../../chat/approvals/queries.ts";
import { LINK_BUTTON, TEXT_LINK } from "../../ui/button.tsx";
import { Segments } from "../../ui/fields.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Page } from "../../ui/page.tsx";
import { PlanCard } from "./plan-card.tsx";
import { planPath, usePlan, usePlanWrites } from "./queries.ts";
import { WritesTable } from "./writes-table.tsx";

function Writes({ plan: { id, status, counts, writes: total } }: { plan: Plan }): ReactNode {
  const { t } = useTranslation("plans");
  const query = usePlanWrites(id, { refetchInterval: status === "applying" && WATCHING_MS });
  const [shown, setShown] = useState<"all" | "notApplied">("all");
  const isMixed = counts.applied > 0 && counts.applied < total;
  const writes = useMemo(
    () => query.data?.filter((write) => !isMixed || shown === "all" || write.status !== "applied"),
    [query.data, isMixed, shown],
  );
  const options = (["all", "notApplied"] as const).map((value) => ({ value, label: t(`shown_${value}`) }));
  return (
    <section className="flex flex-col gap-3">
      <h2 className="font-semibold text-base">{t("writes")}</h2>
      <Loaded query={{ ...query, data: writes }}>
        {(all) => (
          <WritesTable writes={all} isWaiting={status === "waiting"}>
            {isMixed && (
              <Segments<typeof shown>
                label={t("shown")}
                value={shown}
                options={options}
                onChange={setShown}
              />
            )}
          </WritesTable>
        )}
      </Loaded>
    </section>
  );
}

export function PlanPage({ planId }: { planId: string }): ReactNode {
  const { t } = useTranslation(["plans", "writes"]);
  const query = usePlan(planId);
  const back = (
    <Link href="/changes" className={LINK_BUTTON}>
      <ArrowLeft />
      {t("writes:seeChanges")}
    </Link>
  );
  return (
    <Page title={t("plan")} actions={back}>
      <Loaded query={query}>
        {(plan) => (
          <>
            <div className="flex flex-col gap-3 rounded-xl border bg-raised p-4">
              <PlanCard plan={plan} showsGroups>
                {plan.status === "waiting" && (
                  <Link href="/approvals" className={TEXT_LINK}>
                    {t("writes:seeApprovals")}
                  </Link>
                )}
                {plan.undoes && (
                  <Link href={planPath(plan.undoes)} className={TEXT_LINK}>
                    {t("openUndone")}
                  </Link>
                )}
              </PlanCard>
            </div>

            <Writes plan={plan} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
