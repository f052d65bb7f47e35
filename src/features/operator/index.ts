import { z } from "zod";
import { NewTenant } from "../../api/tenants.ts";
import { route } from "../../http/route.ts";
import { database } from "../../platform/database.ts";
import { newId } from "../../platform/ids.ts";
import { workspaceOf } from "../../platform/workspace.ts";
import { tenantStub } from "../../tenants/object.ts";
import { tenants } from "../../tenants/postgres-schema.ts";
import type { Feature } from "../feature.ts";

/** The operator's routes. They work across the features that keep something for a tenant. */
export function operator(tenantFeatures: Feature[]): Feature {
  const createTenant = route(
    {
      method: "post",
      path: "/operator/tenants",
      summary: "Create a tenant and its owner's key",
      access: "operator",
      body: NewTenant,
      reply: z.object({ id: z.string(), api_key: z.string() }),
    },
    async ({ env, body: { id = newId(), name, sample_data } }) => {
      const { owner, apiKey } = await tenantStub(env, id).found(id, name);
      for (const feature of sample_data ? tenantFeatures : []) await feature.seed?.(workspaceOf(env, owner));
      // Last, so that a tenant in this table is one whose set-up finished.
      await database(env).insert(tenants).values({ id, name }).onConflictDoNothing();
      return { id, api_key: apiKey };
    },
  );
  return { name: "Operator", routes: [createTenant] };
}
