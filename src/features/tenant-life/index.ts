import { z } from "zod";
import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { download } from "../../core/platform/streams.ts";
import { ApiError } from "../../shared/errors.ts";
import { deleteTenant } from "./delete.ts";
import { exportTenant } from "./export.ts";

export { createTenant } from "./create.ts";

/** Taking everything out of a tenant, and ending it. A suspended tenant's owner can still do both. */
export function tenantLife(features: Feature[]): Feature {
  const owner = { access: "owner", whileSuspended: true } as const;

  const exportRoute = route(
    {
      ...owner,
      method: "get",
      path: "/tenant/export",
      summary: "Everything the tenant has, as a zip",
      produces: "application/zip",
    },
    async (c) => {
      await c.tenant.noteExport(c.actor);
      await c.tenant.finishDeletions();
      return download("signalbox-export.zip", "application/zip", exportTenant(c, features));
    },
  );

  const deleteRoute = route(
    {
      ...owner,
      method: "delete",
      path: "/tenant",
      summary: "Delete the tenant and everything in it, for good",
      body: z.object({ name: z.string().describe("The tenant's name, to confirm") }),
    },
    async (c) => {
      if (c.body.name.trim() !== c.profile.name) {
        throw new ApiError("invalid_request", `name: to confirm, send the team's name, "${c.profile.name}".`);
      }
      await deleteTenant(c, features);
    },
  );
  return { name: "Tenant", routes: [exportRoute, deleteRoute] };
}
