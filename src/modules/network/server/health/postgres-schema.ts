import { jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { ProfileDefinition } from "../../contract/health-profiles.ts";

export const healthProfiles = pgTable(
  "health_profiles",
  {
    tenant_id: uuid().notNull(),
    name: text().notNull(),
    definition: jsonb().$type<ProfileDefinition>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.tenant_id, table.name] })],
);
