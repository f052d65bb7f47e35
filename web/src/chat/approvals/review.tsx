import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Approval, ApprovalOutcome, Decision } from "../../../../src/shared/approvals.ts";
import { api } from "../../lib/api.ts";
import { catchFocus } from "../../lib/focus.ts";
import { showError } from "../../lib/toasts.ts";
import { ErrorText } from "../../ui/errors.tsx";
import { Notice } from "../../ui/notice.tsx";
import { refreshThreads } from "../threads/thread-queries.ts";
import { ApprovalCard } from "./approval-card.tsx";
import { refreshWrites } from "./queries.ts";

/** What came of one write. */
export type Verdict = ApprovalOutcome["results"][number] & { request?: string; wasRejected: boolean };

interface ReviewProps {
  approval: Approval;
  title: string;
  onDecided(verdicts: Verdict[]): void;
}

/** An approval that is decided from outside its thread. */
export function Review({ approval, title, onDecided }: ReviewProps): ReactNode {
  const { id, action_requests, can_approve } = approval;
  const answer = useMutation({
    mutationFn: (decisions: Decision[]) =>
      api.request("POST", "/approvals/{approval_id}", { params: { approval_id: id }, body: { decisions } }),
    // The results come in the order of the decisions, which is that of the requests.
    onSuccess: ({ results }, decisions) =>
      onDecided(
        results.map((result, index) => ({
          ...result,
          request: action_requests[index]?.description,
          wasRejected: decisions[index]?.type === "reject",
        })),
      ),
    onError: showError,
    onSettled: () => Promise.all([refreshWrites(), refreshThreads()]),
  });
  return (
    <ApprovalCard
      title={title}
      requests={action_requests}
      canApprove={can_approve}
      disabled={answer.isPending}
      onDecide={answer.mutate}
    />
  );
}

/** The results of a review. They take the focus, since the approval card that had it is gone. */
export function Verdicts({ verdicts }: { verdicts: Verdict[] }): ReactNode {
  const { t } = useTranslation("approvals");
  if (verdicts.length === 0) return null;
  return (
    <div ref={catchFocus} tabIndex={-1} className="grid gap-2 outline-none">
      {verdicts.map(({ tool_call_id, status, reason, request, wasRejected }) => {
        const kind = wasRejected
          ? "rejected"
          : status === "success" || status === "waiting"
            ? status
            : "failed";
        return (
          <Notice key={tool_call_id} isError={kind === "failed"}>
            <ErrorText
              text={t(`verdict_${kind}`, { request })}
              detail={kind === "failed" ? reason : undefined}
              isDetailNeeded
            />
          </Notice>
        );
      })}
    </div>
  );
}
