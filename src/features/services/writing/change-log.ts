import { desc, eq, isNull, lt, type SQL } from "drizzle-orm";
import { isEqual } from "es-toolkit";
import type { FieldChange } from "../../../api/approvals.ts";
import { type Page, toPage } from "../../../api/common.ts";
import { notFound } from "../../../api/errors.ts";
import type { Change, ChangeDetail } from "../../../api/services.ts";
import { jsonBytes } from "../../../api/text.ts";
import type { Commitment, ToolContext } from "../../../engine/tool.ts";
import type { TenantDatabase } from "../../../platform/database.ts";
import { redactJson, redactText } from "../../../platform/redact.ts";
import { canonicalDigest } from "../../../platform/secrets.ts";
import type { Workspace } from "../../../platform/workspace.ts";
import type { ApiCall } from "../api-call.ts";
import type { Plan } from "../plan.ts";
import { type ChangeContent, changes } from "../postgres-schema.ts";
import { type Reading, valueIn } from "./targets.ts";

// The record of every write that was approved and started. The whole tenant can read it.

const KEPT_BYTES = 64_000;

export type ChangeRow = typeof changes.$inferSelect;

const digestOf = ({ service, method, path, body }: ApiCall): string =>
  canonicalDigest([service, method, path, body ?? null]);

const reversedBy = (db: TenantDatabase, call: ApiCall): SQL | undefined =>
  db.own(changes, eq(changes.inverse_digest, digestOf(call)), isNull(changes.undone_by));

function contentFor({ body }: Plan, diff: FieldChange[], before: Reading[], after: Reading[]): ChangeContent {
  const kept = (value: unknown): unknown =>
    value !== undefined && jsonBytes(value) <= KEPT_BYTES ? redactJson(value) : null;
  const whole = (readings: Reading[]): unknown =>
    kept(readings.length > 1 ? readings.map(valueIn) : valueIn(readings[0]));
  return {
    diff: redactJson(diff) as FieldChange[],
    body: kept(body),
    before: whole(before),
    after: whole(after),
  };
}

/** Comes before the request, so that no write is ever missing from the record. */
export async function beginChange(
  { db, actor, threadId, runId }: ToolContext,
  plan: Plan,
  { proposal, approvedBy }: Commitment,
  before: Reading[],
): Promise<string> {
  const { id, service, method, url, diff } = proposal;
  await db.pg
    .insert(changes)
    .values({
      tenant_id: db.tenantId,
      id,
      timestamp: new Date(),
      service,
      service_url: plan.service.url,
      connector_id: plan.service.connector?.id,
      method,
      url: redactText(url),
      // True until the reply is in, and for good if we crash first.
      status: "unknown",
      requested_by: actor.userId,
      approved_by: approvedBy,
      thread_id: threadId,
      run_id: runId,
      read_back: false,
      content: contentFor(plan, diff, before, []),
    })
    .onConflictDoNothing();
  return id;
}

export interface Ending {
  status: Change["status"];
  http_status: number | undefined;
  call: ApiCall;
  before: Reading[];
  after: Reading[];
  changed: FieldChange[] | undefined;
  inverse: ApiCall | undefined;
}

export async function endChange(
  { db }: Workspace,
  plan: Plan,
  { proposal }: Commitment,
  ending: Ending,
): Promise<void> {
  const { status, http_status, call, before, after, changed, inverse } = ending;
  const content = contentFor(plan, changed ?? proposal.diff, before, after);
  const ended = db.pg
    .update(changes)
    .set({
      status,
      http_status,
      content,
      read_back: changed !== undefined,
      inverse,
      inverse_digest: inverse && digestOf(inverse),
    })
    .where(db.own(changes, eq(changes.id, proposal.id)));
  await (status === "applied"
    ? db.pg.batch([db.pg.update(changes).set({ undone_by: proposal.id }).where(reversedBy(db, call)), ended])
    : ended);
}

/** For a proposal that undoes a change: the fields that someone has changed again since, which it would overwrite. */
export async function changedSince({ db }: Workspace, call: ApiCall, diff: FieldChange[]): Promise<string[]> {
  const [undone] = await db.pg
    .select()
    .from(changes)
    .where(reversedBy(db, call))
    .orderBy(desc(changes.id))
    .limit(1);
  const left = new Map(undone?.content.diff.map(({ field, after }) => [field, after]));
  return (redactJson(diff) as FieldChange[])
    .filter(({ field, before }) => left.has(field) && !isEqual(left.get(field), before))
    .map(({ field }) => field);
}

function changeView({
  tenant_id,
  service_url,
  connector_id,
  inverse,
  inverse_digest,
  content,
  timestamp,
  ...row
}: ChangeRow): Change {
  return {
    ...row,
    timestamp: timestamp.toISOString(),
    diff: content.diff,
    can_undo: inverse !== null && row.undone_by === null,
  };
}

export const changeDetail = (row: ChangeRow): ChangeDetail => ({
  body: null,
  before: null,
  after: null,
  ...row.content,
  ...changeView(row),
});

export async function listChanges(
  { db }: Workspace,
  query: { service?: string; cursor?: string; limit: number },
): Promise<Page<Change>> {
  const rows = await db.pg
    .select()
    .from(changes)
    .where(
      db.own(
        changes,
        query.service ? eq(changes.service, query.service) : undefined,
        query.cursor ? lt(changes.id, query.cursor) : undefined,
      ),
    )
    .orderBy(desc(changes.id))
    .limit(query.limit + 1);
  return toPage(rows.map(changeView), query.limit, ({ id }) => id);
}

export async function requireChange({ db }: Workspace, id: string): Promise<ChangeRow> {
  const [row] = await db.pg
    .select()
    .from(changes)
    .where(db.own(changes, eq(changes.id, id)));
  if (!row) throw notFound(`Change ${id}`);
  return row;
}
