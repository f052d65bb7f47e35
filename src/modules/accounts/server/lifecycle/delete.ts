import { eq } from "drizzle-orm";
import pMap from "p-map";
import type { MemberContext } from "../../../../core/http/route.ts";
import { forgetTenant } from "../../../../core/tenants/memberships.ts";
import { auditOutbox, tenants } from "../../../../core/tenants/postgres-schema.ts";
import { allThreads } from "./threads.ts";

const THREADS_AT_ONCE = 6;

/** Every step is idempotent and the owner's key is deleted last, so an interrupted deletion can be retried. */
export async function deleteTenant(c: MemberContext): Promise<void> {
  const { tenant, profile } = c;
  const { db, files } = c.workspace;
  // Write to Postgres first, so that during an outage the deletion fails before the tenant is closed.
  await db.pg.update(tenants).set({ name: profile.name }).where(eq(tenants.id, profile.id));
  await tenant.beginClosing();
  await tenant.finishDeletions();
  for (const { externalStorage } of c.modules) await externalStorage?.erase(c.env, profile.id);

  for await (const threads of allThreads(c)) {
    await pMap(
      threads,
      async ({ object, address }) => {
        await object.destroy();
        await tenant.removeThread(address);
      },
      { concurrency: THREADS_AT_ONCE },
    );
  }
  // Flush the last model calls' usage, which the operator's statement needs.
  await tenant.flush();

  for await (const paths of files.list("")) await files.delete(paths);
  for (const { table, anonymised } of c.modules.flatMap(({ tables = [] }) => tables)) {
    if (!anonymised) await db.pg.delete(table).where(db.own(table));
    else if (Object.keys(anonymised).length > 0)
      await db.pg.update(table).set(anonymised).where(db.own(table));
  }
  await db.pg.delete(auditOutbox).where(db.own(auditOutbox));
  await forgetTenant(c.env, profile.id);
  await db.pg.update(tenants).set({ deleted_at: new Date() }).where(eq(tenants.id, profile.id));
  await tenant.erase();
}
