import { eq, lt } from "drizzle-orm";
import { isEqual, uniq } from "es-toolkit";
import type { Prepared, ToolContext } from "../../../../core/engine/tool.ts";
import { storableText } from "../../../../core/platform/database.ts";
import { newId } from "../../../../core/platform/ids.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { notFound } from "../../../../shared/errors.ts";
import { LIMITS, MB } from "../../../../shared/limits.ts";
import { hideInData, hideInText } from "../../../../shared/secrets/index.ts";
import { clip, jsonBytes } from "../../../../shared/text.ts";
import { approvalDeadline } from "../writing/dry-run.ts";
import { type PlanRow, plans, planWrites, type WriteReview, type WriteRow } from "./postgres-schema.ts";
import type { CheckedWrite } from "./review.ts";
import type { Source } from "./source.ts";
import { groupsOf, notesOf } from "./summary.ts";

const BATCH_BYTES = 1 * MB;
const SEARCH_CHARS = 4000;

function searchText({ target, method, url, diff }: WriteReview): string {
  const values = diff.flatMap(({ field, before, after, patch, in_words }) =>
    [field, before, after, patch, in_words].map((value) =>
      typeof value === "string" ? value : JSON.stringify(value),
    ),
  );
  return storableText(clip([target, method, url, ...values].join("\n"), SEARCH_CHARS)).toLowerCase();
}

async function rowOf(workspace: Workspace, planId: string, write: CheckedWrite): Promise<WriteRow> {
  const { id, number, review, basis, source, whySkipped } = write;
  const hasSecret = !isEqual(hideInData(source, source.call.path), source);
  return {
    tenant_id: workspace.db.tenantId,
    id,
    plan_id: planId,
    number,
    status: whySkipped ? "skipped" : "pending",
    reason: whySkipped ?? null,
    review,
    search: searchText(review),
    basis,
    source: hasSecret ? null : source,
    sealed_source: hasSecret ? await workspace.seal(JSON.stringify(source)) : null,
    reply: null,
  };
}

export const sourceOf = async (
  { unseal }: Workspace,
  { source, sealed_source }: WriteRow,
): Promise<Source> => (sealed_source ? JSON.parse(await unseal(sealed_source)) : (source as Source));

/** What is needed only for sending, and may hold secrets. */
export async function forgetSources({ db }: Workspace, planId: string): Promise<void> {
  await db.pg
    .update(planWrites)
    .set({ source: null, sealed_source: null, reply: null, basis: {} })
    .where(db.own(planWrites, eq(planWrites.plan_id, planId)));
}

interface NewPlanRow {
  title: string;
  writes: CheckedWrite[];
  notes: string[];
  undoes?: string;
}

/** Stores a plan outside its thread, whose rows are small, and gives the proposal that stands for it there. */
export async function savePlan(context: ToolContext, plan: NewPlanRow): Promise<Prepared> {
  const { db, actor, threadId } = context;
  const { writes, notes, undoes } = plan;
  const [id, title] = [newId(), storableText(hideInText(plan.title))];
  const toSend = writes.filter(({ whySkipped }) => !whySkipped);
  const summary = { writes: writes.length, groups: groupsOf(toSend) };
  const unchecked = hideInData([...notes, ...notesOf(toSend)]);
  const expired = lt(plans.timestamp, new Date(Date.now() - 2 * LIMITS.approvalMs));
  await db.pg.batch([
    db.pg.delete(plans).where(db.own(plans, eq(plans.status, "proposed"), expired)),
    db.pg.insert(plans).values({
      tenant_id: db.tenantId,
      id,
      timestamp: new Date(),
      title,
      status: "proposed",
      requested_by: actor.userId,
      thread_id: threadId,
      summary: { ...summary, unchecked },
      undoes,
    }),
  ]);
  let [batch, bytes]: [WriteRow[], number] = [[], 0];
  for (const write of writes) {
    const row = await rowOf(context, id, write);
    batch.push(row);
    bytes += jsonBytes(row);
    if (bytes < BATCH_BYTES && write !== writes.at(-1)) continue;
    await db.pg.insert(planWrites).values(batch);
    [batch, bytes] = [[], 0];
  }
  const service = uniq(writes.map(({ review }) => review.service)).join(", ");
  const undoables = toSend.map(({ review }) => review.can_undo);
  const proposal = {
    id,
    service,
    method: "PLAN",
    url: `/plans/${id}`,
    summary: title,
    diff: [],
    unchecked,
    can_undo: !undoables.includes(false) && (undoables.includes(null) ? null : true),
    undoes,
    plan: summary,
    expires_at: approvalDeadline(),
  };
  return { proposal, basis: {}, writes: toSend.map(({ review }) => review) };
}

export async function requirePlan({ db }: Workspace, id: string): Promise<PlanRow> {
  const [row] = await db.pg
    .select()
    .from(plans)
    .where(db.own(plans, eq(plans.id, id)));
  if (!row) throw notFound(`Plan ${id}`);
  return row;
}

export async function updatePlan({ db }: Workspace, id: string, fields: Partial<PlanRow>): Promise<void> {
  await db.pg
    .update(plans)
    .set({ ...fields, ...(fields.reason && { reason: storableText(hideInText(fields.reason)) }) })
    .where(db.own(plans, eq(plans.id, id)));
}
