import type { Catalog } from "../engine/agents.ts";
import type { Toolkit } from "../engine/toolkit.ts";
import type { TenantData } from "./tenant-data.ts";

/** What the modules have registered. It is the same for every tenant. */
export interface Registry {
  /** The built-in agents and skills. */
  catalog: Catalog;
  toolkit: Toolkit;
  modules: TenantData[];
}
