import { eq, gt, sql } from "drizzle-orm";
import { storableText } from "../../../../core/platform/database.ts";
import type { Member } from "../../../../core/tenants/member.ts";
import { stateOfProposal } from "../../../../core/threads/open.ts";
import { toPage } from "../../../../shared/common.ts";
import { notFound } from "../../../../shared/errors.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import { hasRole } from "../../../../shared/tenants.ts";
import type { WriteQuery } from "../../contract/change-routes.ts";
import type { Plan, PlanPage, PlanStatus, PlanWrite, WaitingUndo } from "../../contract/plans.ts";
import { changes, type ProposalRef } from "../postgres-schema.ts";
import { whyNoUndo } from "../writing/undo.ts";
import { type PlanRow, planWrites } from "./postgres-schema.ts";
import { ITS_CHANGE, statusOfWrite, type Tally, tallyOf } from "./progress.ts";
import { requirePlan } from "./store.ts";

export async function waitingUndoOf(c: Member, undo: ProposalRef | null): Promise<WaitingUndo> {
  const found = undo && (await stateOfProposal(c, undo.thread_id, undo.proposal_id));
  return found?.state === "waiting"
    ? { approval_id: found.approvalId, requested_by: found.requestedBy }
    : null;
}

/** A plan that was never approved belongs to a private thread, so it is seen only by whoever sees its approval. */
export async function readablePlan({ workspace, actor }: Member, id: string): Promise<PlanRow> {
  const row = await requirePlan(workspace, id);
  if (row.approved_by || row.requested_by === actor.userId || hasRole(actor.role, "admin")) return row;
  throw notFound(`Plan ${id}`);
}

async function standingOf(c: Member, first: PlanRow): Promise<[PlanRow, PlanStatus | "finished"]> {
  if (first.status !== "proposed" && first.status !== "applying") return [first, first.status];
  const { state } = await stateOfProposal(c, first.thread_id, first.id);
  if (state !== "closed") return [first, state === "waiting" ? "waiting" : "applying"];
  // It may have ended since it was read.
  const row = await requirePlan(c.workspace, first.id);
  if (row.status === "applying") return [{ ...row, reason: "Its run ended before it did." }, "stopped"];
  return [row, row.status === "proposed" ? "discarded" : row.status];
}

function statusOf(standing: PlanStatus | "finished", { counts, undone, standing: left }: Tally): PlanStatus {
  if (standing !== "applying" && undone > 0 && left + counts.unknown === 0) return "undone";
  if (standing !== "finished") return standing;
  if (counts.unverified > 0) return "unverified";
  return counts.applied > 0 ? "applied" : "stopped";
}

const UNVERIFIED = "Some writes were accepted, and nothing showed their effect. Each has its reason.";

const isOpen = (status: string): boolean => status === "waiting" || status === "applying";

export async function planView(c: Member, stored: PlanRow): Promise<Plan> {
  const [row, standing] = await standingOf(c, stored);
  const { id, title, reason, requested_by, approved_by, thread_id, summary, undoes, last_undo } = row;
  const tally = await tallyOf(c.workspace, id, isOpen(standing));
  const can_undo = !isOpen(standing) && tally.undoable > 0;
  return {
    id,
    title,
    timestamp: row.timestamp.toISOString(),
    status: statusOf(standing, tally),
    reason: reason ?? (tally.counts.unverified > 0 && !isOpen(standing) ? UNVERIFIED : null),
    requested_by,
    approved_by,
    thread_id,
    ...summary,
    counts: tally.counts,
    undone: tally.undone,
    can_undo,
    undoes,
    waiting_undo: can_undo ? await waitingUndoOf(c, last_undo) : null,
  };
}

export async function planPage(
  c: Member,
  id: string,
  { q, status, limit, cursor }: WriteQuery,
): Promise<PlanPage> {
  const { db } = c.workspace;
  const plan = await planView(c, await readablePlan(c, id));
  const statusNow = statusOfWrite(isOpen(plan.status));
  const rows = await db.pg
    .select({
      number: planWrites.number,
      review: planWrites.review,
      reason: planWrites.reason,
      status: statusNow,
      change: changes,
    })
    .from(planWrites)
    .leftJoin(changes, ITS_CHANGE)
    .where(
      db.own(
        planWrites,
        eq(planWrites.plan_id, id),
        cursor ? gt(planWrites.number, cursor) : undefined,
        q ? sql`strpos(${planWrites.search}, ${storableText(q).toLowerCase()}) > 0` : undefined,
        status && eq(statusNow, status),
      ),
    )
    .orderBy(planWrites.number)
    .limit(limit + 1);
  const writes = rows.map(({ review: { summary, ...review }, change, ...row }): PlanWrite => {
    const sent = change && {
      url: change.url,
      target: change.target ?? review.target,
      diff: hideInData(change.content.diff, change.url),
      reason: change.reason,
      can_undo: whyNoUndo(change) === undefined,
    };
    return { ...review, ...row, ...sent, change_id: change?.id ?? null, undone: Boolean(change?.undone_by) };
  });
  return { ...plan, ...toPage(writes, limit, ({ number }) => number) };
}
