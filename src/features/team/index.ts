import { route } from "../../core/http/route.ts";
import type { Feature } from "../../core/module.ts";
import { settingsOf } from "../../core/tenants/profile.ts";
import { SettingsChanges, TenantSettings } from "../../shared/tenants.ts";
import { keyRoutes } from "./keys.ts";
import { memberRoutes } from "./members.ts";
import { tools } from "./tools.ts";

const settings = { path: "/settings", reply: TenantSettings };

const read = route(
  { ...settings, method: "get", summary: "Get the tenant's settings", access: "viewer" },
  (c) => settingsOf(c.env, c.profile),
);

const change = route(
  {
    ...settings,
    method: "patch",
    summary: "Change the tenant's settings",
    access: "admin",
    body: SettingsChanges,
  },
  (c) => c.tenant.changeSettings(c.actor, c.body),
);

export const team: Feature = { name: "Team", routes: [read, change, ...memberRoutes, ...keyRoutes], tools };
