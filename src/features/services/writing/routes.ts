import { z } from "zod";
import { type MemberContext, type Route, route } from "../../../core/http/route.ts";
import { parseJsonObject } from "../../../core/platform/json.ts";
import { deciderOf } from "../../../core/threads/routes/approvals.ts";
import { prepareRun } from "../../../core/threads/routes/new-run.ts";
import { Id, limit, pageOf } from "../../../shared/common.ts";
import { ApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { textOf } from "../../../shared/messages.ts";
import { RunRequest } from "../../../shared/runs.ts";
import { Change, ChangeDetail, ServiceName, UndoProposal } from "../../../shared/services.ts";
import { hasRole } from "../../../shared/tenants.ts";
import type { Values } from "../../../shared/threads.ts";
import { requireService } from "../registry/store.ts";
import { type ChangeRow, changeDetail, listChanges, originalsOf, requireChange } from "./change-log.ts";

/** An undo is an ordinary run whose message is the inverse request, so it passes every layer that any write does. */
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

  const text =
    `/api ${service} ${inverse.method} ${inverse.path} ${JSON.stringify(inverse.body) ?? ""}`.trim();
  const request = {
    input: { messages: text },
    metadata: { undoes: change.id },
    config: { configurable: { enable_api_write } },
  };
  const { run, object } = await prepareRun(c, parseOrRefuse(RunRequest, request));
  const values = await new Response(await object.createAndWait(run, false)).json<
    Values & { __error__?: { message: string } }
  >();
  const approval = (await object.review(deciderOf(c))) ?? null;
  const result = parseJsonObject(textOf(values.messages?.at(-1)?.content ?? ""));
  return {
    thread_id: run.address.threadId,
    approval,
    reason: approval ? undefined : String(result?.reason ?? values.__error__?.message),
  };
}

const one = { path: "/changes/{change_id}", params: z.object({ change_id: Id }) };

export const changeRoutes: Route[] = [
  route(
    {
      method: "get",
      path: "/changes",
      summary: "List the writes to services, newest first",
      access: "viewer",
      query: z.object({
        service: ServiceName.optional(),
        limit: limit(50).pipe(z.number().max(100)),
        cursor: Id.optional(),
      }),
      reply: pageOf(Change),
    },
    (c) => listChanges(c.workspace, c.query),
  ),
  route(
    {
      ...one,
      method: "get",
      summary: "Get a change, with its target before and after",
      access: "viewer",
      reply: ChangeDetail,
    },
    async (c) => {
      const detail = changeDetail(await requireChange(c.workspace, c.params.change_id));
      // A viewer cannot read from a service, so sees only the fields that changed.
      return hasRole(c.actor.role, "member") ? detail : { ...detail, before: null, after: null };
    },
  ),
  route(
    {
      ...one,
      method: "post",
      path: `${one.path}/undo`,
      summary: "Propose the inverse request",
      access: "member",
      body: z.object({
        enable_api_write: z.boolean().optional().describe("Unlocks writes for this one. For admins"),
      }),
      reply: UndoProposal,
    },
    async (c) =>
      proposeUndo(c, await requireChange(c.workspace, c.params.change_id), c.body.enable_api_write),
  ),
];
