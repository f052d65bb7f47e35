import type { Catalog } from "../../core/engine/agents.ts";
import type { Actor } from "../../core/platform/actor.ts";
import type { Env } from "../../core/platform/env.ts";
import type { ObjectDatabase } from "../../core/platform/object-database.ts";
import { ApiError } from "../../shared/errors.ts";
import { hasRole } from "../../shared/tenants.ts";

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
