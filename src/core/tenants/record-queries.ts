import { and, asc, desc, eq, gt, gte, lt, or, type SQL } from "drizzle-orm";
import type { RecordQuery } from "../../shared/audit.ts";
import { toPage } from "../../shared/common.ts";
import type { Period } from "../../shared/credits.ts";
import { hasLeft, markedName, type Teammate } from "../../shared/people.ts";
import { hasRole } from "../../shared/tenants.ts";
import type { Workspace } from "../platform/workspace.ts";
import type { auditEvents, creditGrants, usageRecords } from "./postgres-schema.ts";

// What the lists of audit events and of usage have in common.

type RecordTable = typeof auditEvents | typeof usageRecords;

const isAscending = ({ order, run_id, thread_id }: Partial<RecordQuery>): boolean =>
  order ? order === "asc" : Boolean(run_id ?? thread_id);

export const during = (table: RecordTable | typeof creditGrants, { since, until }: Period): SQL | undefined =>
  and(since && gte(table.timestamp, since), until && lt(table.timestamp, until));

/** Admins see every record. Others see their own, and a shared thread's when they ask for it or its run. */
async function visibleTo(
  { db, actor, sharerOf }: Workspace,
  table: RecordTable,
  query: Partial<RecordQuery>,
): Promise<SQL | undefined> {
  if (hasRole(actor.role, "admin")) return undefined;
  const own = eq(table.user_id, actor.userId);
  const { run_id } = query;
  const [ofRun] = run_id
    ? await db.pg
        .select({ id: table.thread_id })
        .from(table)
        .where(db.own(table, eq(table.run_id, run_id)))
        .limit(1)
    : [];
  const threadId = query.thread_id ?? ofRun?.id;
  const sharer = threadId && (await sharerOf(threadId));
  return sharer ? or(own, and(eq(table.thread_id, threadId), eq(table.user_id, sharer))) : own;
}

/** The records that match and that the reader may see. It flushes first, so every run that has ended is there. */
export async function matchingRecords(
  workspace: Workspace,
  table: RecordTable,
  query: Partial<RecordQuery>,
): Promise<SQL | undefined> {
  await workspace.team.flushRecords();
  const { run_id, thread_id, agent_id, user_id, cursor } = query;
  return workspace.db.own(
    table,
    await visibleTo(workspace, table, query),
    run_id ? eq(table.run_id, run_id) : undefined,
    thread_id ? eq(table.thread_id, thread_id) : undefined,
    agent_id ? eq(table.agent_id, agent_id) : undefined,
    user_id ? eq(table.user_id, user_id) : undefined,
    during(table, query),
    cursor === undefined ? undefined : (isAscending(query) ? gt : lt)(table.seq, cursor),
  );
}

export const inOrder = (table: RecordTable, query: RecordQuery): SQL =>
  (isAscending(query) ? asc : desc)(table.seq);

interface StoredRecord {
  tenant_id: string;
  timestamp: Date;
  seq: number;
}

export function recordView<Row extends StoredRecord>({ tenant_id, timestamp, ...row }: Row) {
  return { ...row, timestamp: timestamp.toISOString() };
}

export const pageOfRecords = <Row extends StoredRecord>(rows: Row[], size: number) =>
  toPage(rows.map(recordView), size, ({ seq }) => seq);

export const lastDays = (days: number): Period => ({ since: new Date(Date.now() - days * 86_400_000) });

/** Tells a model whether a list covers the whole team or only the user. */
export const whoseRecords = ({ actor }: Workspace): string =>
  hasRole(actor.role, "admin") ? "the whole team" : "only the asker's own activity; admins see the team's";

export const teammatesOf = async ({ team }: Workspace): Promise<Teammate[]> =>
  (await Promise.all([team.members(), team.formerMembers()])).flat();

const nameOf = (person: Teammate): string =>
  markedName(
    person,
    person.name ?? person.email ?? (hasLeft(person) ? person.user_id : `the ${person.role}`),
  );

export async function memberNames(workspace: Workspace): Promise<(userId: string | null) => string | null> {
  const names = new Map((await teammatesOf(workspace)).map((person) => [person.user_id, nameOf(person)]));
  return (userId) => names.get(userId ?? "") ?? userId;
}
