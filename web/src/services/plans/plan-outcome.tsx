import { type ReactNode, use } from "react";
import { useTranslation } from "react-i18next";
import type { Slots } from "../../lib/module.ts";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { InUndoContext } from "../changes/undo.tsx";
import { PlanCard } from "./plan-card.tsx";
import { PlanLink, PlanState } from "./plan-state.tsx";
import { usePlan } from "./queries.ts";

const BOX = "flex flex-col gap-3 rounded-xl border bg-raised p-4";

/** Follows an approved plan to its end. Under the plan that it takes back, it says only how the undo is going. */
export default function PlanOutcome({ planId }: Slots["planOutcome"]): ReactNode {
  const { t } = useTranslation("plans");
  const isInUndo = use(InUndoContext);
  return (
    <Loaded query={usePlan(planId)}>
      {(plan) => {
        const link = <PlanLink planId={planId} />;
        if (!isInUndo) {
          return (
            <div className={BOX}>
              <PlanCard plan={plan}>{link}</PlanCard>
            </div>
          );
        }
        if (plan.status === "undone") return null;
        if (plan.status === "applied")
          return <Notice>{t("tookBack", { count: plan.counts.applied })}</Notice>;
        return (
          <div className={BOX}>
            <p className="wrap-anywhere font-medium">{plan.title}</p>
            <PlanState plan={plan} />
            <p>{link}</p>
          </div>
        );
      }}
    </Loaded>
  );
}
