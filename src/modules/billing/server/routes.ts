import { desc, lt } from "drizzle-orm";
import { implement } from "../../../core/http/route.ts";
import { csvDownload, csvLines } from "../../../core/platform/streams.ts";
import { creditGrants, usageRecords as usage } from "../../../core/tenants/postgres-schema.ts";
import { inOrder, matchingRecords, pageOfRecords } from "../../../core/tenants/record-queries.ts";
import { readServiceSettings } from "../../../core/tenants/service-settings.ts";
import { onePage } from "../../../shared/common.ts";
import { CREDIT_ROUTES } from "../contract/routes.ts";
import { CSV_COLUMNS, csvRows, summariseUsage } from "./usage.ts";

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
  listUsage: async (c) => {
    const rows = await c.workspace.db.pg
      .select()
      .from(usage)
      .where(await matchingRecords(c.workspace, usage, c.query))
      .orderBy(inOrder(usage, c.query))
      .limit(c.query.limit + 1);
    return pageOfRecords(rows, c.query.limit);
  },

  summariseUsage: (c) => summariseUsage(c.workspace, c.query),

  exportUsage: async (c) =>
    csvDownload(
      "usage.csv",
      csvLines([...CSV_COLUMNS], csvRows(c, await matchingRecords(c.workspace, usage, c.query))),
    ),
});
