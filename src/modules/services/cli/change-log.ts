import { expandId } from "../../../cli/ids.ts";
import { listApprovals } from "../../../cli/lookup.ts";
import { allItems, itemsOf } from "../../../cli/pages.ts";
import type { Client } from "../../../shared/client.ts";
import { LIMITS } from "../../../shared/limits.ts";
import type { ChangeQuery, WriteQuery } from "../contract/change-routes.ts";
import type { Change } from "../contract/changes.ts";
import type { Plan, PlanWrite } from "../contract/plans.ts";

export async function latestChanges(
  client: Client,
  count: number,
  filter?: Partial<ChangeQuery>,
): Promise<Change[]> {
  const changes: Change[] = [];
  for await (const change of itemsOf(client, "/changes", {
    query: { ...filter, limit: Math.min(count, 100) },
  })) {
    if (changes.push(change) === count) break;
  }
  return changes;
}

/** One plan can fill the latest changes, so those that were sent alone are looked for apart. */
export const changeId = (client: Client, typed: string): Promise<string> =>
  expandId("change", typed, async () => {
    const lists = [{}, { group: "plan" } as const].map((filter) =>
      latestChanges(client, LIMITS.pageItems, filter),
    );
    return (await Promise.all(lists)).flat().map(({ id }) => id);
  });

export async function getPlan(client: Client, plan_id: string): Promise<Plan> {
  const {
    items: _items,
    next: _next,
    ...plan
  } = await client.request("GET", "/plans/{plan_id}", {
    params: { plan_id },
    query: { limit: 1 },
  });
  return plan;
}

export const listWrites = (
  client: Client,
  plan_id: string,
  filter?: Pick<WriteQuery, "q" | "status">,
): Promise<PlanWrite[]> =>
  allItems(client, "/plans/{plan_id}", {
    params: { plan_id },
    query: { ...filter, limit: LIMITS.pageItems },
  });

export const stopPlan = (client: Client, plan_id: string): Promise<Plan> =>
  client.request("POST", "/plans/{plan_id}/stop", { params: { plan_id } });

/** A part of an id is looked for among the plans that wait, and those that have sent something. */
export const planId = (client: Client, typed: string): Promise<string> =>
  expandId("plan", typed, async () => {
    const [approvals, changes] = await Promise.all([
      listApprovals(client),
      latestChanges(client, LIMITS.pageItems, { group: "plan" }),
    ]);
    const proposals = approvals.flatMap(({ action_requests }) =>
      action_requests.map(({ proposal }) => proposal),
    );
    return [
      ...proposals.flatMap((proposal) => (proposal?.plan ? proposal.id : [])),
      ...changes.flatMap(({ plan_id }) => plan_id ?? []),
    ];
  });
