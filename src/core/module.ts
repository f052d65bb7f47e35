import type { RunParts } from "./engine/toolkit.ts";
import type { Route } from "./http/route.ts";
import type { TenantData } from "./tenants/tenant-data.ts";

/** All that a module gives the API worker. Each layer of the core declares the parts that it uses. */
export interface Module extends RunParts, TenantData {
  routes?: Route[];
}
