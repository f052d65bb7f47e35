import { SettingsChanges, TenantSettings } from "../../api/tenants.ts";
import { route } from "../../http/route.ts";
import { settingsOf } from "../../tenants/profile.ts";
import type { Feature } from "../feature.ts";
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
