import type { Env } from "../platform/env.ts";
import type { ObjectDatabase } from "../platform/object-database.ts";
import { profile } from "./object-schema.ts";

/** What the tenant object's modules work on. */
export interface TenantStore {
  db: ObjectDatabase;
  storage: DurableObjectStorage;
  env: Env;
  /** The state of sending the outbox to Postgres. */
  flush: { running?: Promise<void>; failures: number; scheduled: boolean };
}

export type Profile = typeof profile.$inferSelect;

export function readProfile({ db }: TenantStore): Profile {
  const row = db.select().from(profile).get();
  if (!row) throw new Error("The tenant has not been founded");
  return row;
}
