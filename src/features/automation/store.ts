import { ApiError } from "../../api/errors.ts";
import { hasRole } from "../../api/tenants.ts";
import type { Catalog } from "../../engine/agents.ts";
import type { Actor } from "../../platform/actor.ts";
import type { Env } from "../../platform/env.ts";
import type { ObjectDatabase } from "../../platform/object-database.ts";

/** What the scheduler object's modules work on. */
export interface SchedulerStore {
  db: ObjectDatabase;
  env: Env;
  builtIn: Catalog;
}

/** A schedule or a trigger is its maker's. Admins see everyone's, since they spend the team's credits. */
export const maySee = (viewer: Actor, { actor }: { actor: Actor }): boolean =>
  viewer.userId === actor.userId || hasRole(viewer.role, "admin");

export function requireRoom(count: number, limit: number, things: string): void {
  if (count >= limit)
    throw new ApiError("conflict", `The team is at its limit of ${limit} ${things}. Delete one.`);
}
