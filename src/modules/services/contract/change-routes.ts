import { z } from "zod";
import { Id, limit, NumberCursor, pageOf } from "../../../shared/common.ts";
import { defineRoutes } from "../../../shared/route.ts";
import { Change, ChangeDetail, ChangeStatus, UndoProposal } from "./changes.ts";
import { Plan, PlanPage, WriteStatus } from "./plans.ts";
import { ServiceName } from "./services.ts";

const Search = z.string().trim().max(200).optional();

const Moment = z.union([z.iso.datetime({ offset: true }), z.iso.date()], "Expected an ISO 8601 date or time");

export const ChangeQuery = z.object({
  service: ServiceName.optional(),
  status: z
    .enum([...ChangeStatus.options, "undone"])
    .optional()
    .describe("An undone change matches `undone` alone"),
  requested_by: z.string().max(100).optional(),
  plan_id: Id.optional(),
  since: Moment.optional(),
  until: Moment.optional(),
  q: Search.describe("Text in the target, the URL or the plan's title"),
  group: z.literal("plan").optional().describe("Gives one item for each plan, with `plan`"),
  limit: limit(50).pipe(z.number().max(100)),
  cursor: Id.optional(),
});
export type ChangeQuery = z.infer<typeof ChangeQuery>;

export const WriteQuery = z.object({
  q: Search.describe("Text in a write's target, URL or proposed diff"),
  status: WriteStatus.optional(),
  limit: limit(100),
  cursor: NumberCursor,
});
export type WriteQuery = z.infer<typeof WriteQuery>;

const UndoOptions = z.object({
  enable_api_write: z.boolean().optional().describe("Unlocks writes for this one. For admins"),
});

export const CHANGE_ROUTES = defineRoutes("Services and changes", {
  listChanges: {
    method: "GET",
    path: "/changes",
    summary: "List the writes to services, newest first",
    access: "viewer",
    query: ChangeQuery,
    reply: pageOf(Change),
  },
  getChange: {
    method: "GET",
    path: "/changes/{change_id}",
    summary: "Get a change, with its target before and after",
    access: "viewer",
    params: z.object({ change_id: Id }),
    reply: ChangeDetail,
  },
  undoChange: {
    method: "POST",
    path: "/changes/{change_id}/undo",
    summary: "Propose the inverse request",
    access: "member",
    params: z.object({ change_id: Id }),
    body: UndoOptions,
    reply: UndoProposal,
  },
  getPlan: {
    method: "GET",
    path: "/plans/{plan_id}",
    summary: "Get a plan, with a page of its writes",
    access: "viewer",
    params: z.object({ plan_id: Id }),
    query: WriteQuery,
    reply: PlanPage,
  },
  stopPlan: {
    method: "POST",
    path: "/plans/{plan_id}/stop",
    summary: "Stop a plan after the write that is under way",
    access: "member",
    params: z.object({ plan_id: Id }),
    reply: Plan,
  },
  undoPlan: {
    method: "POST",
    path: "/plans/{plan_id}/undo",
    summary: "Propose a plan that takes back what this one applied",
    access: "member",
    params: z.object({ plan_id: Id }),
    body: UndoOptions,
    reply: UndoProposal,
  },
});

declare module "../../../shared/route.ts" {
  interface RouteGroups {
    change: typeof CHANGE_ROUTES;
  }
}
