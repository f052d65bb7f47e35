import { type ReactNode, useCallback, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import { useTranslation } from "react-i18next";
import { withDependents } from "../../../../src/modules/services/contract/plan-dependents.ts";
import { UndoOutlook } from "../../chat/approvals/write-parts.tsx";
import { hasStatus } from "../../lib/api.ts";
import type { Slots } from "../../lib/module.ts";
import { Disclosure } from "../../ui/disclosure.tsx";
import { Loaded } from "../../ui/loaded.tsx";
import { Notice } from "../../ui/notice.tsx";
import { PlanGroups } from "./plan-groups.tsx";
import { usePlanWrites } from "./queries.ts";
import { startsOpen, WritesTable } from "./writes-table.tsx";

export default function PlanReview({ planId, summary, warnings, choice }: Slots["planReview"]): ReactNode {
  const { t } = useTranslation("plans");
  const { leaveOut, onLeaveOut, onCount } = choice;
  const query = usePlanWrites(planId);
  const writes = query.data;
  const leftOut = useMemo(() => withDependents(writes ?? [], leaveOut), [writes, leaveOut]);
  const sending = writes?.filter(({ number, status }) => status === "pending" && !leftOut.has(number)).length;
  useEffect(() => onCount(sending), [sending, onCount]);

  // `choose` never changes, so that a click draws only the rows that it affects.
  const latest = useRef(choice);
  useLayoutEffect(() => {
    latest.current = choice;
  });
  const choose = useCallback((numbers: number[], isSent: boolean): void => {
    const chosen = new Set(latest.current.leaveOut);
    for (const number of numbers) chosen[isSent ? "delete" : "add"](number);
    latest.current.onLeaveOut?.([...chosen]);
  }, []);

  const skipped = writes?.filter(({ status }) => status === "skipped").length ?? 0;
  const dependents = writes?.filter(({ needs }) => needs.some((needed) => leftOut.has(needed))).length ?? 0;
  return (
    <>
      <PlanGroups groups={summary.groups} isWaiting />
      {warnings}
      {summary.groups.every(({ can_undo }) => can_undo) && <UndoOutlook can_undo />}
      {skipped > 0 && <Notice>{t("skippedAhead", { count: skipped })}</Notice>}
      {hasStatus(query.error, 403) || hasStatus(query.error, 404) ? (
        <p className="text-muted">{t("writesHidden")}</p>
      ) : (
        <Loaded query={query}>
          {(all) => (
            <Disclosure
              summary={t(onLeaveOut ? "chooseWrites" : "seeWrites")}
              suggestOpen={all.some((write) => startsOpen(write, all))}
              summaryClassName="font-medium"
            >
              <div className="mt-1">
                <WritesTable
                  writes={all}
                  isWaiting
                  isBoxed
                  leftOut={leftOut}
                  onChoose={onLeaveOut && choose}
                />
              </div>
            </Disclosure>
          )}
        </Loaded>
      )}
      <p role="status" className="font-medium empty:sr-only">
        {leftOut.size > 0 && t("leftOutCount", { count: leftOut.size })}
        {dependents > 0 && ` ${t("dependentCount", { count: dependents })}`}
      </p>
    </>
  );
}
