import { lte, max } from "drizzle-orm";
import type { AuditVerdict } from "../../api/audit.ts";
import type { MemberContext } from "../../http/route.ts";
import { rowsByKey } from "../../platform/database.ts";
import { chainStart, hashAfter } from "../../tenants/audit-chain.ts";
import { auditEvents } from "../../tenants/postgres-schema.ts";
import { recordView } from "../../tenants/record-queries.ts";

type Problem = NonNullable<AuditVerdict["problem"]>;

const MESSAGES: Record<Problem["kind"], (seq: number) => string> = {
  edited: (seq) => `Event ${seq} has been edited.`,
  removed: (seq) => `Event ${seq} is missing.`,
  cut_off: (seq) => `The log ends early: event ${seq} and all after it are missing.`,
  added: (seq) => `Event ${seq} was not written by Signalbox.`,
};

/** Walks the chain in Postgres, up to the head that the tenant's object keeps. */
export async function verifyChain({ tenant, workspace: { db } }: MemberContext): Promise<AuditVerdict> {
  const head = (await tenant.flush()) ?? chainStart(db.tenantId);
  let { events, hash: previous } = chainStart(db.tenantId);
  const fault = (kind: Problem["kind"], seq: number, message = MESSAGES[kind](seq)): AuditVerdict => ({
    ok: false,
    events,
    head: head.hash,
    problem: { kind, seq, message },
  });

  const upToHead = db.own(auditEvents, lte(auditEvents.seq, head.events));
  for await (const rows of rowsByKey(db.pg, auditEvents, [auditEvents.seq, auditEvents.id], upToHead)) {
    for (const { hash, ...event } of rows.map(recordView)) {
      if (event.seq <= events) return fault("added", event.seq);
      if (event.seq > events + 1) return fault("removed", events + 1);
      if (hash !== hashAfter(previous, event)) return fault("edited", event.seq);
      [events, previous] = [event.seq, hash];
    }
  }
  if (events < head.events) return fault("cut_off", events + 1);
  if (previous !== head.hash) {
    const checked = events;
    events = 0;
    return fault(
      "edited",
      checked,
      `An event up to ${checked} has been edited, and the hashes after it made anew.`,
    );
  }

  // True events may have followed meanwhile, so the head is read again, after the log.
  const [newest] = await db.pg
    .select({ seq: max(auditEvents.seq) })
    .from(auditEvents)
    .where(db.own(auditEvents));
  const { chain: latest } = await tenant.readProfile();
  if (newest?.seq && newest.seq > latest.events) return fault("added", newest.seq);
  return { ok: true, events, head: head.hash };
}
