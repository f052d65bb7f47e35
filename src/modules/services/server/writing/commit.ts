// Sends one approved write. A plan does this for each of its writes.

import { isPlainObject, omit } from "es-toolkit";
import type { ToolContext } from "../../../../core/engine/tool.ts";
import { logError } from "../../../../core/platform/log.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import type { JsonObject } from "../../../../shared/common.ts";
import { isApiError } from "../../../../shared/errors.ts";
import { hideInData } from "../../../../shared/secrets/index.ts";
import { type Connection, connect } from "../connection.ts";
import { forgetLogin } from "../credentials.ts";
import type { Reply } from "../integration.ts";
import { differences } from "../predicting/diff.ts";
import type { Observed, Prediction } from "../predicting/prediction.ts";
import { parsed } from "../reading/content.ts";
import { failureOf } from "../reading/failures.ts";
import { tableBuilder } from "../reading/table.ts";
import type { ResolvedCall } from "../resolve.ts";
import { beginChange, claimUndo, effectOf, endChange, forgetChange, type NewChange } from "./change-log.ts";
import type { Basis } from "./drift.ts";
import { targetOf } from "./predict.ts";
import { delayAfter, patiently, type Wait } from "./rate-limit.ts";
import { notSent, recheck, requireSameRequest } from "./recheck.ts";
import { fieldsNotRestored, type Undoing } from "./undo.ts";
import { showsEffect, type Verdict, verdictOn } from "./verdict.ts";

/** A precondition also fails when only an ignored field has changed, and then nothing was written. */
const MAX_STALE_REPLIES = 5;

export interface ApprovedWrite extends Omit<NewChange, "undoes"> {
  resolved: ResolvedCall;
  basis: Basis;
  undoing?: Undoing;
  recordIntent(): void;
  /** Waits out a rate limit. Without it, a write that meets one has failed. */
  wait?: Wait;
}

export interface WriteOutcome extends Verdict {
  target: string;
  reply?: Reply;
  /** The reply's content, with its secrets hidden. */
  data?: unknown;
  /** Absent if the target was not read back. */
  changed?: FieldChange[];
  canUndo: boolean;
}

/** A gateway's error or a "see other" can follow a write that went through. */
const mayHaveWorked = ({ status }: Reply): boolean => status >= 500 || status === 302 || status === 303;

/** `failure` is absent if the service accepted the write. */
interface Sent {
  reply?: Reply;
  failure?: Verdict;
}

/** A refusal may repeat the `name` that was sent, which would make it pass for a record. */
function withoutEcho(reply: Reply, { request, body }: ResolvedCall): Reply {
  const { content, status } = reply;
  const mayEcho =
    request.method === "POST" && status === 200 && isPlainObject(content) && isPlainObject(body);
  return mayEcho && !("id" in content) ? { ...reply, content: omit(content, Object.keys(body)) } : reply;
}

async function send(connection: Connection, resolved: ResolvedCall, prediction: Prediction): Promise<Sent> {
  const { service, integration, request } = resolved;
  try {
    const reply = parsed(service.url, await connection.send(prediction.request ?? request));
    const reason = failureOf(service.name, withoutEcho(reply, resolved), integration, false);
    return {
      reply,
      failure: reason ? { status: mayHaveWorked(reply) ? "unknown" : "failed", reason } : undefined,
    };
  } catch (error) {
    if (!isApiError(error)) throw error;
    // With any other error, the request was never sent.
    const isLost = error.code === "service_error" || error.code === "too_large";
    return { failure: { status: isLost ? "unknown" : "failed", reason: error.message } };
  }
}

export const outcomeUnknown = (cause: string): Verdict => ({
  status: "unknown",
  reason: `Outcome unknown, and the request was not sent again. ${cause} Check whether it took effect before retrying.`,
});

function judge(
  { resolved, undoing }: ApprovedWrite,
  prediction: Prediction,
  { reply, failure }: Sent,
  observed: Observed | undefined,
): Verdict {
  let verdict: Verdict = { status: "applied" };
  if (reply && !failure) verdict = verdictOn(resolved.service.name, reply, prediction, observed);
  else if (failure?.status === "failed") return failure;
  else if (!showsEffect(prediction, observed)) return outcomeUnknown(String(failure?.reason));
  const stuck =
    undoing && observed && verdict.status === "applied" && fieldsNotRestored(undoing, prediction, observed);
  if (!stuck || stuck.length === 0) return verdict;
  return {
    status: "unverified",
    reason: `The undo did not put back ${stuck.join(", ")}.`,
    isContradicted: true,
  };
}

