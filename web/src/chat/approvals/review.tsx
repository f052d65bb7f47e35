import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { ActionRequest, Approval, Decision } from "../../../../src/shared/approvals.ts";
import { api } from "../../lib/api.ts";
import { showError } from "../../lib/toasts.ts";
import { refreshThreads } from "../threads/thread-queries.ts";
import { ApprovalCard } from "./approval-card.tsx";
import { refreshWrites } from "./queries.ts";
import type { Verdict } from "./verdicts.tsx";

/** The reply waits some seconds for a plan to end. After this long, its progress and its Stop are shown without it. */
const PATIENCE_MS = 1000;

const plansUnderWay = (requests: ActionRequest[], decisions: Decision[]): Verdict[] =>
  requests.flatMap((request, index) => {
    const { tool_call_id, proposal } = request;
    if (!proposal?.plan || decisions[index]?.type !== "approve") return [];
    return { tool_call_id, status: "applying", plan_id: proposal.id, request, wasRejected: false };
  });

interface ReviewProps {
  approval: Approval;
  title: string;
  /** May be called twice for a plan: while it is under way, and with the reply. */
  onDecided(verdicts: Verdict[]): void;
}

/** An approval that is decided from outside its thread. */
export function Review({ approval, title, onDecided }: ReviewProps): ReactNode {
  const { id, action_requests, can_approve } = approval;
  const answer = useMutation({
    mutationFn(decisions: Decision[]) {
      const plans = plansUnderWay(action_requests, decisions);
      const timer = plans.length > 0 ? setTimeout(onDecided, PATIENCE_MS, plans) : undefined;
      return api
        .request("POST", "/approvals/{approval_id}", { params: { approval_id: id }, body: { decisions } })
        .finally(() => clearTimeout(timer));
    },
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
