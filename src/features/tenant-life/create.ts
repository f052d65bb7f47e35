import { eq } from "drizzle-orm";
import { ApiError } from "../../api/errors.ts";
import type { Actor } from "../../platform/actor.ts";
import { database } from "../../platform/database.ts";
import type { Env } from "../../platform/env.ts";
import { tenantStub } from "../../tenants/object.ts";
import { tenants } from "../../tenants/postgres-schema.ts";
import type { Founding } from "../../tenants/profile.ts";
import { workspaceOf } from "../../tenants/workspace.ts";
import type { Feature } from "../feature.ts";

/** Creates a tenant, or finishes creating it, and returns its owner. `seeded` are the features to load samples of. */
export async function createTenant(env: Env, founding: Founding, seeded: Feature[]): Promise<Actor> {
  const { id, name } = founding;
  const pg = database(env);
  const [known] = await pg.select().from(tenants).where(eq(tenants.id, id));
  if (known?.deleted_at)
    throw new ApiError("conflict", `Tenant ${id} was deleted, and its id cannot be used again.`);

  const owner = await tenantStub(env, id).found(founding);
  for (const feature of seeded) await feature.sample?.add(workspaceOf(env, owner));
  // Last, so that a tenant in this table is one whose set-up finished.
  await pg.insert(tenants).values({ id, name }).onConflictDoNothing();
  return owner;
}
