import { and, eq, lt, type SQL, sum } from "drizzle-orm";
import { type Balance, toCredits, toMicros } from "../../shared/credits.ts";
import { ApiError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import type { NewGrant } from "../../shared/operator.ts";
import type { Actor } from "../platform/actor.ts";
import { now } from "../platform/ids.ts";
import { param, prepared, rowsBy } from "../platform/prepared.ts";
import { addToCounter, readCounter, spendOf } from "./counters.ts";
import { credentials, grants, holds, members } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditRecord, type Settlement } from "./records.ts";
import { readProfile, type TenantStore, updateProfile } from "./store.ts";

// The ledger, in micros. The balance changes only here, and each change queues its row for Postgres in the
// same transaction, so the grants there less the usage there is always the balance.

/** Longer than a call can take. It frees a hold whose thread never reports back. */
const HOLD_MS = 75 * 60_000;

export type Spender = Pick<Actor, "userId" | "keyId">;

const holdRows = rowsBy(holds, holds.id);
const memberRows = rowsBy(members, members.userId);
const keyRows = rowsBy(credentials, credentials.id);

const sumHolds = (whose?: SQL) =>
  prepared((db) =>
    db
      .select({ total: sum(holds.micros) })
      .from(holds)
      .where(whose),
  );

const HELD = {
  tenant: sumHolds(),
  member: sumHolds(eq(holds.userId, param("id"))),
  key: sumHolds(eq(holds.keyId, param("id"))),
};

const heldBy = (tenant: TenantStore, of: Allowance["of"] = "tenant", id?: string): number =>
  Number(HELD[of](tenant).get({ id })?.total ?? 0);

/** One bound on spending: the balance, or a monthly cap. */
export interface Allowance {
  of: "tenant" | "member" | "key";
  /** What is left, before holds. */
  left: number;
  held: number;
}

export function allowancesOf(tenant: TenantStore, { userId, keyId }: Spender): Allowance[] {
  const capped = (of: Allowance["of"], id: string, cap: number | null | undefined): Allowance[] =>
    cap == null ? [] : [{ of, left: cap - readCounter(tenant, spendOf(id)), held: heldBy(tenant, of, id) }];
  return [
    { of: "tenant", left: readProfile(tenant).balance, held: heldBy(tenant) },
    ...capped("member", userId, memberRows.find(tenant, userId)?.monthlyCap),
    ...(keyId ? capped("key", keyId, keyRows.find(tenant, keyId)?.monthlyCap) : []),
  ];
}

export const freeMicros = (allowances: Allowance[]): number =>
  Math.max(Math.min(...allowances.map(({ left, held }) => left - held)), 0);

/** Throws unless every allowance has something left, and at least `micros`. */
export function requireMicros(allowances: Allowance[], micros: number): void {
  const short = allowances.find(({ left }) => left < Math.max(micros, 1));
  if (short?.of === "tenant") {
    const what =
      short.left > 0
        ? `The team's last ${toCredits(short.left)} credits do not cover a model call`
        : "The team has no credits left";
    throw new ApiError(
      "insufficient_credits",
      `${what}. Add credits or the team's own model key, then try again.`,
    );
  }
  if (short) {
    throw new ApiError(
      "cap_reached",
      `This ${short.of}'s monthly cap on credits has been reached. An admin can raise it.`,
    );
  }
}

export function placeHold(tenant: TenantStore, micros: number, attempt: number, ifLost: Settlement): void {
  const { id, run_id, user_id, key_id } = ifLost.row;
  const hold = { id, runId: run_id, userId: user_id, keyId: key_id, attempt, micros, ifLost };
  holdRows.insert(tenant, { ...hold, expiresAt: Date.now() + HOLD_MS });
}

/** Releases a hold whose reply never reached the caller. */
export const withdrawHold = (tenant: TenantStore, id: string): void => holdRows.remove(tenant, id);

/**
 * Ends a call's hold and charges for it. A cap lowered meanwhile does not shrink the hold. Any cost beyond what can
 * be charged is the operator's loss.
 */
export function settleCall(tenant: TenantStore, { row, micros }: Settlement): void {
  const hold = holdRows.find(tenant, row.id);
  holdRows.remove(tenant, row.id);
  // The hold expired, and the call has been recorded as lost.
  if (!hold && !row.byok) return;

  const spender = { userId: String(row.user_id), keyId: row.key_id ?? undefined };
  const due = row.byok ? 0 : micros;
  const charged =
    row.outcome === "lost" || due === 0
      ? 0
      : Math.min(due, Math.max(hold?.micros ?? 0, freeMicros(allowancesOf(tenant, spender))));
  if (charged > 0) {
    updateProfile(tenant, { balance: readProfile(tenant).balance - charged });
    for (const id of [spender.userId, spender.keyId]) if (id) addToCounter(tenant, spendOf(id), charged);
  }
  enqueue(tenant, {
    kind: "usage",
    row: { ...row, credits: toCredits(charged), loss_credits: toCredits(due - charged) },
  });
}

const selectExpired = prepared((db) =>
  db
    .select()
    .from(holds)
    .where(lt(holds.expiresAt, param("now"))),
);

function settleAsLost(tenant: TenantStore, lost: { ifLost: Settlement }[]): void {
  for (const { ifLost } of lost) settleCall(tenant, ifLost);
}

/** Frees the holds of a run's earlier attempts. Their calls went down with the process that made them. */
export function releaseLost(tenant: TenantStore, runId: string, beforeAttempt: number): void {
  const earlier = and(eq(holds.runId, runId), lt(holds.attempt, beforeAttempt));
  settleAsLost(tenant, tenant.db.select().from(holds).where(earlier).all());
}

export const releaseExpired = (tenant: TenantStore): void =>
  settleAsLost(tenant, selectExpired(tenant).all({ now: Date.now() }));

export function balanceOf(tenant: TenantStore): Balance {
  releaseExpired(tenant);
  return { balance: toCredits(readProfile(tenant).balance), held: toCredits(heldBy(tenant)) };
}

/** Adds credits, or takes them back. Repeating an id changes nothing. */
export function grantCredits(tenant: TenantStore, id: string, { amount, reason }: NewGrant): Balance {
  const { db } = tenant;
  const micros = toMicros(amount);
  const earlier = db.select().from(grants).where(eq(grants.id, id)).get();
  if (earlier && earlier.micros !== micros) {
    throw new ApiError("conflict", "This Idempotency-Key was already used with a different amount.");
  }
  if (earlier) return balanceOf(tenant);

  const balance = readProfile(tenant).balance + micros;
  const held = heldBy(tenant);
  if (balance < held) {
    throw new ApiError(
      "conflict",
      `Only ${toCredits(balance - micros - held)} credits can be taken back just now.`,
    );
  }
  if (balance > toMicros(LIMITS.credits)) {
    throw new ApiError(
      "invalid_request",
      `A balance may be ${LIMITS.credits.toLocaleString("en")} credits at most.`,
    );
  }
  db.insert(grants).values({ id, micros }).run();
  updateProfile(tenant, { balance });
  enqueue(tenant, { kind: "grant", row: { id, timestamp: now(), amount, reason: reason ?? null } });
  enqueue(tenant, auditRecord({}, "credits_granted", { amount, reason }));
  return balanceOf(tenant);
}
