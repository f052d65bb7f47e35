import type { Module } from "../../../core/module.ts";
import { creditGrants, usageRecords } from "../../../core/tenants/postgres-schema.ts";
import { resealKey } from "./provider.ts";
import { providerRoutes } from "./provider-routes.ts";
import { creditRoutes } from "./routes.ts";
import { tools } from "./tools.ts";

const NOBODY = { user_id: null, key_id: null, agent_id: null, thread_id: null, run_id: null };

export const billing: Module = {
  routes: [...creditRoutes, ...providerRoutes],
  tools,
  // The operator's statement is made from these.
  tables: [
    { table: usageRecords, key: [usageRecords.seq, usageRecords.id], anonymised: NOBODY },
    { table: creditGrants, key: [creditGrants.seq, creditGrants.id], anonymised: {} },
  ],
  reseal: resealKey,
};
