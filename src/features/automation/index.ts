import type { Tools } from "../../engine/tool.ts";
import type { Env } from "../../platform/env.ts";
import { reseal } from "../../platform/sealing.ts";
import type { Feature } from "../feature.ts";
import { cronRoutes } from "./cron-routes.ts";
import { schedulerOf } from "./object.ts";
import { triggerRoutes } from "./trigger-routes.ts";
import { webhookRoutes } from "./webhook-routes.ts";

export { defineScheduler } from "./object.ts";

async function exportAll(env: Env, tenantId: string): Promise<unknown> {
  const scheduler = schedulerOf(env, tenantId);
  return {
    schedules: await scheduler.listCrons(),
    triggers: await scheduler.listTriggers(),
    webhooks: await scheduler.listWebhooks(),
  };
}

async function resealSecrets(env: Env, tenantId: string): Promise<number> {
  const scheduler = schedulerOf(env, tenantId);
  let count = 0;
  for (const { id, secret } of await scheduler.webhookRows()) {
    const fresh = await reseal(env, tenantId, secret);
    if (!fresh) continue;
    await scheduler.replaceSecret(id, fresh);
    count++;
  }
  return count;
}

export const automation = (allTools: () => Tools): Feature => ({
  name: "Schedules and webhooks",
  routes: [...cronRoutes(allTools), ...triggerRoutes(allTools), ...webhookRoutes],
  held: {
    name: "automation",
    export: exportAll,
    erase: (env, tenantId) => schedulerOf(env, tenantId).erase(),
  },
  reseal: resealSecrets,
});
