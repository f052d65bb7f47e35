import { eq, isNull, or } from "drizzle-orm";
import { isEqual } from "es-toolkit";
import type { ToolContext } from "../../../../core/engine/tool.ts";
import { storableText } from "../../../../core/platform/database.ts";
import { canonicalDigest } from "../../../../core/platform/secrets.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { notFound } from "../../../../shared/errors.ts";
import { hideInData, hideInUrl, holdsPlaceholder } from "../../../../shared/secrets/index.ts";
import { jsonBytes } from "../../../../shared/text.ts";
import type { ApiCall } from "../api-call.ts";
import { changes } from "../postgres-schema.ts";
import { differences } from "../predicting/diff.ts";
import type { Observed, Prediction } from "../predicting/prediction.ts";
import type { ResolvedCall } from "../resolve.ts";
import { targetOf, withoutBlanks } from "./predict.ts";
import { shownDiff } from "./shown-diff.ts";
import type { Verdict } from "./verdict.ts";

// The record of every write that was approved and started. The whole tenant can read it.

const KEPT_BYTES = 64_000;

export type ChangeRow = typeof changes.$inferSelect;

export interface Originals {
  inverse: ApiCall | null | undefined;
  /** A digest of the value that the write left in each field. */
  left: [field: string, digest: string][];
  /** The same for the value that was there before. */
  was?: Originals["left"];
}

const digestsOf = (diff: FieldChange[]): Omit<Originals, "inverse"> => ({
  left: diff.map(({ field, after }) => [field, canonicalDigest([after])]),
  was: diff.map(({ field, before }) => [field, canonicalDigest([before])]),
});

export const originalsOf = async ({ unseal }: Workspace, row: ChangeRow): Promise<Originals> =>
  row.originals
    ? JSON.parse(await unseal(row.originals))
    : { inverse: row.inverse, ...digestsOf(row.content.diff) };

type Effect = Pick<ChangeRow, "content" | "inverse" | "originals" | "target">;

/** What is stored of a write that leaves its target as `observed`. */
export async function effectOf(
  workspace: Workspace,
  { service, body, request: { url } }: ResolvedCall,
  prediction: Prediction,
  observed: Observed,
): Promise<Effect> {
  const kept = (value: unknown): unknown =>
    value !== undefined && jsonBytes(value) <= KEPT_BYTES ? hideInData(value, url.pathname) : null;
  const changed = differences(prediction.before, observed.state);
  const { diff } = shownDiff(withoutBlanks(changed, prediction, body), url, prediction.inWords);
  const mayUndo =
    prediction.canUndo !== false &&
    (prediction.action !== "delete" || observed.state === undefined) &&
    (changed.length > 0 || (observed.url !== undefined && prediction.before === undefined));
  const found = mayUndo ? prediction.invert?.(observed) : undefined;
  // The service's own credential is redacted in replies, and an undo must not write the placeholder back.
  const inverse = found && !holdsPlaceholder(found) ? { service: service.name, ...found } : null;
  const shownInverse = hideInData(inverse, url.pathname);
  const { inverseStates: states } = observed;
  const toTakeBack = states ? differences(states.after, states.before) : changed;
  const originals: Originals = { inverse, ...digestsOf(toTakeBack) };
  const isAsShown = isEqual(originals, { inverse: shownInverse, ...digestsOf(diff) });
  return {
    target: storableText(targetOf({ ...prediction, name: observed.name ?? prediction.name })),
    content: { diff, body: kept(body), before: kept(prediction.whole), after: kept(observed.whole) },
    inverse: shownInverse,
    originals: isAsShown ? null : await workspace.seal(JSON.stringify(originals)),
  };
}

export interface NewChange {
  id: string;
  approvedBy: string;
  planId?: string;
  undoes?: string;
}

/**
 * Records a change as predicted, before its request is sent, so that no write can be missing from the log. It says
 * false if the change is there already, and so must not be sent.
 */
