import { desc, lt } from "drizzle-orm";
import { implement } from "../../../core/http/route.ts";
import { creditGrants } from "../../../core/tenants/postgres-schema.ts";
import { pageOfRecords } from "../../../core/tenants/record-queries.ts";
import { readServiceSettings } from "../../../core/tenants/service-settings.ts";
import { onePage } from "../../../shared/common.ts";
import { CREDIT_ROUTES } from "../contract/routes.ts";

export const creditRoutes = implement(CREDIT_ROUTES, {
  getBalance: (c) => c.tenant.balance(),

  getTopUpLink: async (c) => ({ url: (await readServiceSettings(c.env)).top_up_url }),

  listGrants: async ({ tenant, workspace: { db }, query }) => {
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

  listQuotas: async (c) => onePage(await c.tenant.quotas()),
});
