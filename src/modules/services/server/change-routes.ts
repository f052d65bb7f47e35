import type { Tool } from "../../../core/engine/tool.ts";
import { idempotencyKeyOf, implement, type MemberContext } from "../../../core/http/route.ts";
import { requireRole } from "../../../core/platform/actor.ts";
import { parseJsonObject } from "../../../core/platform/json.ts";
import { deciderOf } from "../../../core/threads/open.ts";
import { startRun } from "../../../core/threads/start-run.ts";
import { ApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { textOf } from "../../../shared/messages.ts";
import { RunRequest } from "../../../shared/runs.ts";
import { hasRole } from "../../../shared/tenants.ts";
import type { RunValues } from "../../../shared/threads.ts";
import { CHANGE_ROUTES } from "../contract/change-routes.ts";
import type { UndoProposal } from "../contract/changes.ts";
import { changeDetail, listChanges } from "./change-views.ts";
import { updatePlan } from "./plans/store.ts";
import { undoPlan } from "./plans/tools.ts";
import { planPage, planView, readablePlan } from "./plans/views.ts";
import { requireChange } from "./writing/change-log.ts";
import { undoingOf } from "./writing/undo.ts";
import { undoChange } from "./writing/undo-tool.ts";

/** An undo is an ordinary run that calls a tool, so it passes every layer that any write does. */
async function proposeUndo(
  c: MemberContext,
  { name }: Tool,
  args: Record<string, string>,
  enable_api_write: boolean | undefined,
): Promise<UndoProposal> {
  const start = {
    call: { name, args, text: `/tool ${name} ${JSON.stringify(args)}` },
    request: parseOrRefuse(RunRequest, {
      metadata: { undoes: Object.values(args)[0] },
      config: { configurable: { enable_api_write } },
    }),
    idempotencyKey: idempotencyKeyOf(c),
  };
  const { threadId, object, reply } = await startRun(c, start, "wait");
  const values = await new Response(reply).json<RunValues>();
  const approval = (await object.approval(deciderOf(c))) ?? null;
  const last = values.messages?.at(-1);
  const result = parseJsonObject(textOf(last?.content ?? ""));
  return {
    thread_id: threadId,
    approval,
    reason: approval ? undefined : String(result?.reason ?? values.__error__?.message),
    failure: last?.type === "tool" ? last.response_metadata.failure : undefined,
  };
}

export const changeRoutes = implement(CHANGE_ROUTES, {
  listChanges: (c) => listChanges(c, c.query),

  getChange: async (c) => {
    const detail = await changeDetail(c, await requireChange(c.workspace, c.params.change_id));
    // A viewer cannot read from a service, so sees only the fields that changed.
    return hasRole(c.actor.role, "member") ? detail : { ...detail, before: null, after: null };
  },

  async undoChange(c) {
    const { id } = await undoingOf(c.workspace, await requireChange(c.workspace, c.params.change_id));
    return proposeUndo(c, undoChange, { change_id: id }, c.body.enable_api_write);
  },

  getPlan: (c) => planPage(c, c.params.plan_id, c.query),

  async stopPlan(c) {
    const row = await readablePlan(c, c.params.plan_id);
    if (row.requested_by !== c.actor.userId) requireRole(c.actor, "admin");
    const plan = await planView(c, row);
    if (plan.status === "waiting")
      throw new ApiError("conflict", "This plan has not started. Reject it instead.");
    if (plan.status === "applying") await updatePlan(c.workspace, plan.id, { stop_asked: true });
    return plan;
  },

  async undoPlan(c) {
    const { id, status, can_undo } = await planView(c, await readablePlan(c, c.params.plan_id));
    if (can_undo) return proposeUndo(c, undoPlan, { plan_id: id }, c.body.enable_api_write);
    const why = { undone: "It was already undone.", applying: "It is still being applied. Stop it first." };
    throw new ApiError(
      "conflict",
      `This plan cannot be undone. ${Object(why)[status] ?? "It has no change that can be."}`,
    );
  },
});
