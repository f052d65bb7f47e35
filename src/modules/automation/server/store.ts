import type { Actor } from "../../../core/platform/actor.ts";
import type { ObjectDatabase } from "../../../core/platform/object-database.ts";
import { type AppContext, admitMember, type Member } from "../../../core/tenants/member.ts";
import { tenantStub } from "../../../core/tenants/object.ts";
import { ApiError } from "../../../shared/errors.ts";
import { hasRole } from "../../../shared/tenants.ts";

/** What the scheduler object's modules work on. */
export interface SchedulerStore extends AppContext {
  db: ObjectDatabase;
}

/** A schedule or a trigger is its maker's. Admins see everyone's, since they spend the team's credits. */
export const maySee = (viewer: Actor, { actor }: { actor: Actor }): boolean =>
  viewer.userId === actor.userId || hasRole(viewer.role, "admin");

export function requireRoom(count: number, limit: number, things: string): void {
  if (count >= limit)
    throw new ApiError("conflict", `The team is at its limit of ${limit} ${things}. Delete one.`);
}

/** The maker of a schedule or trigger, with no more rights than they had then and still have. */
export async function admitMaker(app: AppContext, maker: Actor): Promise<Member> {
  const caller = await tenantStub(app.env, maker.tenantId).absentCaller(maker);
  if (caller) return admitMember(app, caller, { role: "member" });
  throw new ApiError(
    "forbidden",
    "Its maker has left the team, or their API key was revoked or has expired.",
  );
}
