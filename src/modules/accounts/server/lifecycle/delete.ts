import { eq } from "drizzle-orm";
import pMap from "p-map";
import type { MemberContext } from "../../../../core/http/route.ts";
import { forgetTenant } from "../../../../core/tenants/memberships.ts";
import { auditOutbox, tenants } from "../../../../core/tenants/postgres-schema.ts";
import { allThreads } from "./threads.ts";

const THREADS_AT_ONCE = 6;

/** Each step can be repeated, and the owner's key goes last, so a deletion that is cut short can be asked for again. */
export async function deleteTenant(c: MemberContext): Promise<void> {
  const { tenant, profile } = c;
  const { db, files } = c.workspace;
  // Before anything is closed, so that an outage of Postgres refuses the deletion whole.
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
  // The last calls' usage belongs in the operator's statement.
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
