import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { ActionRequest, ApprovalOutcome } from "../../../../src/shared/approvals.ts";
import { catchFocus } from "../../lib/focus.ts";
import { ErrorText } from "../../ui/errors.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Slot } from "../../ui/slot.tsx";

/** What came of one write or plan. */
export type Verdict = ApprovalOutcome["results"][number] & { request?: ActionRequest; wasRejected: boolean };

function kindOf({ status, change_status, request, wasRejected }: Verdict) {
  if (wasRejected) return "rejected";
  if (status === "waiting") return "waiting";
  if (change_status === "unverified" || change_status === "unknown") return change_status;
  if (status !== "success") return "failed";
  if (change_status !== "applied") return "sent";
  return request?.proposal?.undoes ? "undone" : "applied";
}

function VerdictView({ verdict }: { verdict: Verdict }): ReactNode {
  const { t } = useTranslation("approvals");
  const { plan_id, reason, request } = verdict;
  const kind = kindOf(verdict);
  if (plan_id && kind !== "rejected" && kind !== "waiting")
    return <Slot name="planOutcome" props={{ planId: plan_id }} />;
  const { plan, summary, target } = request?.proposal ?? {};
  const isError = kind === "failed" || kind === "unknown";
  return (
    <Notice isError={isError}>
      <ErrorText
        text={t(`verdict_${kind}`, { request: (plan ? summary : target) ?? request?.description })}
        detail={isError || kind === "unverified" ? reason : undefined}
        isDetailNeeded
      />
    </Notice>
  );
}

/** The results of a review. They take the focus, since the approval card that had it is gone. */
export function Verdicts({ verdicts }: { verdicts: Verdict[] }): ReactNode {
  if (verdicts.length === 0) return null;
  return (
    <div ref={catchFocus} tabIndex={-1} className="flex flex-col gap-2 outline-none">
      {verdicts.map((verdict) => (
        <VerdictView key={verdict.tool_call_id} verdict={verdict} />
      ))}
    </div>
  );
}
