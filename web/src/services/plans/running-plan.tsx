import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ToolCall } from "../../../../src/shared/messages.ts";
import { useConversation } from "../../chat/open-conversation.ts";
import { getQuery } from "../../lib/queries.ts";
import PlanOutcome from "./plan-outcome.tsx";
import { PROGRESS_MS } from "./queries.ts";

/** A call has no result until its plan ends, so the plan is looked for among the newest changes. */
export default function RunningPlan({ call: { args } }: { call: ToolCall }): ReactNode {
  const threadId = useConversation((conversation) => conversation.threadId);
  const [planId, setPlanId] = useState<string>();
  const { data } = useQuery({
    ...getQuery("/changes", { query: { group: "plan", limit: 20 } }),
    enabled: !planId,
    refetchInterval: PROGRESS_MS,
    gcTime: 0,
  });
  const found = data?.items.find(
    ({ plan }) =>
      plan?.status === "applying" &&
      plan.thread_id === threadId &&
      (plan.undoes ? plan.undoes === args.plan_id : plan.title === String(args.title).trim()),
  )?.plan;
  if (found && !planId) setPlanId(found.id);
  return planId && <PlanOutcome planId={planId} />;
}
