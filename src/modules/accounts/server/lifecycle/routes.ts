import { implement } from "../../../../core/http/route.ts";
import { download } from "../../../../core/platform/streams.ts";
import { invalidField } from "../../../../shared/errors.ts";
import { LIFECYCLE_ROUTES } from "../../contract/account-routes.ts";
import { deleteTenant } from "./delete.ts";
import { exportTenant } from "./export.ts";

export const lifecycleRoutes = implement(LIFECYCLE_ROUTES, {
  exportTenant: async (c) => {
    await c.tenant.noteExport(c.actor);
    await c.tenant.finishDeletions();
    return download("signalbox-export.zip", "application/zip", exportTenant(c));
  },

  deleteTenant: async (c) => {
    if (c.body.name.trim() !== c.profile.name) {
      throw invalidField("name", `to confirm, send the team's name, "${c.profile.name}".`);
    }
    await deleteTenant(c);
  },
});
