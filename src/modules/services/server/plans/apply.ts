// Sends a plan's writes in order. After a crash it is called again, and the change log says where it had got to.

import { eq, inArray } from "drizzle-orm";
import type { Commitment, ToolContext } from "../../../../core/engine/tool.ts";
import { rowsByKey, storableText } from "../../../../core/platform/database.ts";
import { publicError } from "../../../../core/platform/log.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { hideInText } from "../../../../shared/secrets/index.ts";
import { type WriteStatus, withDependents } from "../../contract/plans.ts";
import { type Applying, applyWrite, Stopped, waitFor } from "./apply-write.ts";
import { planWrites } from "./postgres-schema.ts";
import { countsInResult, resultOf } from "./result.ts";
import { forgetSources, requirePlan, updatePlan } from "./store.ts";

const ROWS_PER_PAGE = 50;

async function begin(context: ToolContext, { proposal, approvedBy, plan }: Commitment): Promise<void> {
  const { db } = context;
  const ofPlan = eq(planWrites.plan_id, proposal.id);
  if (plan.leftOut.length > 0) {
    const writes = await db.pg
      .select({ number: planWrites.number, review: planWrites.review })
      .from(planWrites)
      .where(db.own(planWrites, ofPlan))
      .orderBy(planWrites.number);
    const needs = writes.map(({ number, review }) => ({ number, needs: review.needs }));
    const leftOut = inArray(planWrites.number, [...withDependents(needs, plan.leftOut)]);
    await db.pg
      .update(planWrites)
      .set({ status: "left_out" })
      .where(db.own(planWrites, ofPlan, leftOut, eq(planWrites.status, "pending")));
  }
  await updatePlan(context, proposal.id, { status: "applying", approved_by: approvedBy });
}

type Ending = { status: "finished" | "stopped" | "failed"; reason: string | null };

async function applyAll(context: ToolContext, commitment: Commitment): Promise<Ending> {
  const { db } = context;
  const { id, plan: { writes = 0 } = {} } = commitment.proposal;
  const counts: Partial<Record<WriteStatus, number>> = {};
  function recordProgress(unknown: number): void {
    const sent = countsInResult({ ...counts, unknown }, writes);
    const inFlight = unknown ? " One write was under way, and the plan has its outcome." : "";
    const reason = `The run ended before the plan did. What was applied still stands.${inFlight}`;
    commitment.plan.recordProgress({ status: "error", reason, plan_id: id, ...sent });
  }
  const applying: Applying = {
    context,
    commitment,
    replies: new Map(),
    loggedIn: new Set(),
    wait: waitFor(context, id),
    recordIntent: () => recordProgress(1),
  };

  const toSend = db.own(
    planWrites,
    eq(planWrites.plan_id, id),
    inArray(planWrites.status, ["pending", "failed"]),
  );
  for await (const rows of rowsByKey(db.pg, planWrites, [planWrites.number], toSend, ROWS_PER_PAGE)) {
    for (const row of rows) {
      const stoppedBy = (why: string | null | undefined): Ending => ({
        status: "failed",
        reason: `It stopped at write ${row.number}, ${row.review.target}. ${why}`,
      });
      if (row.status === "failed") return stoppedBy(row.reason);
      try {
        if (!context.signal.aborted) recordProgress(0);
        const { status, reason, isContradicted } = await applyWrite(applying, row);
        if (status === "failed" || status === "unknown" || isContradicted) return stoppedBy(reason);
        counts[status] = (counts[status] ?? 0) + 1;
      } catch (error) {
        if (error instanceof Stopped || context.signal.aborted)
          return { status: "stopped", reason: `A person stopped it before write ${row.number}.` };
        const { message } = publicError(error, { run_id: context.runId, plan_id: id });
        await db.pg
          .update(planWrites)
          .set({ status: "failed", reason: storableText(hideInText(message)) })
          .where(db.own(planWrites, eq(planWrites.id, row.id)));
        return stoppedBy(message);
      }
    }
  }
  return { status: "finished", reason: null };
}

export async function applyPlan(context: ToolContext, commitment: Commitment): Promise<JsonObject> {
  const { id } = commitment.proposal;
  const { status } = await requirePlan(context, id);
  if (status === "proposed") await begin(context, commitment);
  if (status === "proposed" || status === "applying") {
    await updatePlan(context, id, await applyAll(context, commitment));
    await forgetSources(context, id);
  }
  return resultOf(context, await requirePlan(context, id));
}
