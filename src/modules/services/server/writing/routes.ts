import { idempotencyKeyOf, implement, type MemberContext } from "../../../../core/http/route.ts";
import { parseJsonObject } from "../../../../core/platform/json.ts";
import { deciderOf } from "../../../../core/threads/open.ts";
import { startRun } from "../../../../core/threads/start-run.ts";
import { ApiError, parseOrRefuse } from "../../../../shared/errors.ts";
import { textOf } from "../../../../shared/messages.ts";
import { RunRequest } from "../../../../shared/runs.ts";
import { hasRole } from "../../../../shared/tenants.ts";
import type { RunValues } from "../../../../shared/threads.ts";
import { CHANGE_ROUTES } from "../../contract/change-routes.ts";
import type { UndoProposal } from "../../contract/changes.ts";
import { apiRequest } from "../api-request.ts";
import { requireService } from "../registry/store.ts";
import { type ChangeRow, changeDetail, listChanges, originalsOf, requireChange } from "./change-log.ts";

/** An undo is an ordinary run that calls the tool with the inverse request, so it passes every layer that any write does. */
async function proposeUndo(
  c: MemberContext,
  change: ChangeRow,
  enable_api_write: boolean | undefined,
): Promise<UndoProposal> {
  const { undone_by, service, service_url, connector_id } = change;
  if (undone_by) throw new ApiError("conflict", `This change was already undone, by change ${undone_by}.`);
  const { inverse } = await originalsOf(c.workspace, change);
  if (!inverse)
    throw new ApiError("conflict", "This change has no inverse request, so it cannot be undone from here.");
  const { url, connector } = await requireService(c.workspace, service);
  if (url !== service_url || (connector?.id ?? null) !== connector_id) {
    throw new ApiError(
      "conflict",
      `${service} was at ${service_url} when this change was made, and has another address or connector now.`,
    );
  }

  const { method, path, body } = inverse;
  const start = {
    call: {
      name: apiRequest.name,
      args: { service, method, path, body },
      text: `/api ${service} ${method} ${path} ${JSON.stringify(body) ?? ""}`.trim(),
    },
    request: parseOrRefuse(RunRequest, {
      metadata: { undoes: change.id },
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
  listChanges: (c) => listChanges(c.workspace, c.query),

  getChange: async (c) => {
    const detail = changeDetail(await requireChange(c.workspace, c.params.change_id));
    // A viewer cannot read from a service, so sees only the fields that changed.
    return hasRole(c.actor.role, "member") ? detail : { ...detail, before: null, after: null };
  },

  undoChange: async (c) =>
    proposeUndo(c, await requireChange(c.workspace, c.params.change_id), c.body.enable_api_write),
});
