import { eq, isNotNull } from "drizzle-orm";
import { tenantDatabase } from "../../../core/platform/database.ts";
import type { Env } from "../../../core/platform/env.ts";
import { newId } from "../../../core/platform/ids.ts";
import { resealAll } from "../../../core/platform/sealing.ts";
import { planWrites } from "./plans/postgres-schema.ts";
import { changes, services as table } from "./postgres-schema.ts";

export async function resealSecrets(env: Env, tenantId: string): Promise<number> {
  const db = tenantDatabase(env, tenantId);
  const ofServices = await db.pg.select({ sealed: table.secret }).from(table).where(db.own(table));
  const ofChanges = await db.pg
    .select({ sealed: changes.originals })
    .from(changes)
    .where(db.own(changes, isNotNull(changes.originals)));
  const ofPlans = await db.pg
    .select({ sealed: planWrites.sealed_source })
    .from(planWrites)
    .where(db.own(planWrites, isNotNull(planWrites.sealed_source)));
  const secrets = [...ofServices, ...ofChanges, ...ofPlans].map(({ sealed }) => sealed);
  // Each sealed value has a random nonce, so it is in only one of the tables.
  return resealAll(env, tenantId, secrets, (old, fresh) =>
    db.pg.batch([
      db.pg
        .update(table)
        .set({ secret: fresh, revision: newId() })
        .where(db.own(table, eq(table.secret, old))),
      db.pg
        .update(changes)
        .set({ originals: fresh })
        .where(db.own(changes, eq(changes.originals, old))),
      db.pg
        .update(planWrites)
        .set({ sealed_source: fresh })
        .where(db.own(planWrites, eq(planWrites.sealed_source, old))),
    ]),
  );
}
