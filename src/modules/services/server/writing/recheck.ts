// The last checks before an approved write is sent.

import type { ToolContext } from "../../../../core/engine/tool.ts";
import { ApiError, isApiError } from "../../../../shared/errors.ts";
import type { Connection } from "../connection.ts";
import { Missing, type Prediction, Refusal } from "../predicting/prediction.ts";
import type { ResolvedCall } from "../resolve.ts";
import { type Basis, driftInWords, driftSince, requestDigest, volatileIn } from "./drift.ts";
import { requireValid } from "./dry-run.ts";
import { predict } from "./predict.ts";
import { requireExactUndo, type Undoing } from "./undo.ts";

export const notSent = (why: string): ApiError => new ApiError("conflict", `Nothing was sent: ${why}`);

export function requireSameRequest(basis: Basis, resolved: ResolvedCall): void {
  if (basis.request !== requestDigest(resolved))
    throw notSent(
      `the address, connector or description of ${resolved.service.name} has changed since the approval. Propose it again.`,
    );
}

/** Predicts the write again, and throws unless it would still do what was approved. */
export async function recheck(
  context: ToolContext,
  connection: Connection,
  { resolved, basis, undoing }: { resolved: ResolvedCall; basis: Basis; undoing?: Undoing },
): Promise<Prediction> {
  const { url } = resolved.request;
  const drifted = (what: string): ApiError =>
    notSent(
      `${url.pathname} has changed since the diff was approved (${what}). Read it again, and propose anew if the write is still wanted.`,
    );
  try {
    if (!undoing) requireValid(resolved);
    const now = await predict(context, connection, resolved);
    if (undoing) requireExactUndo(undoing, now);
    const fields = driftSince(basis, url, now);
    if (fields && now.unread && (!basis.deferred || basis.deferred.name))
      throw notSent(`${url.pathname} could not be read to see whether it has changed. ${now.unread}`);
    const volatile = fields?.length ? volatileIn(now, await predict(context, connection, resolved)) : [];
    const lasting = fields?.filter((field) => !volatile.includes(field)) ?? [];
    if (lasting.length > 0) throw drifted(driftInWords(lasting, now));
    if (basis.canUndo && now.canUndo === false)
      throw drifted(`it could no longer be undone. ${now.undoNote}`);
    return now;
  } catch (error) {
    if (error instanceof Missing && !basis.deferred) throw drifted(`it is gone. ${error.message}`);
    const isCheckFailure = error instanceof Refusal || (isApiError(error) && error.code === "service_error");
    throw isCheckFailure ? notSent(error.message) : error;
  }
}
