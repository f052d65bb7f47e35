// The inverse of a plan is a plan: the inverses of what it applied, last first.

import { desc, eq, inArray, isNull } from "drizzle-orm";
import type { Prepared, ToolContext } from "../../../../core/engine/tool.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { clip, plural } from "../../../../shared/text.ts";
import { isUnder } from "../../contract/url-scope.ts";
import { withoutEndSlash } from "../address.ts";
import type { ApiCall } from "../api-call.ts";
import { changes } from "../postgres-schema.ts";
import { segmentsOf } from "../predicting/names.ts";
import type { ChangeRow } from "../writing/change-log.ts";
import { undoingOf, whyNoUndo } from "../writing/undo.ts";
import { dryRunPlan } from "./dry-run.ts";
import type { Item } from "./expand.ts";
import { planWrites } from "./postgres-schema.ts";
import { ITS_CHANGE } from "./progress.ts";
import type { Source } from "./source.ts";
import { requirePlan, savePlan, updatePlan } from "./store.ts";
import { escaped } from "./template.ts";

const NAMED = 5;
const STEP = "undo";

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

/** A record that the plan changed and then deleted comes back under a new id. `remade` has the writes that do so, by its old path. */
function followingNewIds(call: ApiCall, remade: Map<string, number>): Source {
  const [oldPath, number] = [...remade].find(([path]) => isUnder(call.path, path)) ?? [];
  if (!oldPath || !number) return { call };
  const name = `steps.${STEP}.id`;
  const path = oldPath.replace(/[^/]+$/, `{{${name}}}`) + call.path.slice(oldPath.length);
  return {
    call: { ...call, path, body: escaped(call.body) },
    cells: {},
    references: { [name]: { step: STEP, number, field: "id" } },
  };
}

export async function proposeUndoOfPlan(context: ToolContext, planId: string): Promise<Prepared> {
  const plan = await requirePlan(context, planId);
  const items: Item[] = [];
  const kept: string[] = [];
  const remade = new Map<string, number>();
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
    const number = items.length + 1;
    const source = { ...followingNewIds(undoing.inverse, remade), undoes: change.id };
    const { pathname } = new URL(change.url);
    const getsNewId =
      change.method === "DELETE" && segmentsOf(pathname).at(-1) === String(Object(change.content.before).id);
    if (getsNewId) remade.set(withoutEndSlash(pathname), number);
    items.push({
      number,
      step: STEP,
      source: getsNewId ? { ...source, keeps: ["id"] } : source,
      undo: { target, diff, undoing },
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
