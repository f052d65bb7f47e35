import { eq } from "drizzle-orm";
import type { Actor } from "../../../../core/platform/actor.ts";
import { database } from "../../../../core/platform/database.ts";
import type { Env } from "../../../../core/platform/env.ts";
import { tenantStub } from "../../../../core/tenants/object.ts";
import { tenants } from "../../../../core/tenants/postgres-schema.ts";
import type { TenantSetup } from "../../../../core/tenants/profile.ts";
import type { TenantData } from "../../../../core/tenants/tenant-data.ts";
import { workspaceOf } from "../../../../core/tenants/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";

/**
 * Creates a tenant, or finishes an interrupted creation, and returns its owner. The sample data of the `seeded` modules
 * is loaded.
 */
export async function setUpTenant(env: Env, setup: TenantSetup, seeded: TenantData[]): Promise<Actor> {
  const { id, name } = setup;
  const pg = database(env);
  const [known] = await pg.select().from(tenants).where(eq(tenants.id, id));
  if (known?.deleted_at)
    throw new ApiError("conflict", `Tenant ${id} was deleted, and its id cannot be used again.`);

  const owner = await tenantStub(env, id).create(setup);
  for (const module of seeded) await module.sample?.add(workspaceOf(env, owner));
  // Last, so that a tenant in this table is one whose set-up finished.
  await pg.insert(tenants).values({ id, name }).onConflictDoNothing();
  return owner;
}
