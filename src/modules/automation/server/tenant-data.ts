import type { Env } from "../../../core/platform/env.ts";
import { resealAll } from "../../../core/platform/sealing.ts";
import { schedulerOf } from "./object.ts";

export async function exportAll(env: Env, tenantId: string): Promise<unknown> {
  const scheduler = schedulerOf(env, tenantId);
  return {
    schedules: await scheduler.listCrons(),
    triggers: await scheduler.listTriggers(),
    webhooks: await scheduler.listWebhooks(),
  };
}

export async function resealSecrets(env: Env, tenantId: string): Promise<number> {
  const scheduler = schedulerOf(env, tenantId);
  const secrets = (await scheduler.webhookRows()).map(({ secret }) => secret);
  return resealAll(env, tenantId, secrets, scheduler.replaceSecret);
}

/** A schedule's message may attach a file, and a trigger's may name one. */
export async function idsInMessages(env: Env, tenantId: string): Promise<string[]> {
  const scheduler = schedulerOf(env, tenantId);
  const text = JSON.stringify([await scheduler.listCrons(), await scheduler.listTriggers()]);
  return text.toLowerCase().match(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g) ?? [];
}
