import type { Actor } from "../../../core/platform/actor.ts";
import { now } from "../../../core/platform/ids.ts";
import type { ObjectDatabase } from "../../../core/platform/object-database.ts";
import { type AppContext, admitMember, type Member } from "../../../core/tenants/member.ts";
import { tenantStub } from "../../../core/tenants/object.ts";
import { ApiError } from "../../../shared/errors.ts";
import { hasRole } from "../../../shared/tenants.ts";
import type { LastRun } from "../contract/crons.ts";

/** The scheduler object's database and environment, which its operations are given. */
export interface SchedulerStore extends AppContext {
  db: ObjectDatabase;
}

/** Members see their own schedules and triggers. Admins see everyone's, since they spend the team's credits. */
export const maySee = (viewer: Actor, { actor }: { actor: Actor }): boolean =>
  viewer.userId === actor.userId || hasRole(viewer.role, "admin");

export function requireRoom(count: number, limit: number, things: string): void {
  if (count >= limit)
    throw new ApiError("conflict", `The team is at its limit of ${limit} ${things}. Delete one.`, {
      reason: "limit_reached",
    });
}

/**
 * The context for running as a schedule's or trigger's creator, with the lesser of their role then and their role now.
 */
export async function admitCreator(app: AppContext, creator: Actor): Promise<Member> {
  const tenant = tenantStub(app.env, creator.tenantId);
  const caller = await tenant.absentCaller(creator);
  if (caller) return admitMember(app, tenant, caller, { role: "member" });
  throw new ApiError(
    "forbidden",
    "Its maker has left the team, or their API key was revoked or has expired.",
  );
}

export const notStarted = (error: string): LastRun => ({ at: now(), run_id: null, thread_id: null, error });
