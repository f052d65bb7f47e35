import { eq, gt, lte, max, min, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { MemberContext } from "../../../../core/http/route.ts";
import { rowsByKey, type TenantDatabase } from "../../../../core/platform/database.ts";
import { type ChainHead, chainStart, hashAfter } from "../../../../core/tenants/audit-chain.ts";
import { pinOf } from "../../../../core/tenants/erasure.ts";
import { auditEvents } from "../../../../core/tenants/postgres-schema.ts";
import { recordView } from "../../../../core/tenants/record-queries.ts";
import { type Erasure, isErased } from "../../../../shared/audit.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type { AuditVerdict } from "../../contract/audit-log.ts";

type Problem = NonNullable<AuditVerdict["problem"]>;

const MAX_PASSES = 20;

const MESSAGES: Record<Problem["kind"], (seq: number) => string> = {
  edited: (seq) => `Event ${seq} has been edited.`,
  removed: (seq) => `Event ${seq} is missing.`,
  cut_off: (seq) => `The log ends early: event ${seq} and all after it are missing.`,
  added: (seq) => `Event ${seq} was not written by Signalbox.`,
};

const fault = (
  head: ChainHead,
  events: number,
  kind: Problem["kind"],
  seq: number,
  message = MESSAGES[kind](seq),
): AuditVerdict => ({ ok: false, events, head: head.hash, problem: { kind, seq, message } });

interface Walk {
  /** How far the chain has been verified. */
  reached: ChainHead;
  /** Erased events that no `thread_erased` event has accounted for yet, each with the hash (pin) that it must list. */
  unpinned: Map<number, string>;
}

/**
 * Continues verifying the chain in Postgres up to `head`, which comes from the tenant's object. Returns the first
 * fault.
 */
async function walkTo(db: TenantDatabase, head: ChainHead, walk: Walk): Promise<AuditVerdict | undefined> {
  const { unpinned } = walk;
  let { events, hash: previous } = walk.reached;

  const upToHead = db.own(
    auditEvents,
    events > 0 ? gt(auditEvents.seq, events) : undefined,
    lte(auditEvents.seq, head.events),
  );
  for await (const rows of rowsByKey(db.pg, auditEvents, [auditEvents.seq, auditEvents.id], upToHead)) {
    for (const stored of rows.map(recordView)) {
      const { hash, ...event } = stored;
      if (event.seq <= events) return fault(head, events, "added", event.seq);
      if (event.seq > events + 1) return fault(head, events, "removed", events + 1);
      if (isErased(event)) unpinned.set(event.seq, pinOf(previous, stored));
      else if (hash !== hashAfter(previous, event)) return fault(head, events, "edited", event.seq);
      else if (event.event_type === "thread_erased") {
        for (const [seq, pin] of Object.entries((event.payload as Partial<Erasure>).pins ?? {}))
          if (unpinned.get(Number(seq)) === pin) unpinned.delete(Number(seq));
      }
      [events, previous] = [event.seq, hash];
    }
  }
  if (events < head.events) return fault(head, events, "cut_off", events + 1);
  if (previous !== head.hash)
    return fault(
      head,
      0,
      "edited",
      events,
      `An event up to ${events} has been edited, and the hashes after it made anew.`,
    );
  walk.reached = head;
  return undefined;
}

/**
 * The first event that an erasure covers but that is not erased. That shows tampering, such as hiding a write so that
 * its run gets erased.
 */
async function firstMissed(db: TenantDatabase): Promise<number | undefined> {
  const erasure = alias(auditEvents, "erasure");
  const { seq, thread_id, run_id, timestamp, payload } = auditEvents;
  const isCovered = sql`${erasure.payload} -> 'runs' ? ${run_id}::text
    AND ${timestamp} >= (${erasure.payload} ->> 'since')::timestamptz AND ${seq} <= (${erasure.payload} ->> 'through')::bigint`;
  const [missed] = await db.pg
    .select({ seq: min(seq) })
    .from(erasure)
    .innerJoin(auditEvents, db.own(auditEvents, eq(thread_id, erasure.thread_id), isCovered))
    .where(db.own(erasure, eq(erasure.event_type, "thread_erased"), sql`NOT ${payload} ? 'erased'`));
  return missed?.seq ?? undefined;
}

/**
 * Verifies in passes. A thread deleted during a pass has its `thread_erased` event beyond that pass's head, so another
 * pass is needed.
 */
async function walkChain({ tenant, workspace: { db } }: MemberContext): Promise<AuditVerdict> {
  const walk: Walk = { reached: chainStart(db.tenantId), unpinned: new Map() };
  for (let passes = 0; passes < MAX_PASSES; passes++) {
    const [waiting] = walk.unpinned.keys();
    const problem = await walkTo(db, (await tenant.flush()) ?? walk.reached, walk);
    if (problem) return problem;
    const { reached, unpinned } = walk;
    if (unpinned.size === 0) return { ok: true, events: reached.events, head: reached.hash };
    if (waiting && unpinned.has(waiting)) return fault(reached, waiting - 1, "edited", waiting);
  }
  throw new ApiError("conflict", "Threads are being deleted faster than the log can be verified. Try again.");
}

export async function verifyChain(c: MemberContext): Promise<AuditVerdict> {
  const { db } = c.workspace;
  let verdict = await walkChain(c);
  // Retry once, because an erasure between reading two pages can make the hashes seem not to match.
  if (verdict.problem?.kind === "edited") verdict = await walkChain(c);
  if (!verdict.ok) return verdict;
  const head = { events: verdict.events, hash: verdict.head };

  // Look for forged events beyond the head. Real ones may have been added meanwhile, so read the head again after the
  // log.
  const [newest] = await db.pg
    .select({ seq: max(auditEvents.seq) })
    .from(auditEvents)
    .where(db.own(auditEvents));
  const { chain: latest } = await c.tenant.readProfile();
  if (newest?.seq && newest.seq > latest.events) return fault(head, head.events, "added", newest.seq);
  const missed = await firstMissed(db);
  return missed
    ? fault(
        head,
        missed - 1,
        "edited",
        missed,
        `Event ${missed} was hidden while its run was erased, or put back since.`,
      )
    : verdict;
}
