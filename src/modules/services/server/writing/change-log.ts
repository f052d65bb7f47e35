import { desc, eq, inArray, isNull, lt } from "drizzle-orm";
import { isEqual } from "es-toolkit";
import type { Commitment, ToolContext } from "../../../../core/engine/tool.ts";
import { canonicalDigest } from "../../../../core/platform/secrets.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { type Page, toPage } from "../../../../shared/common.ts";
import { notFound } from "../../../../shared/errors.ts";
import { hideInData, hideInUrl } from "../../../../shared/secrets/index.ts";
import { jsonBytes } from "../../../../shared/text.ts";
import type { Change, ChangeDetail } from "../../contract/changes.ts";
import type { ApiCall } from "../api-call.ts";
import { type ChangeContent, changes } from "../postgres-schema.ts";
import type { ResolvedCall } from "../resolve.ts";
import { shownDiff } from "./diff.ts";
import { type TargetState, valueIn } from "./targets.ts";

// The record of every write that was approved and started. The whole tenant can read it.

const KEPT_BYTES = 64_000;

export type ChangeRow = typeof changes.$inferSelect;

/** A digest of the call with its secrets redacted, so that they cannot be guessed from it. */
function digestOf(call: ApiCall): string {
  const { service, method, path, body } = hideInData(call);
  return canonicalDigest([service, method, path, body ?? null]);
}

interface Originals {
  inverse: ApiCall | null | undefined;
  /** A digest of the value that the write left in each field. */
  left: [field: string, digest: string][];
}

const leftBy = (diff: FieldChange[]): Originals["left"] =>
  diff.map(({ field, after }) => [field, canonicalDigest([after])]);

export const originalsOf = async ({ unseal }: Workspace, row: ChangeRow): Promise<Originals> =>
  row.originals
    ? JSON.parse(await unseal(row.originals))
    : { inverse: row.inverse, left: leftBy(row.content.diff) };

/** The changes that a call would undo, newest first. */
async function reversedBy(workspace: Workspace, call: ApiCall): Promise<(Originals & { id: string })[]> {
  const { db } = workspace;
  const rows = await db.pg
    .select()
    .from(changes)
    .where(db.own(changes, eq(changes.inverse_digest, digestOf(call)), isNull(changes.undone_by)))
    .orderBy(desc(changes.id));
  const alike = await Promise.all(
    rows.map(async (row) => ({ id: row.id, ...(await originalsOf(workspace, row)) })),
  );
  return alike.filter(({ inverse }) => isEqual(inverse?.body ?? null, call.body ?? null));
}

function contentFor(
  { body, request: { url } }: ResolvedCall,
  diff: FieldChange[],
  before: TargetState[],
  after: TargetState[],
): ChangeContent {
  const kept = (value: unknown): unknown =>
    value !== undefined && jsonBytes(value) <= KEPT_BYTES ? hideInData(value, url.pathname) : null;
  const whole = (readings: TargetState[]): unknown =>
    kept(readings.length > 1 ? readings.map(valueIn) : valueIn(readings[0]));
  return { diff: shownDiff(diff, url).diff, body: kept(body), before: whole(before), after: whole(after) };
}

/** Records a change before its request is sent, so that no write can be missing from the log. */
export async function beginChange(
  { db, actor, threadId, runId }: ToolContext,
  resolved: ResolvedCall,
  { proposal, approvedBy }: Commitment,
  before: TargetState[],
): Promise<string> {
  const { id, service, method, url, diff } = proposal;
  await db.pg
    .insert(changes)
    .values({
      tenant_id: db.tenantId,
      id,
      timestamp: new Date(),
      service,
      service_url: resolved.service.url,
      connector_id: resolved.service.connector?.id,
      method,
      url,
      // The status stays unknown until the reply arrives, or permanently after a crash.
      status: "unknown",
      requested_by: actor.userId,
      approved_by: approvedBy,
      thread_id: threadId,
      run_id: runId,
      read_back: false,
      content: contentFor(resolved, diff, before, []),
    })
    .onConflictDoNothing();
  return id;
}

interface ChangeResult {
  status: Change["status"];
  http_status: number | undefined;
  call: ApiCall;
  before: TargetState[];
  after: TargetState[];
  changed: FieldChange[] | undefined;
  inverse: ApiCall | undefined;
}

export async function endChange(
  workspace: Workspace,
  resolved: ResolvedCall,
  { proposal }: Commitment,
  result: ChangeResult,
): Promise<void> {
  const { status, http_status, call, before, after, changed, inverse } = result;
  const { db } = workspace;
  const diff = changed ?? proposal.diff;
  const content = contentFor(resolved, diff, before, after);
  const shownInverse = hideInData(inverse);
  const isAsShown = !inverse || (isEqual(shownInverse, inverse) && isEqual(content.diff, diff));
  const originals: Originals = { inverse, left: leftBy(diff) };
  const ended = db.pg
    .update(changes)
    .set({
      status,
      http_status,
      content,
      read_back: changed !== undefined,
      inverse: shownInverse,
      inverse_digest: inverse && digestOf(inverse),
      originals: isAsShown ? null : await workspace.seal(JSON.stringify(originals)),
    })
    .where(db.own(changes, eq(changes.id, proposal.id)));
  const undone = status === "applied" ? (await reversedBy(workspace, call)).map(({ id }) => id) : [];
  const marked = db.pg
    .update(changes)
    .set({ undone_by: proposal.id })
    .where(db.own(changes, inArray(changes.id, undone)));
  await db.pg.batch([marked, ended]);
}

/** For a proposal that undoes a change: the fields that someone has changed again since, which it would overwrite. */
export async function changedSince(
  workspace: Workspace,
  call: ApiCall,
  diff: FieldChange[],
): Promise<string[]> {
  const [undone] = await reversedBy(workspace, call);
  const left = new Map(undone?.left);
  return diff
    .filter(({ field, before }) => left.has(field) && left.get(field) !== canonicalDigest([before]))
    .map(({ field }) => field);
}

/** Redacts again, because the rules for secrets may have improved since the row was written. */
function changeView({
  tenant_id,
  service_url,
  connector_id,
  inverse,
  inverse_digest,
  originals,
  content,
  timestamp,
  ...row
}: ChangeRow): Change {
  return {
    ...row,
    timestamp: timestamp.toISOString(),
    url: hideInUrl(row.url),
    diff: hideInData(content.diff, row.url),
    can_undo: inverse !== null && row.undone_by === null,
  };
}

export const changeDetail = (row: ChangeRow): ChangeDetail => ({
  body: null,
  before: null,
  after: null,
  ...hideInData(row.content, row.url),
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
