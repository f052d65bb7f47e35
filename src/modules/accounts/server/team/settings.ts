import { implement } from "../../../../core/http/route.ts";
import { settingsOf } from "../../../../core/tenants/profile.ts";
import { SETTINGS_ROUTES } from "../../contract/team-routes.ts";

export const settingsRoutes = implement(SETTINGS_ROUTES, {
  getSettings: (c) => settingsOf(c.env, c.profile),

  updateSettings: (c) => c.tenant.changeSettings(c.actor, c.body),
});
