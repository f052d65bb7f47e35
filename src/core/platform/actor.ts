import { ApiError } from "../../shared/errors.ts";
import { hasRole, type Role } from "../../shared/tenants.ts";

/** Who is acting, as the tenant object vouched for it. */
export interface Actor {
  tenantId: string;
  userId: string;
  role: Role;
  keyId?: string;
}

export function requireRole(actor: Actor, needed: Role): void {
  if (!hasRole(actor.role, needed)) {
    throw new ApiError("forbidden", `This needs the ${needed} role, and yours is ${actor.role}.`, {
      reason: "needs_role",
    });
  }
}
