import { ApiError } from "../../shared/errors.ts";
import { DEFAULT_TENANT_LIMITS } from "../../shared/limits.ts";
import type { TenantLimits } from "../../shared/operator.ts";
import type { Tools } from "../engine/tool.ts";
import type { Env } from "../platform/env.ts";
import type { ObjectDatabase } from "../platform/object-database.ts";
import { prepared, rowsBy } from "../platform/prepared.ts";
import type { ChainHead } from "./audit-chain.ts";
import type { TeamNames } from "./names.ts";
import { profile } from "./object-schema.ts";

/** The state that the tenant object's functions share. */
export interface TenantStore {
  db: ObjectDatabase;
  storage: DurableObjectStorage;
  env: Env;
  tools: Tools;
  /** The state of sending the outbox to Postgres. */
  flush: { running?: Promise<ChainHead>; failures: number; scheduled: boolean };
  /** The state of copying names from Postgres. */
  names: { running: Promise<TeamNames | undefined>; dueAt: number };
  /** Threads whose new run the index does not show yet, and until when each counts as busy. */
  starting: Map<string, number>;
}

export type Profile = typeof profile.$inferSelect;

const profileRows = rowsBy(profile, profile.id);
const selectProfile = prepared((db) => db.select().from(profile));

export function readProfile(tenant: TenantStore): Profile {
  const row = selectProfile(tenant).get();
  if (!row) throw new Error("The tenant has not been created");
  return row;
}

export function updateProfile(tenant: TenantStore, changes: Partial<Profile>): void {
  profileRows.update(tenant, readProfile(tenant).id, changes);
}

export const limitsOf = ({ limits }: Profile): TenantLimits => ({ ...DEFAULT_TENANT_LIMITS, ...limits });

export function requireOpen({ suspended, closing }: Profile): void {
  if (closing) throw new ApiError("tenant_suspended", "This team is being deleted.");
  if (suspended) throw new ApiError("tenant_suspended", "The operator has suspended this team.");
}
