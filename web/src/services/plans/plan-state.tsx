import { useMutation } from "@tanstack/react-query";
import { Square } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { Plan } from "../../../../src/modules/services/contract/plans.ts";
import { dotted, formatNumber } from "../../lib/format.ts";
import { isAdmin, useMe } from "../../lib/me.ts";
import { change } from "../../lib/queries.ts";
import { showError } from "../../lib/toasts.ts";
import { Button, TEXT_LINK } from "../../ui/button.tsx";
import { ErrorText } from "../../ui/errors.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Progress } from "../../ui/progress.tsx";
import { planPath } from "./queries.ts";

const EXPLAINED = ["applying", "stopped", "failed", "unverified", "discarded"] as const;
const OUTCOMES = ["applied", "unverified", "failed", "unknown", "skipped", "left_out"] as const;

export function PlanLink({ planId }: { planId: string }): ReactNode {
  const { t } = useTranslation("plans");
  return (
    <Link href={planPath(planId)} className={TEXT_LINK}>
      {t("openPlan")}
    </Link>
  );
}

function Applying({ plan: { id, counts, requested_by } }: { plan: Plan }): ReactNode {
  const { t } = useTranslation("plans");
  const me = useMe();
  const stop = useMutation({
    mutationFn: () => change("POST", "/plans/{plan_id}/stop", { params: { plan_id: id } }),
    onError: showError,
  });
  const done = counts.applied + counts.unverified + counts.failed + counts.unknown;
  const total = done + counts.pending + counts.sending;
  const mayStop = isAdmin(me) || (me.user_id === requested_by && me.role !== "viewer");
  return (
    <div className="flex items-center gap-4">
      <div className="flex flex-1 flex-col gap-1.5">
        <p className="tabular-nums">{t("progress", { done, total })}</p>
        <Progress label={t("applying")} share={total && done / total} />
      </div>
      {mayStop && (
        <Button disabled={stop.isPending || stop.isSuccess} onClick={() => stop.mutate()}>
          <Square />
          {t(stop.isSuccess ? "stopping" : "stop")}
        </Button>
      )}
    </div>
  );
}

/** How far a plan has come or, once it has ended, what became of its writes and why. */
export function PlanState({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation("plans");
  const { status, counts, undone, reason } = plan;
  const told = OUTCOMES.filter(
    (outcome) => status !== "undone" || !["applied", "unverified"].includes(outcome),
  );
  const outcomes = told.map(
    (outcome) => counts[outcome] > 0 && t(`count_${outcome}`, { total: formatNumber(counts[outcome]) }),
  );
  const hasEnded = !["waiting", "discarded", "applying"].includes(status);
  return (
    <>
      {status === "applying" && <Applying plan={plan} />}
      <p role="status" className="empty:sr-only">
        {hasEnded &&
          dotted(
            ...outcomes,
            undone > 0 &&
              t(status === "undone" ? "count_undone" : "count_sinceUndone", { total: formatNumber(undone) }),
          )}
      </p>
      {reason && (
        <Notice isError={status === "failed"}>
          <ErrorText
            text={t(`reason_${EXPLAINED.find((each) => each === status) ?? "ended"}`)}
            detail={reason}
            isDetailNeeded
          />
        </Notice>
      )}
    </>
  );
}
