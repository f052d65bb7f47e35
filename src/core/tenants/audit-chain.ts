import canonicalize from "canonicalize";
import type { AuditEvent } from "../../shared/audit.ts";
import { digest } from "../platform/secrets.ts";

/** Where a tenant's chain stands. It is kept in the tenant's object, out of Postgres's reach. */
export interface ChainHead {
  events: number;
  hash: string;
}

/** Starting from the tenant's id means that no event can be moved to another tenant. */
export const chainStart = (tenantId: string): ChainHead => ({ events: 0, hash: digest(tenantId) });

/** Postgres reorders a payload's keys, so the hash is over canonical JSON (RFC 8785). */
export const hashAfter = (previous: string, event: Omit<AuditEvent, "hash">): string =>
  digest(previous + canonicalize(event));
