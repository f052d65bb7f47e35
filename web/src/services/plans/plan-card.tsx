import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Plan } from "../../../../src/modules/services/contract/plans.ts";
import { WriteHeading } from "../../chat/approvals/write-parts.tsx";
import { api } from "../../lib/api.ts";
import { dotted, formatTime } from "../../lib/format.ts";
import { usePersonName } from "../../lib/people.ts";
import { StatusBadge } from "../changes/status-badge.tsx";
import { Undo } from "../changes/undo.tsx";
import { PlanGroups } from "./plan-groups.tsx";
import { PlanState } from "./plan-state.tsx";

interface PlanCardProps {
  plan: Plan;
  /** For a reader who has not just seen its review. */
  showsGroups?: boolean;
  /** Go beside the Undo button. */
  children?: ReactNode;
}

/** A plan with its progress or its result, and the one Undo for all that it applied. */
export function PlanCard({ plan, showsGroups, children }: PlanCardProps): ReactNode {
  const { t } = useTranslation(["plans", "writes", "approvals"]);
  const nameOf = usePersonName();
  const { id, title, timestamp, status, groups, requested_by, approved_by } = plan;
  return (
    <>
      <WriteHeading
        title={title}
        isUndo={plan.undoes !== null}
        status={<StatusBadge status={status} />}
        facts={dotted(
          t("approvals:planOf", { count: plan.writes }),
          ...new Set(groups.map(({ service }) => service)),
          formatTime(timestamp),
          t("writes:askedBy", { name: nameOf(requested_by) }),
          approved_by && t("writes:approvedBy", { name: nameOf(approved_by) }),
        )}
      />
      {showsGroups && <PlanGroups groups={groups} isWaiting={status === "waiting"} />}
      <PlanState plan={plan} />
      <Undo
        kind="plan"
        canUndo={plan.can_undo && status !== "applying"}
        isUndone={plan.undone > 0}
        waiting={plan.waiting_undo}
        propose={() => api.request("POST", "/plans/{plan_id}/undo", { params: { plan_id: id }, body: {} })}
      >
        {children}
      </Undo>
    </>
  );
}
