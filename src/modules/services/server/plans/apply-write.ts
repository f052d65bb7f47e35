// One write of a plan that is being applied.

import { eq, inArray } from "drizzle-orm";
import { delay, pickBy } from "es-toolkit";
import { get } from "es-toolkit/compat";
import type { Commitment, ToolContext } from "../../../../core/engine/tool.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { ApiError } from "../../../../shared/errors.ts";
import { holdsPlaceholder } from "../../../../shared/secrets/index.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { forgetLogin } from "../credentials.ts";
import { changes } from "../postgres-schema.ts";
import { differences, overlap } from "../predicting/diff.ts";
import { requireWritable } from "../registry/store.ts";
import { type ResolvedCall, resolveCall } from "../resolve.ts";
import { findChange, type Originals, originalsOf, requireChange } from "../writing/change-log.ts";
import { sendWrite } from "../writing/commit.ts";
import type { Basis } from "../writing/drift.ts";
import { untilQuotaMs, type Wait } from "../writing/rate-limit.ts";
import { notSent, requireSameRequest } from "../writing/recheck.ts";
import { recoverChange } from "../writing/recover.ts";
import { type Undoing, undoingOf } from "../writing/undo.ts";
import type { Verdict } from "../writing/verdict.ts";
import { planWrites, type WriteRow } from "./postgres-schema.ts";
import { ITS_CHANGE } from "./progress.ts";
import { callToSend, previewOf, type Source } from "./source.ts";
import { requirePlan, sourceOf, updatePlan } from "./store.ts";

const STOP_CHECK_MS = 1000;

export class Stopped extends ApiError {
  constructor() {
    super("conflict", "It was stopped.");
  }
}

export interface Applying {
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

export const waitFor =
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

/** Adds the fields that the plan's earlier writes to the same target were seen to change. */
async function withOwnChanges(context: ToolContext, { basis, plan_id }: WriteRow): Promise<Basis> {
  const { db } = context;
  const { deferred } = basis;
  if (!deferred?.seen || deferred.sharing.length === 0) return basis;
  const earlier = await db.pg
    .select({ change: changes })
    .from(planWrites)
    .innerJoin(changes, ITS_CHANGE)
    .where(db.own(planWrites, eq(planWrites.plan_id, plan_id), inArray(planWrites.number, deferred.sharing)))
    .orderBy(planWrites.number);
  const own: FieldChange[] = [];
  let left: Originals["left"] = [];
  for (const { change } of earlier) {
    const { diff, before, after } = change.content;
    const changed = [...diff, ...(before && after ? differences(before, after) : [])];
    const isUpdate = change.status === "applied" && before && after;
    left = [
      ...left.filter(([field]) => isUpdate && !changed.some((each) => overlap(each.field, field))),
      ...(isUpdate ? (await originalsOf(context, change)).left : []),
    ];
    own.push(...changed);
  }
  const ignored = [...deferred.ignored, ...own.map(({ field }) => field)];
  const texts = own.flatMap(({ after }) => (typeof after === "string" && after ? after : []));
  return { ...basis, deferred: { ...deferred, ignored, left, texts } };
}

/** A field that gets a remade record's new id is not expected to get the old one back. */
async function undoingIn(context: ToolContext, source: Source): Promise<Undoing | undefined> {
  if (!source.undoes) return undefined;
  const undoing = await undoingOf(context, await requireChange(context, source.undoes));
  const { pending } = previewOf(source);
  return { ...undoing, was: undoing.was?.filter(([field]) => !pending.some((each) => each.field === field)) };
}

export async function applyWrite(applying: Applying, row: WriteRow): Promise<Verdict> {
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
    basis: await withOwnChanges(context, row),
    undoing: await undoingIn(context, source),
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
