import pMap from "p-map";
import { z } from "zod";
import { Approval, ApprovalAnswer, ApprovalOutcome } from "../../../shared/approvals.ts";
import { Id, limit, pageOf, toPage } from "../../../shared/common.ts";
import { ApiError } from "../../../shared/errors.ts";
import { type MemberContext, type Route, route } from "../../http/route.ts";
import type { Decider } from "../approvals.ts";
import { threadOf } from "./open.ts";

const THREADS_AT_ONCE = 6;

export const deciderOf = ({ actor, profile }: MemberContext): Decider => ({
  actor,
  secondApprover: profile.settings.second_approver,
});

const list = route(
  {
    method: "get",
    path: "/approvals",
    summary: "List the writes that wait for approval: your own or, as an admin, everyone's",
    access: "viewer",
    query: z.object({ limit: limit(50), cursor: Id.optional() }),
    reply: pageOf(Approval),
  },
  async (c) => {
    const { limit, cursor } = c.query;
    const entries = await c.tenant.threadsInReview(c.actor, { after: cursor, limit: limit + 1 });
    const { items, next } = toPage(entries, limit, ({ reviewId }) => String(reviewId));
    const reviews = await pMap(items, (entry) => threadOf(c, entry).object.review(deciderOf(c)), {
      concurrency: THREADS_AT_ONCE,
    });
    return { items: reviews.filter((review) => review !== undefined), next };
  },
);

const answer = route(
  {
    method: "post",
    path: "/approvals/{approval_id}",
    summary: "Decide on waiting writes, and resume their run",
    access: "member",
    params: z.object({ approval_id: Id }),
    body: ApprovalAnswer,
    reply: ApprovalOutcome,
  },
  async (c) => {
    const id = c.params.approval_id;
    const [entry] = await c.tenant.threadsInReview(c.actor, { id, limit: 1 });
    if (!entry)
      throw new ApiError(
        "not_found",
        "No such approval is waiting. It may have been answered or withdrawn, or have expired.",
      );
    return threadOf(c, entry).object.answerReview(id, deciderOf(c), c.body);
  },
);

export const approvalRoutes: Route[] = [list, answer];
