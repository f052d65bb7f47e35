// The inverse of a plan is a plan: the inverses of what it applied, last first.

import { desc, eq, inArray, isNull } from "drizzle-orm";
import type { Prepared, ToolContext } from "../../../../core/engine/tool.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { clip, plural } from "../../../../shared/text.ts";
import { changes } from "../postgres-schema.ts";
import type { ChangeRow } from "../writing/change-log.ts";
import { undoingOf, whyNoUndo } from "../writing/undo.ts";
import { dryRunPlan } from "./dry-run.ts";
import type { Item } from "./expand.ts";
import { planWrites } from "./postgres-schema.ts";
import { ITS_CHANGE } from "./progress.ts";
import { requirePlan, savePlan, updatePlan } from "./store.ts";

const NAMED = 5;

/** The plan's changes that have, or may have, had an effect that still stands. */
export async function standingChanges({ db }: Workspace, planId: string): Promise<ChangeRow[]> {
  const rows = await db.pg
    .select({ change: changes })
    .from(planWrites)
    .innerJoin(changes, ITS_CHANGE)
    .where(
      db.own(
        planWrites,
        eq(planWrites.plan_id, planId),
        isNull(changes.undone_by),
        inArray(changes.status, ["applied", "unverified", "unknown"]),
      ),
    )
    .orderBy(desc(planWrites.number));
  return rows
    .map(({ change }) => change)
    .filter(({ read_back, content }) => !read_back || content.diff.length > 0);
}

function staying(reasons: string[]): string[] {
  const more =
    reasons.length > NAMED ? [`${plural(reasons.length - NAMED, "more change")} will stay too.`] : [];
  return [...reasons.slice(0, NAMED), ...more];
}

export async function proposeUndoOfPlan(context: ToolContext, planId: string): Promise<Prepared> {
  const plan = await requirePlan(context, planId);
  const items: Item[] = [];
  const kept: string[] = [];
  for (const change of await standingChanges(context, planId)) {
    const target = change.target ?? change.url;
    const why = whyNoUndo(change);
    if (why) {
      kept.push(`${target} stays as it is. ${why}`);
      continue;
    }
    const undoing = await undoingOf(context, change);
    const diff = change.content.diff.map(({ field, before, after }) => ({
      field,
      before: after,
      after: before,
    }));
    const source = { call: undoing.inverse, undoes: change.id };
    items.push({ number: items.length + 1, step: "undo", source, undo: { target, diff, undoing } });
  }
  const writes = await dryRunPlan(context, items);
  for (const { review, whySkipped } of writes)
    if (whySkipped) kept.push(`${review.target} stays as it is. ${whySkipped}`);
  if (writes.every(({ whySkipped }) => whySkipped))
    throw new ApiError("conflict", ["Nothing in this plan can be undone.", ...staying(kept)].join(" "));

  const title = clip(`Undo: ${plan.title}`, 200);
  const prepared = await savePlan(context, { title, writes, notes: staying(kept), undoes: planId });
  const last_undo = { thread_id: context.threadId ?? null, proposal_id: prepared.proposal.id };
  await updatePlan(context, planId, { last_undo });
  return prepared;
}
