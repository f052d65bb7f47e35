import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { SERVICE_LIMITS } from "../../../../src/modules/services/contract/limits.ts";
import type { Plan, PlanWrite } from "../../../../src/modules/services/contract/plans.ts";
import { refreshWrites, WATCHING_MS } from "../../chat/approvals/queries.ts";
import { api } from "../../lib/api.ts";
import { getQuery } from "../../lib/queries.ts";

export const PROGRESS_MS = 1000;

export const planPath = (planId: string): string => `/changes/plans/${planId}`;

/** How often to read a plan again, if it may change with no action on this page. */
function pollingOf(plan: Plan | undefined): number | false {
  if (plan?.status === "applying") return PROGRESS_MS;
  return plan?.status === "waiting" || plan?.waiting_undo ? WATCHING_MS : false;
}

/** A plan without its writes, kept current. When it moves on, whatever it may have changed is read again. */
export function usePlan(planId: string, { enabled = true } = {}): UseQueryResult<Plan> {
  const query = useQuery({
    ...getQuery("/plans/{plan_id}", { params: { plan_id: planId }, query: { limit: 1 } }),
    enabled,
    refetchInterval: ({ state }) => pollingOf(state.data),
  });
  const status = query.data?.status;
  const last = useRef(status);
  useEffect(() => {
    if (last.current && last.current !== status) void refreshWrites();
    last.current = status;
  }, [status]);
  return query;
}

/** All of a plan's writes, since what depends on one may be anywhere after it. */
export const usePlanWrites = (
  planId: string,
  options: { refetchInterval?: number | false } = {},
): UseQueryResult<PlanWrite[]> =>
  useQuery({
    queryKey: [`/plans/${planId}`, "writes"],
    async queryFn({ signal }) {
      const writes: PlanWrite[] = [];
      let cursor: string | undefined;
      do {
        const { items, next } = await api.request("GET", "/plans/{plan_id}", {
          params: { plan_id: planId },
          query: { limit: SERVICE_LIMITS.planWrites, cursor },
          signal,
        });
        writes.push(...items);
        cursor = next ?? undefined;
      } while (cursor);
      return writes;
    },
    ...options,
  });
