import { z } from "zod";
import { Approval, ApprovalAnswer, ApprovalOutcome } from "../approvals.ts";
import { Id, limit, pageOf } from "../common.ts";
import { defineRoutes } from "../route.ts";

export const APPROVAL_ROUTES = defineRoutes("Approvals", {
  listApprovals: {
    method: "GET",
    path: "/approvals",
    summary: "List the writes that wait for approval: your own or, as an admin, everyone's",
    access: "viewer",
    query: z.object({ limit: limit(50), cursor: Id.optional() }),
    reply: pageOf(Approval),
  },
  answerApproval: {
    method: "POST",
    path: "/approvals/{approval_id}",
    summary: "Decide on waiting writes, and resume their run",
    access: "member",
    params: z.object({ approval_id: Id }),
    body: ApprovalAnswer,
    reply: ApprovalOutcome,
  },
});

declare module "../route.ts" {
  interface RouteGroups {
    approval: typeof APPROVAL_ROUTES;
  }
}
