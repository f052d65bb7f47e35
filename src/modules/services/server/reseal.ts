import { eq, isNotNull } from "drizzle-orm";
import { tenantDatabase } from "../../../core/platform/database.ts";
import type { Env } from "../../../core/platform/env.ts";
import { newId } from "../../../core/platform/ids.ts";
import { reseal, type Sealed } from "../../../core/platform/sealing.ts";
import { changes, services as table } from "./postgres-schema.ts";
import { listServices } from "./registry/store.ts";

export async function resealSecrets(env: Env, tenantId: string): Promise<number> {
  const db = tenantDatabase(env, tenantId);
  const written = await db.pg
    .select({ originals: changes.originals })
    .from(changes)
    .where(db.own(changes, isNotNull(changes.originals)));
  const renew = async (
    sealed: Sealed | null,
    store: (fresh: Sealed, old: Sealed) => PromiseLike<unknown>,
  ): Promise<number> => {
    const fresh = sealed && (await reseal(env, tenantId, sealed));
    if (sealed && fresh) await store(fresh, sealed);
    return fresh ? 1 : 0;
  };
  // One that cannot be opened must not keep the others under the old master secret.
  const outcomes = await Promise.allSettled([
    ...(await listServices({ db })).map(({ secret }) =>
      renew(secret, (fresh, old) =>
        db.pg
          .update(table)
          .set({ secret: fresh, revision: newId() })
          .where(db.own(table, eq(table.secret, old))),
      ),
    ),
    ...written.map(({ originals }) =>
      renew(originals, (fresh, old) =>
        db.pg
          .update(changes)
          .set({ originals: fresh })
          .where(db.own(changes, eq(changes.originals, old))),
      ),
    ),
  ]);
  let count = 0;
  for (const outcome of outcomes) {
    if (outcome.status === "rejected") throw outcome.reason;
    count += outcome.value;
  }
  return count;
}
