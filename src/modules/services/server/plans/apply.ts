// Sends a plan's writes in order. After a crash it is called again, and the change log says where it had got to.

import { eq, inArray } from "drizzle-orm";
import { delay, pickBy } from "es-toolkit";
import { get } from "es-toolkit/compat";
import type { Commitment, ToolContext } from "../../../../core/engine/tool.ts";
import { rowsByKey, storableText } from "../../../../core/platform/database.ts";
import { publicError } from "../../../../core/platform/log.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { hideInText, holdsPlaceholder } from "../../../../shared/secrets/index.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { type WriteStatus, withDependents } from "../../contract/plans.ts";
import { forgetLogin } from "../credentials.ts";
import { requireWritable } from "../registry/store.ts";
import { type ResolvedCall, resolveCall } from "../resolve.ts";
import { findChange, requireChange } from "../writing/change-log.ts";
import { notSent, requireSameRequest, sendWrite } from "../writing/commit.ts";
import { untilQuotaMs, type Wait } from "../writing/rate-limit.ts";
import { recoverChange } from "../writing/recover.ts";
import { undoingOf } from "../writing/undo.ts";
import type { Verdict } from "../writing/verdict.ts";
import { planWrites, type WriteRow } from "./postgres-schema.ts";
import { countsInResult, resultOf } from "./result.ts";
import { callToSend, previewOf, type Source } from "./source.ts";
import { forgetSources, requirePlan, sourceOf, updatePlan } from "./store.ts";

const STOP_CHECK_MS = 1000;
const ROWS_PER_PAGE = 50;

class Stopped extends ApiError {
  constructor() {
    super("conflict", "It was stopped.");
  }
}

interface Applying {
  context: ToolContext;
  commitment: Commitment;
  replies: Map<number, JsonObject>;
  loggedIn: Set<string>;
  wait: Wait;
  /** Says that one more write is about to be sent. */
  recordIntent(): void;
}

async function requireNotStopped(context: ToolContext, planId: string): Promise<void> {
  if (context.signal.aborted || (await requirePlan(context, planId)).stop_asked) throw new Stopped();
}

const waitFor =
  (context: ToolContext, planId: string): Wait =>
  async (ms, service) => {
    const until = Date.now() + ms;
    await updatePlan(context, planId, {
      reason: `Waiting ${Math.ceil(ms / 1000)} s for the rate limit of ${service}.`,
    });
    while (Date.now() < until) {
      await delay(Math.min(until - Date.now(), STOP_CHECK_MS));
      await requireNotStopped(context, planId);
    }
    await updatePlan(context, planId, { reason: null });
  };

/** The request that was approved, with the values that earlier replies have given since. */
async function resolveApproved(
  { context, replies, loggedIn }: Applying,
  { basis }: WriteRow,
  source: Source,
): Promise<ResolvedCall> {
  const service = await requireWritable(context, source.call.service);
  // A write cannot be retried after a 401, so the plan logs in afresh.
  if (!loggedIn.has(service.name)) forgetLogin(service);
  loggedIn.add(service.name);
  const reviewed = await resolveCall(context, service, previewOf(source).call, basis.now);
  requireSameRequest(basis, reviewed);
  if (Object.keys(source.references ?? {}).length === 0) return reviewed;
  const call = callToSend(source, replies);
  if (holdsPlaceholder(call)) throw notSent("it would hold a secret from an earlier reply, which is hidden.");
  return resolveCall(context, service, call, basis.now);
}

async function applyWrite(applying: Applying, row: WriteRow): Promise<Verdict> {
  const { context, commitment, replies, wait } = applying;
  const { db } = context;
  const started = await findChange(context, row.id);
  if (row.reply) replies.set(row.number, row.reply);
  if (started && (started.status !== "unknown" || started.reason))
    return { status: started.status, reason: started.reason ?? undefined };

  const source = await sourceOf(context, row);
  if (started) return recoverChange(context, started, () => resolveApproved(applying, row, source));
  await requireNotStopped(context, row.plan_id);
  await commitment.plan.requireAllowed();
  const outcome = await sendWrite(context, {
    id: row.id,
    planId: row.plan_id,
    approvedBy: commitment.approvedBy,
    resolved: await resolveApproved(applying, row, source),
    basis: row.basis,
    undoing: source.undoes
      ? await undoingOf(context, await requireChange(context, source.undoes))
      : undefined,
    wait,
    recordIntent() {
      applying.recordIntent();
      const { service, method, url, target, diff } = row.review;
      commitment.plan.audit({ id: row.id, service, method, url, target, diff });
    },
  });
  if (source.keeps) {
    const fields = Object.fromEntries(source.keeps.map((field) => [field, get(outcome.data, field)]));
    const reply = pickBy(fields, (value) => value !== undefined && typeof value !== "function");
    replies.set(row.number, reply);
    await db.pg
      .update(planWrites)
      .set({ reply })
      .where(db.own(planWrites, eq(planWrites.id, row.id)));
  }
  const pauseMs =
    outcome.reply?.ok && row.number < (commitment.proposal.plan?.writes ?? 0) && untilQuotaMs(outcome.reply);
  // If a person stops the plan meanwhile, the next write finds that out.
  if (pauseMs) await wait(Math.min(pauseMs, SERVICE_LIMITS.planWaitMs), row.review.service).catch(() => {});
  return outcome;
}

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
