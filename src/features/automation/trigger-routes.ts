import { z } from "zod";
import type { Tools } from "../../core/engine/tool.ts";
import { presentedKey } from "../../core/http/authenticate.ts";
import { type MemberContext, publicUrl, type Route, route } from "../../core/http/route.ts";
import { readText } from "../../core/platform/bytes.ts";
import { newId, now } from "../../core/platform/ids.ts";
import { digest } from "../../core/platform/secrets.ts";
import { ignoreMissingTenant, tenantStub } from "../../core/tenants/object.ts";
import { newToken, tenantIdOf } from "../../core/tenants/tokens.ts";
import { prepareRun, requireRunnable } from "../../core/threads/routes/new-run.ts";
import { splitCommand } from "../../shared/commands.ts";
import { Id, onePage, pageOf } from "../../shared/common.ts";
import { LastRun } from "../../shared/crons.ts";
import { ApiError, isApiError, parseOrRefuse } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { RunRequest } from "../../shared/runs.ts";
import { hideInText } from "../../shared/secrets/index.ts";
import { CreatedTrigger, NewTrigger, Trigger } from "../../shared/webhooks.ts";
import { deleteFile, saveFile } from "../files/index.ts";
import { requireSoundMessage } from "./commands.ts";
import { schedulerOf } from "./object.ts";
import { actingFor } from "./unattended.ts";

const FIRE = "/triggers/fire";

const requestOf = ({ assistant_id }: Trigger, content: unknown): RunRequest =>
  parseOrRefuse(RunRequest, {
    assistant_id,
    input: { messages: [{ role: "user", content }] },
    on_completion: "keep",
  });

/**
 * The payload goes in as a file, so the agent reads it as untrusted data. In the message itself it could
 * pass for the user's own words, a slash command, or addresses to fetch.
 */
async function startRun(
  c: MemberContext,
  trigger: Trigger,
  payload: string,
): Promise<{ run: LastRun; isNew: boolean }> {
  const firing_id = newId();
  const name = c.request.headers.get("content-type")?.includes("json") ? "payload.json" : "payload.txt";
  const isRead = payload.length > 0 && !splitCommand(trigger.prompt);
  const file = isRead ? await saveFile(c.workspace, { kind: "upload", name, bytes: payload }) : undefined;
  const content = [
    { type: "text", text: trigger.prompt },
    ...(file ? [{ type: "file", file_id: file.id, name }] : []),
  ];
  try {
    const { run, object } = await prepareRun(c, requestOf(trigger, content));
    // A repeat under the same Idempotency-Key has a file of its own, and is the same request all the same.
    const fingerprint = run.fingerprint && trigger.id;
    const startedBy = { trigger_id: trigger.id };
    const options = { ...run.options, startedBy, metadata: { ...startedBy, firing_id } };
    const { run_id, thread_id, metadata } = await object.createRun({ ...run, fingerprint, options });
    const isNew = metadata.firing_id === firing_id;
    if (file && !isNew) await deleteFile(c.workspace, file.id);
    return { run: { at: now(), run_id, thread_id, error: null }, isNew };
  } catch (error) {
    if (file && isApiError(error)) await deleteFile(c.workspace, file.id);
    throw error;
  }
}

const fire = route(
  {
    method: "post",
    path: FIRE,
    summary: "Start a trigger's run from a payload. Its token goes in Authorization, or in the query",
    access: "public",
    query: z.object({ token: z.string().optional() }),
    takesFile: true,
    reply: LastRun,
  },
  async (c) => {
    const token = presentedKey(c.request) ?? c.query.token ?? "";
    const tenantId = tenantIdOf("trigger", token);
    // Asked first, so that a made-up token makes no scheduler object.
    const profile = tenantId && (await tenantStub(c.env, tenantId).readProfile().catch(ignoreMissingTenant));
    const scheduler = profile && schedulerOf(c.env, profile.id);
    const found = scheduler && (await scheduler.admitTrigger(digest(token)));
    if (!scheduler || !found)
      throw new ApiError("unauthorized", "The trigger's token is wrong, or the trigger was deleted.");
    try {
      const payload = hideInText(await readText(c.request, LIMITS.triggerPayloadBytes));
      const { run, isNew } = await startRun(await actingFor(c, found.actor), found.trigger, payload);
      await scheduler.noteTriggerRun(found.trigger, run, isNew);
      return run;
    } catch (error) {
      if (isApiError(error))
        await scheduler.noteTriggerRun(
          found.trigger,
          {
            at: now(),
            run_id: null,
            thread_id: null,
            error: error.message,
          },
          false,
        );
      throw error;
    }
  },
);

export const triggerRoutes = (allTools: () => Tools): Route[] => [
  fire,
  route(
    {
      method: "get",
      path: "/triggers",
      summary: "List your triggers or, as an admin, everyone's",
      access: "viewer",
      reply: pageOf(Trigger),
    },
    async (c) => onePage(await schedulerOf(c.env, c.actor.tenantId).listTriggers(c.actor)),
  ),
  route(
    {
      method: "post",
      path: "/triggers",
      summary: "Make an inbound webhook, which starts a run as you",
      access: "member",
      body: NewTrigger,
      reply: CreatedTrigger,
    },
    async (c) => {
      const { tenantId, userId } = c.actor;
      const trigger = { id: newId(), ...c.body, user_id: userId, last_run: null, created_at: now() };
      const request = requestOf(trigger, trigger.prompt);
      requireSoundMessage(request, c.catalog, allTools());
      await requireRunnable(c, request);
      const token = newToken("trigger", tenantId);
      await schedulerOf(c.env, tenantId).addTrigger(c.actor, trigger, digest(token));
      return { ...trigger, token, url: publicUrl(c, FIRE) };
    },
  ),
  route(
    {
      method: "delete",
      path: "/triggers/{trigger_id}",
      summary: "Delete a trigger, and so its token",
      access: "member",
      params: z.object({ trigger_id: Id }),
    },
    (c) => schedulerOf(c.env, c.actor.tenantId).removeTrigger(c.actor, c.params.trigger_id),
  ),
];
