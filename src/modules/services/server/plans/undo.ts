// The inverse of a plan is a plan: the inverses of what it applied, last first.

import type { Prepared, ToolContext } from "../../../../core/engine/tool.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { clip, plural } from "../../../../shared/text.ts";
import { undoingOf, whyNoUndo } from "../writing/undo.ts";
import { type RecordRef, refersTo, refOf } from "./dependencies.ts";
import { dryRunPlan } from "./dry-run.ts";
import type { Item } from "./expand.ts";
import { followingNewIds, type Remade } from "./new-ids.ts";
import { pathOf, standingChanges } from "./standing-changes.ts";
import { requirePlan, savePlan, updatePlan } from "./store.ts";

const NAMED = 5;

function staying(reasons: string[]): string[] {
  const more =
    reasons.length > NAMED ? [`${plural(reasons.length - NAMED, "more change")} will stay too.`] : [];
  return [...reasons.slice(0, NAMED), ...more];
}

const usedBy = (record: RecordRef, body: unknown): boolean =>
  Object.entries(Object(body)).some(([field, value]) => refersTo(record, field, value));

export async function proposeUndoOfPlan(context: ToolContext, planId: string): Promise<Prepared> {
  const plan = await requirePlan(context, planId);
  const items: Item[] = [];
  const kept: string[] = [];
  const remade: Remade[] = [];
  const gone: (RecordRef & { service: string; target: string })[] = [];
  /** For each write of the plan, the undos of those that needed it. */
  const neededBy = new Map<number, number[]>();
  for (const { change, kind, ...write } of await standingChanges(context, planId)) {
    const target = change.target ?? change.url;
    const path = pathOf(change);
    const lost = gone.find((each) => each.service === change.service && usedBy(each, change.inverse?.body));
    const why = whyNoUndo(change) ?? (lost && `${lost.target} stays deleted.`);
    if (why) {
      kept.push(`${target} stays as it is. ${why}`);
      if (change.method === "DELETE") gone.push({ ...refOf(kind, path), service: change.service, target });
      continue;
    }
    const undoing = await undoingOf(context, change);
    const diff = change.content.diff.map(({ field, before, after }) => ({
      field,
      before: after,
      after: before,
    }));
    const number = items.length + 1;
    const source = { ...followingNewIds(undoing.inverse, remade), undoes: change.id };
    const record = { ...refOf(kind, path), service: change.service, path, number };
    const getsNewId = change.method === "DELETE" && record.id === String(Object(change.content.before).id);
    if (getsNewId) remade.push(record);
    for (const needed of write.needs) neededBy.set(needed, [...(neededBy.get(needed) ?? []), number]);
    items.push({
      number,
      step: String(number),
      source: getsNewId ? { ...source, keeps: ["id"] } : source,
      undo: { target, diff, undoing, needs: neededBy.get(write.number) ?? [] },
    });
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
