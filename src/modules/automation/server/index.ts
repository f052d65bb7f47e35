import type { Module } from "../../../core/module.ts";
import { cronRoutes } from "./cron-routes.ts";
import { schedulerOf } from "./object.ts";
import { exportAll, idsInMessages, resealSecrets } from "./tenant-data.ts";
import { triggerRoutes } from "./trigger-routes.ts";
import { webhookRoutes } from "./webhook-routes.ts";

export { defineScheduler } from "./object.ts";

export const automation: Module = {
  routes: [...cronRoutes, ...triggerRoutes, ...webhookRoutes],
  externalStorage: {
    name: "automation",
    export: exportAll,
    erase: (env, tenantId) => schedulerOf(env, tenantId).erase(),
  },
  threadDeletion: {
    forget: (env, { id, owner }) => schedulerOf(env, owner.tenantId).eraseNotices(id),
    itemsInUse: idsInMessages,
  },
  reseal: resealSecrets,
};
