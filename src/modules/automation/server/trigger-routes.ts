import { presentedKey } from "../../../core/http/authenticate.ts";
import { idempotencyKeyOf, implement, type MemberContext, publicUrl } from "../../../core/http/route.ts";
import { readText } from "../../../core/platform/bytes.ts";
import { newId, now } from "../../../core/platform/ids.ts";
import { digest } from "../../../core/platform/secrets.ts";
import { ignoreMissingTenant, tenantStub } from "../../../core/tenants/object.ts";
import { newToken, tenantIdOf } from "../../../core/tenants/tokens.ts";
import { requireRunnable, startRun } from "../../../core/threads/start-run.ts";
import { onePage } from "../../../shared/common.ts";
import { ApiError, isApiError, parseOrRefuse } from "../../../shared/errors.ts";
import { RunRequest } from "../../../shared/runs.ts";
import { hideInText } from "../../../shared/secrets/index.ts";
import { splitCommand } from "../../../shared/slash-commands.ts";
import { deleteFile, saveFile } from "../../files/server/index.ts";
import type { LastRun } from "../contract/crons.ts";
import { AUTOMATION_LIMITS } from "../contract/limits.ts";
import { TRIGGER_ROUTES } from "../contract/routes.ts";
import type { Trigger } from "../contract/webhooks.ts";
import { schedulerOf } from "./object.ts";
import { admitCreator, notStarted } from "./store.ts";
import { requireValidMessage } from "./validate-message.ts";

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
async function fire(
  c: MemberContext,
  trigger: Trigger,
  payload: string,
): Promise<{ run: LastRun; isNew: boolean }> {
  const firing_id = newId();
  const name = c.request.headers.get("content-type")?.includes("json") ? "payload.json" : "payload.txt";
  const isRead = payload.length > 0 && !splitCommand(c.toolkit.slashCommands, trigger.prompt);
  const file = isRead ? await saveFile(c.workspace, { kind: "upload", name, bytes: payload }) : undefined;
  const content = [
    { type: "text", text: trigger.prompt },
    ...(file ? [{ type: "file", file_id: file.id, name }] : []),
  ];
  try {
    const startedBy = { trigger_id: trigger.id };
    const key = idempotencyKeyOf(c);
    const start = {
      request: { ...requestOf(trigger, content), metadata: { ...startedBy, firing_id } },
      startedBy,
      // Each trigger's sender chooses its own keys, so two may choose the same one.
      idempotencyKey: key && `trigger/${trigger.id}/${key}`,
      // A retry stores its payload under a new file id, so the default fingerprint would not recognise it as the same
      // request.
      fingerprint: trigger.id,
    };
    const { run_id, thread_id, metadata } = (await startRun(c, start, "background")).reply;
    const isNew = metadata.firing_id === firing_id;
    if (file && !isNew) await deleteFile(c.workspace, file.id);
    return { run: { at: now(), run_id, thread_id, error: null }, isNew };
  } catch (error) {
    if (file && isApiError(error)) await deleteFile(c.workspace, file.id);
    throw error;
  }
}

export const triggerRoutes = implement(TRIGGER_ROUTES, {
  fireTrigger: async (c) => {
    const token = presentedKey(c.request) ?? c.query.token ?? "";
    const tenantId = tenantIdOf("trigger", token);
    // Check that the tenant exists first, so that a made-up token cannot create a scheduler object.
    const profile = tenantId && (await tenantStub(c.env, tenantId).readProfile().catch(ignoreMissingTenant));
    const scheduler = profile && schedulerOf(c.env, profile.id);
    const found = scheduler && (await scheduler.admitTrigger(digest(token)));
    if (!scheduler || !found)
      throw new ApiError("unauthorized", "The trigger's token is wrong, or the trigger was deleted.");
    try {
      const payload = hideInText(await readText(c.request, AUTOMATION_LIMITS.triggerPayloadBytes));
      const { run, isNew } = await fire(
        { ...(await admitCreator(c, found.actor)), request: c.request },
        found.trigger,
        payload,
      );
      await scheduler.noteTriggerRun(found.trigger, run, isNew);
      return run;
    } catch (error) {
      if (isApiError(error)) await scheduler.noteTriggerRun(found.trigger, notStarted(error.message), false);
      throw error;
    }
  },

  listTriggers: async (c) => onePage(await schedulerOf(c.env, c.actor.tenantId).listTriggers(c.actor)),

  createTrigger: async (c) => {
    const { tenantId, userId } = c.actor;
    const trigger = { id: newId(), ...c.body, user_id: userId, last_run: null, created_at: now() };
    const request = requestOf(trigger, trigger.prompt);
    requireValidMessage(c, request);
    await requireRunnable(c, request);
    const token = newToken("trigger", tenantId);
    await schedulerOf(c.env, tenantId).addTrigger(c.actor, trigger, digest(token));
    return { ...trigger, token, url: publicUrl(c, TRIGGER_ROUTES.contracts.fireTrigger.path) };
  },

  deleteTrigger: (c) => schedulerOf(c.env, c.actor.tenantId).removeTrigger(c.actor, c.params.trigger_id),
});