export async function beginChange(
  context: ToolContext,
  resolved: ResolvedCall,
  prediction: Prediction,
  { id, approvedBy, planId, undoes }: NewChange,
): Promise<boolean> {
  const { db, actor, threadId, runId } = context;
  const { service } = resolved;
  const { method, url } = prediction.request ?? resolved.request;
  const inserted = await db.pg
    .insert(changes)
    .values({
      tenant_id: db.tenantId,
      id,
      timestamp: new Date(),
      service: service.name,
      service_url: service.url,
      connector_id: service.connector?.id,
      method,
      url: hideInUrl(url.href),
      // The status stays unknown until the reply arrives, or permanently after a crash.
      status: "unknown",
      requested_by: actor.userId,
      approved_by: approvedBy,
      thread_id: threadId,
      run_id: runId,
      plan_id: planId,
      undoes,
      read_back: false,
      ...(await effectOf(context, resolved, prediction, { state: prediction.after })),
    })
    .onConflictDoNothing()
    .returning({ id: changes.id });
  return inserted.length > 0;
}

/** Lets one undo at a time go ahead, and says whether it is this one. */
export async function claimUndo({ db }: Workspace, changeId: string, undoId: string): Promise<boolean> {
  const isFree = or(isNull(changes.undone_maybe_by), eq(changes.undone_maybe_by, undoId));
  const claimed = await db.pg
    .update(changes)
    .set({ undone_maybe_by: undoId })
    .where(db.own(changes, eq(changes.id, changeId), isNull(changes.undone_by), isFree))
    .returning({ id: changes.id });
  return claimed.length > 0;
}

const release = ({ db }: Workspace, { id, undoes = id }: Pick<NewChange, "id" | "undoes">) =>
  db.pg
    .update(changes)
    .set({ undone_maybe_by: null })
    .where(db.own(changes, eq(changes.id, undoes), eq(changes.undone_maybe_by, id)));

/** For a write that is known to have done nothing, and is to be tried again or was never sent. */
export async function forgetChange(workspace: Workspace, change: NewChange): Promise<void> {
  const { db } = workspace;
  const deletion = db.pg.delete(changes).where(db.own(changes, eq(changes.id, change.id)));
  await db.pg.batch([deletion, release(workspace, change)]);
}

/** Undoing an undo brings back what that undid, and so on down the chain. */
async function markUndone(workspace: Workspace, id: string, undoes: string) {
  const { db } = workspace;
  const marks = [];
  for (let [by, next, isUndone] = [id, undoes, true]; ; isUndone = !isUndone) {
    const row = await requireChange(workspace, next);
    // An undo that was never seen to work marked nothing, so nothing is unmarked for it.
    if (!isUndone && row.undone_by !== by) break;
    const undone_by = isUndone ? (row.undone_by ?? by) : null;
    marks.push(
      db.pg
        .update(changes)
        .set({ undone_by })
        .where(db.own(changes, eq(changes.id, row.id))),
    );
    if (!row.undoes || row.status !== "applied") break;
    [by, next] = [row.id, row.undoes];
  }
  return marks;
}

export interface ChangeEnd extends Verdict {
  http_status?: number;
  read_back: boolean;
  /** Absent if the prediction stands as the record. */
  effect?: Effect;
  /** Sending it again could make a second of something. */
  mayRepeat?: boolean;
}

export async function endChange(
  workspace: Workspace,
  change: Pick<NewChange, "id" | "undoes">,
  { status, reason, http_status, read_back, effect, mayRepeat }: ChangeEnd,
): Promise<void> {
  const { db } = workspace;
  const { id, undoes } = change;
  const unseen = status === "applied" && read_back ? {} : { inverse: null, originals: null };
  const ended = db.pg
    .update(changes)
    .set({ status, reason: reason && storableText(reason), http_status, read_back, ...(effect ?? unseen) })
    .where(db.own(changes, eq(changes.id, id)));
  const marks = undoes && status === "applied" ? await markUndone(workspace, id, undoes) : [];
  const staysClaimed = mayRepeat && (status === "unknown" || status === "unverified");
  await db.pg.batch([ended, ...marks, ...(undoes && !staysClaimed ? [release(workspace, change)] : [])]);
}

export async function findChange({ db }: Workspace, id: string): Promise<ChangeRow | undefined> {
  const [row] = await db.pg
    .select()
    .from(changes)
    .where(db.own(changes, eq(changes.id, id)));
  return row;
}

export async function requireChange(workspace: Workspace, id: string): Promise<ChangeRow> {
  const row = await findChange(workspace, id);
  if (!row) throw notFound(`Change ${id}`);
  return row;
}
