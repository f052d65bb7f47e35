import { desc, lt } from "drizzle-orm";
import { z } from "zod";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { creditGrants, usageRecords } from "../../core/tenants/postgres-schema.ts";
import { pageOfRecords } from "../../core/tenants/record-queries.ts";
import { readServiceSettings } from "../../core/tenants/service-settings.ts";
import { limit, NumberCursor, onePage, pageOf } from "../../shared/common.ts";
import { Balance, Grant, Quota } from "../../shared/credits.ts";
import { tools } from "./tools.ts";
import { usageRoutes } from "./usage.ts";

const reads = { method: "get", access: "viewer" } as const;

const balance = route(
  { ...reads, path: "/credits", summary: "The tenant's credits", whileSuspended: true, reply: Balance },
  (c) => c.tenant.balance(),
);

const topUp = route(
  {
    ...reads,
    path: "/credits/top-up",
    summary: "Where to buy more credits",
    reply: z.object({ url: z.string().nullable() }),
  },
  async (c) => ({ url: (await readServiceSettings(c.env)).top_up_url }),
);

const grants = route(
  {
    ...reads,
    path: "/credits/grants",
    summary: "List the operator's grants, newest first",
    query: z.object({ limit: limit(100), cursor: NumberCursor }),
    reply: pageOf(Grant),
  },
  async ({ tenant, workspace: { db }, query }) => {
    await tenant.flush();
    const older = query.cursor === undefined ? undefined : lt(creditGrants.seq, query.cursor);
    const rows = await db.pg
      .select()
      .from(creditGrants)
      .where(db.own(creditGrants, older))
      .orderBy(desc(creditGrants.seq))
      .limit(query.limit + 1);
    return pageOfRecords(rows, query.limit);
  },
);

const quotas = route(
  { ...reads, path: "/quotas", summary: "Today's use of each daily quota", reply: pageOf(Quota) },
  async (c) => onePage(await c.tenant.quotas()),
);

const ANONYMOUS = { user_id: null, key_id: null, agent_id: null, thread_id: null, run_id: null };

export const billing: Feature = {
  name: "Credits and usage",
  routes: [balance, topUp, grants, quotas, ...usageRoutes],
  tools,
  // The operator's statement is made from these.
  tables: [
    { table: usageRecords, key: [usageRecords.seq, usageRecords.id], keptAs: ANONYMOUS },
    { table: creditGrants, key: [creditGrants.seq, creditGrants.id], keptAs: {} },
  ],
};
