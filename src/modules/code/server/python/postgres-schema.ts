import { jsonb, pgTable, uuid } from "drizzle-orm/pg-core";
import type { InstalledPackage } from "../../contract/python.ts";

/** A team's packages are one row, since they are only right as a set. Their files are in the bucket. */
export const pythonEnvironments = pgTable("python_environments", {
  tenant_id: uuid().primaryKey(),
  version: uuid().notNull(),
  packages: jsonb().$type<InstalledPackage[]>().notNull(),
});