/** From here on our own errors are only logged, so that a write that succeeded is not reported as failed. */
async function conclude(
  context: ToolContext,
  write: ApprovedWrite,
  prediction: Prediction,
  sent: Sent,
): Promise<WriteOutcome> {
  const { id, resolved, undoing } = write;
  const { reply, failure } = sent;
  const logFailure = (error: unknown): undefined =>
    void (isApiError(error) || logError("change_not_recorded", error, { change_id: id }));
  const observed =
    failure?.status === "failed"
      ? undefined
      : await prediction.observe(failure ? undefined : reply).catch(logFailure);
  const verdict = judge(write, prediction, sent, observed);
  // Such a change is recorded as predicted, so that it can be undone once its target shows it.
  const mayYetApply =
    verdict.status === "unverified" &&
    (!verdict.isContradicted || observed?.mayLag === true) &&
    prediction.action === "update" &&
    (!observed || differences(prediction.before, observed.state).length === 0);
  const seen = mayYetApply
    ? { state: prediction.after }
    : verdict.status === "unknown"
      ? undefined
      : observed;
  const effect = seen && (await effectOf(context, resolved, prediction, seen).catch(logFailure));
  await endChange(
    context,
    { id, undoes: undoing?.id },
    {
      ...verdict,
      http_status: reply?.status,
      read_back: effect !== undefined && !mayYetApply,
      effect,
      mayRepeat: prediction.before === undefined,
    },
  ).catch(logFailure);
  const content = reply && !failure ? (resolved.integration?.content?.(reply) ?? reply.content) : undefined;
  return {
    ...verdict,
    target: effect?.target ?? targetOf(prediction),
    reply,
    data: hideInData(content, resolved.request.url.pathname),
    changed: mayYetApply ? observed && [] : effect?.content.diff,
    canUndo: Boolean(effect?.inverse),
  };
}

/** Sends an approved write so that it takes effect at most once, and reads back what it did. */
export async function sendWrite(context: ToolContext, write: ApprovedWrite): Promise<WriteOutcome> {
  const { resolved, undoing, wait } = write;
  const { service } = resolved;
  const change = { ...write, undoes: undoing?.id };
  // No signal is passed, so that a cancel does not stop the read-back.
  const connection = patiently(await connect(context, service), wait);
  for (let tries = 0; ; tries++) {
    const prediction = await recheck(context, connection, write);
    if (undoing && !(await claimUndo(context, undoing.id, write.id)))
      throw notSent("this change was already undone, or another undo of it is under way.");
    if (!(await beginChange(context, resolved, prediction, change)))
      return {
        ...outcomeUnknown("It had been started before."),
        target: targetOf(prediction),
        canUndo: false,
      };
    try {
      write.recordIntent();
    } catch (error) {
      await forgetChange(context, change);
      throw error;
    }
    const sent = await send(connection, resolved, prediction);
    const { reply } = sent;
    const isStale = reply && prediction.isStale?.(reply) && tries < MAX_STALE_REPLIES;
    const delayMs = wait && reply && delayAfter(reply, tries);
    if (!isStale && delayMs === undefined) return conclude(context, write, prediction, sent);
    await forgetChange(context, change);
    if (delayMs) await wait?.(delayMs, service.name);
  }
}

/** Sends a write that was approved by itself, and gives the tool's result. */
export async function commitWrite(context: ToolContext, write: ApprovedWrite): Promise<JsonObject> {
  requireSameRequest(write.basis, write.resolved);
  // A write cannot be retried after a 401, so log in afresh.
  forgetLogin(write.resolved.service);
  const { status, reason, isContradicted, target, reply, data, changed, canUndo } = await sendWrite(
    context,
    write,
  );
  const result = { change_id: write.id, change_status: status, reason, target, http_status: reply?.status };
  if (status === "failed" || status === "unknown" || isContradicted)
    return { status: "error", ...result, changed, can_undo: canUndo };
  const table = tableBuilder();
  table.add(data ?? null);
  const result_id = await context.results
    .save(table.finish())
    .catch((error: unknown) => void logError("change_not_recorded", error, { change_id: write.id }));
  const outcome = {
    ...result,
    complete: true,
    changed: changed ?? "The target could not be read back.",
    can_undo: canUndo,
    result_id,
  };
  // The reply to an update is the whole record again, and `changed` has what is new in it.
  const isRepeat = status === "applied" && write.resolved.request.method === "PATCH";
  return { ...outcome, data, ...(isRepeat && { for_model: outcome }) };
}
