import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Approval, Decision } from "../../../../src/shared/approvals.ts";
import { api } from "../../lib/api.ts";
import { showError } from "../../lib/toasts.ts";
import { refreshThreads } from "../threads/thread-queries.ts";
import { ApprovalCard } from "./approval-card.tsx";
import { refreshWrites } from "./queries.ts";
import type { Verdict } from "./verdicts.tsx";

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
          request: action_requests[index],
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
