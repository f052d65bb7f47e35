import pMap from "p-map";
import { toPage } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { APPROVAL_ROUTES } from "../../../shared/routes/approvals.ts";
import { implement } from "../../http/route.ts";
import { deciderOf, threadOf } from "../open.ts";

const THREADS_AT_ONCE = 6;

export const approvalRoutes = implement(APPROVAL_ROUTES, {
  listApprovals: async (c) => {
    const { limit, cursor } = c.query;
    const entries = await c.tenant.threadsAwaitingApproval(c.actor, { after: cursor, limit: limit + 1 });
    const { items, next } = toPage(entries, limit, ({ approvalId }) => String(approvalId));
    const approvals = await pMap(items, (entry) => threadOf(c, entry).object.approval(deciderOf(c)), {
      concurrency: THREADS_AT_ONCE,
    });
    return { items: approvals.filter((approval) => approval !== undefined), next };
  },

  answerApproval: async (c) => {
    const id = c.params.approval_id;
    const [entry] = await c.tenant.threadsAwaitingApproval(c.actor, { id, limit: 1 });
    if (!entry)
      throw new ApiError(
        "not_found",
        "No such approval is waiting. It may have been answered or withdrawn, or have expired.",
      );
    return threadOf(c, entry).object.answerApproval(id, deciderOf(c), c.body);
  },
});
