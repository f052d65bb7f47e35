// What the model gets of a plan: a few counts, and a handle with a row for each write.

import { eq, sql } from "drizzle-orm";
import { sum } from "es-toolkit";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { toRowLines } from "../../../../shared/tables.ts";
import type { PlanResult, WriteStatus } from "../../contract/plans.ts";
import { changes } from "../postgres-schema.ts";
import { type ChangeRow, requireChange } from "../writing/change-log.ts";
import { type PlanRow, planWrites } from "./postgres-schema.ts";
import { ITS_CHANGE, statusOfWrite, tallyOf } from "./progress.ts";

const COLUMNS = ["number", "step", "target", "status", "reason", "method", "url", "change_id"];

const TARGETS_NAMED = 5;

/** A change's target, and where a person can see it if the service says. */
function withLink({ target, content }: ChangeRow): string {
  const { html_url, display_url, web_url } = Object(content.after);
  const link = [html_url, display_url, web_url].find((each) => typeof each === "string");
  return link ? `${target} (${link})` : String(target);
}

export function countsInResult(
  {
    applied = 0,
    failed = 0,
    unverified = 0,
    unknown = 0,
    left_out = 0,
  }: Partial<Record<WriteStatus, number>>,
  writes: number,
): Omit<PlanResult, "plan_id"> {
  return {
    applied,
    failed,
    skipped: writes - sum([applied, failed, unverified, unknown]),
    unverified: unverified || undefined,
    unknown: unknown || undefined,
    left_out: left_out || undefined,
  };
}

export async function resultOf(workspace: Workspace, plan: PlanRow): Promise<JsonObject> {
  const { db, results } = workspace;
  const { counts, undoable } = await tallyOf(workspace, plan.id, false);
  const writes = await db.pg
    .select({
      number: planWrites.number,
      review: planWrites.review,
      status: statusOfWrite(false),
      reason: sql<string | null>`coalesce(${changes.reason}, ${planWrites.reason})`,
      target: changes.target,
      url: changes.url,
      id: changes.id,
    })
    .from(planWrites)
    .leftJoin(changes, ITS_CHANGE)
    .where(db.own(planWrites, eq(planWrites.plan_id, plan.id)))
    .orderBy(planWrites.number);
  const rows = writes.map(({ number, review, status, reason, target, url, id }) => [
    number,
    review.step,
    target ?? review.target,
    status,
    reason,
    review.method,
    url ?? review.url,
    id,
  ]);
  const unseen = writes.find(({ status }) => status === "unverified");
  return {
    status: plan.status === "finished" ? "success" : "error",
    reason:
      plan.reason ??
      (unseen && `Not every write could be verified. Write ${unseen.number}: ${unseen.reason}`),
    plan_id: plan.id,
    ...countsInResult(counts, plan.summary.writes),
    can_undo: undoable > 0,
    first_applied: await Promise.all(
      writes
        .flatMap(({ status, id }) => (status === "applied" && id) || [])
        .slice(0, TARGETS_NAMED)
        .map(async (id) => withLink(await requireChange(workspace, id))),
    ),
    result_id: await results.save(toRowLines(COLUMNS, rows)),
  };
}
