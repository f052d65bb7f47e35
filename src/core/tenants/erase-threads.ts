// Erases deleted threads' text from the audit log.
import { and, eq, gt, gte, isNotNull, lte, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import { uniq } from "es-toolkit";
import { type AuditEvent, type Erasure, isErased } from "../../shared/audit.ts";
import { tenantDatabase } from "../platform/database.ts";
import { showsChange, Turns } from "./changing-runs.ts";
import { type ErasedEvent, eraseEvent, joinWeakPairs, pinOf } from "./erasure.ts";
import { deletedThreads, outbox } from "./object-schema.ts";
import { enqueue } from "./outbox.ts";
import { auditEvents } from "./postgres-schema.ts";
import { recordView } from "./record-queries.ts";
import { auditRecord, type DeletedThread } from "./records.ts";
import type { TenantStore } from "./store.ts";

const EVENTS_PER_PAGE = 200;

/** One erasure event pins about this many, and always whole turns. */
const EVENTS_PER_ERASURE = 200;

interface Found {
  event: AuditEvent;
  previous: string;
  /** Its place in the outbox, if Postgres refused it. */
  setAsideAt?: number;
}

async function* storedEvents({ env }: TenantStore, thread: DeletedThread): AsyncGenerator<Found> {
  const db = tenantDatabase(env, thread.owner.tenantId);
  const before = alias(auditEvents, "before");
  const ofThread = db.own(
    auditEvents,
    eq(auditEvents.thread_id, thread.id),
    isNotNull(auditEvents.run_id),
    gte(auditEvents.timestamp, new Date(thread.since)),
    lte(auditEvents.seq, thread.through),
  );
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows = await db.pg
      .select({ row: auditEvents, previous: before.hash })
      .from(auditEvents)
      .leftJoin(before, db.own(before, eq(before.seq, sql`${auditEvents.seq} - 1`)))
      .where(and(ofThread, gt(auditEvents.seq, after)))
      .orderBy(auditEvents.seq)
      .limit(EVENTS_PER_PAGE);
    for (const { row, previous } of rows) yield { event: recordView(row), previous: previous ?? "" };
    after = rows[EVENTS_PER_PAGE - 1]?.row.seq as number | undefined;
  }
}

function setAsideEvents({ db }: TenantStore, { id, since, through }: DeletedThread): Found[] {
  const rows = db.select().from(outbox).where(isNotNull(outbox.refusal)).orderBy(outbox.seq).all();
  return rows.flatMap(({ seq, record }) => {
    if (record.kind !== "audit") return [];
    const { row: event } = record;
    const isOfThread =
      event.thread_id === id && event.run_id && event.timestamp >= since && event.seq <= through;
    return isOfThread ? { event, previous: "", setAsideAt: seq } : [];
  });
}

async function* eventsOf(tenant: TenantStore, thread: DeletedThread): AsyncGenerator<Found> {
  const setAside = setAsideEvents(tenant, thread);
  for await (const found of storedEvents(tenant, thread)) {
    while (setAside[0] && setAside[0].event.seq < found.event.seq) yield* setAside.splice(0, 1);
    yield found;
  }
  yield* setAside;
}

type Erasable = ErasedEvent & Pick<Found, "setAsideAt">;

async function erasableTurns(tenant: TenantStore, thread: DeletedThread): Promise<Erasable[][]> {
  const turns = new Turns<Erasable>();
  for await (const { event, previous, setAsideAt } of eventsOf(tenant, thread)) {
    if (isErased(event)) continue;
    const isChanging = thread.changingRuns.includes(String(event.run_id)) || showsChange(event, tenant.tools);
    turns.add(event, isChanging, { ...eraseEvent(event, previous, tenant.tools), setAsideAt });
  }
  return turns
    .all()
    .filter(({ isChanging, userId }) => !isChanging && userId === thread.owner.userId)
    .map(({ items }) => items);
}

function recordErasure(
  tenant: TenantStore,
  { id, owner, since, through }: DeletedThread,
  erased: Erasable[],
): void {
  joinWeakPairs(erased);
  for (const { event, setAsideAt } of erased) {
    if (setAsideAt === undefined) continue;
    const record = { kind: "audit", row: event } as const;
    tenant.db.update(outbox).set({ record }).where(eq(outbox.seq, setAsideAt)).run();
  }
  const pinned = erased.filter(({ wasIntact }) => wasIntact);
  const erasure: Erasure = {
    runs: uniq(erased.map(({ event }) => String(event.run_id))),
    since,
    through,
    pins: Object.fromEntries(pinned.map(({ event, previous }) => [event.seq, pinOf(previous, event)])),
  };
  // The payload skips secret removal, which could mistake a hash for a secret.
  const { row } = auditRecord({ userId: owner.userId, threadId: id }, "thread_erased", {});
  enqueue(tenant, {
    kind: "audit",
    row: { ...row, payload: { ...erasure } },
    erases: erased.map(({ event }) => event),
  });
}

export type PendingDeletion = typeof deletedThreads.$inferSelect;

export const unerasedThreads = ({ db }: TenantStore): PendingDeletion[] =>
  db.select().from(deletedThreads).where(eq(deletedThreads.isErased, false)).all();

/** Queues a thread's erasure. Postgres must have all of its events. */
export async function eraseThread(
  tenant: TenantStore,
  { incarnation, thread }: PendingDeletion,
): Promise<void> {
  const turns = await erasableTurns(tenant, thread);
  tenant.storage.transactionSync(() => {
    let batch: Erasable[] = [];
    for (const turn of turns) {
      batch.push(...turn);
      if (batch.length < EVENTS_PER_ERASURE && turn !== turns.at(-1)) continue;
      recordErasure(tenant, thread, batch);
      batch = [];
    }
    tenant.db
      .update(deletedThreads)
      .set({ isErased: true })
      .where(eq(deletedThreads.incarnation, incarnation))
      .run();
  });
}
