// An undo touches only what was changed, is refused if that has changed again, and happens once.

import { isPlainObject } from "es-toolkit";
import { canonicalDigest } from "../../../../core/platform/secrets.ts";
import type { Workspace } from "../../../../core/platform/workspace.ts";
import { ApiError } from "../../../../shared/errors.ts";
import type { ApiCall } from "../api-call.ts";
import type { Connection } from "../connection.ts";
import type { ServiceRow } from "../postgres-schema.ts";
import { isBlank, overlap, valueAt } from "../predicting/diff.ts";
import { type Observed, type Prediction, Refusal, type Write } from "../predicting/prediction.ts";
import { asWritten } from "../predicting/references.ts";
import { requireService } from "../registry/store.ts";
import { type ResolvedCall, resolveCall } from "../resolve.ts";
import { type ChangeRow, type Originals, originalsOf } from "./change-log.ts";
import { predict, predictedDiff } from "./predict.ts";

/** A change that is being undone. */
export interface Undoing extends Originals {
  id: string;
  inverse: ApiCall;
  service: ServiceRow;
}

export function whyNoUndo({ undone_by, undone_maybe_by, inverse, status }: ChangeRow): string | undefined {
  if (undone_by) return `This change was already undone, by change ${undone_by}.`;
  if (undone_maybe_by)
    return `Change ${undone_maybe_by} was sent to undo this one, and it is not known what came of it.`;
  if (status === "unknown")
    return "It is not known whether this change took effect, so it cannot be undone from here.";
  return inverse ? undefined : "This change has no inverse request, so it cannot be undone from here.";
}

/** Throws `conflict` for a change that cannot be undone. */
export async function undoingOf(workspace: Workspace, change: ChangeRow): Promise<Undoing> {
  const { id, service_url, connector_id } = change;
  const { inverse, ...originals } = await originalsOf(workspace, change);
  const why = whyNoUndo(change);
  if (why || !inverse) throw new ApiError("conflict", String(why));
  const service = await requireService(workspace, change.service);
  if (service.url !== service_url || (service.connector?.id ?? null) !== connector_id) {
    throw new ApiError(
      "conflict",
      `${service.name} was at ${service_url} when this change was made, and has another address or connector now.`,
    );
  }
  return { ...originals, id, inverse, service };
}

/** A reference may have been written as an id or a name, and be read whole. */
const formsOf = (value: unknown): unknown[] => [
  value,
  ...(isBlank(value) ? [null, "", [], {}] : []),
  ...[undefined, 0, "", [0], [""]].map((written) => asWritten(value, written)),
];

/** The fields whose values are not those of the digests. */
export const fieldsUnlike = (digests: Originals["left"], state: unknown, whole: unknown): string[] =>
  digests.flatMap(([field, digest]) => {
    const value = valueAt(state, field);
    const forms = [value, valueAt(whole, field) ?? value].flatMap(formsOf);
    return forms.some((form) => canonicalDigest([form]) === digest) ? [] : field;
  });

function fieldsOutside({ left }: Undoing, prediction: Prediction): string[] {
  if (prediction.action !== "update") return [];
  return predictedDiff(prediction)
    .map(({ field }) => field)
    .filter((field) => !left.some(([own]) => overlap(field, own)));
}

export function requireExactUndo(undoing: Undoing, prediction: Prediction): void {
  const { before, reads, unread } = prediction;
  const whole = isPlainObject(prediction.whole) ? { ...reads, ...prediction.whole } : prediction.whole;
  if (unread) throw new Refusal(`It cannot be read, to see whether it has changed again. ${unread}`);
  // What is made again has nothing to compare.
  const again =
    prediction.action === "other" || prediction.action === "create"
      ? []
      : fieldsUnlike(undoing.left, before, whole);
  if (
    prediction.action === "update" &&
    again.length > 0 &&
    undoing.was &&
    fieldsUnlike(undoing.was, before, whole).length === 0
  )
    throw new Refusal("It is already as it was before the change.", { isMoot: true });
  if (again.length > 0)
    throw new Refusal(
      `${again.slice(0, 20).join(", ")} changed again since, and an undo would overwrite that.`,
      {
        isOverCounts:
          prediction.action === "delete" && again.every((field) => typeof valueAt(whole, field) === "number"),
      },
    );
  const outside = fieldsOutside(undoing, prediction);
  if (outside.length > 0)
    throw new Refusal(
      `An undo would also change ${outside.slice(0, 20).join(", ")}, which this change did not.`,
    );
}

/** The fields that an undo has not put back. */
export const fieldsNotRestored = (
  { was = [] }: Undoing,
  { action }: Prediction,
  observed: Observed,
): string[] => (action === "update" ? fieldsUnlike(was, observed.state, observed.whole) : []);

/** Predicts a change's inverse. One that repeats whole values gets the present ones for all that it must not change. */
export async function predictUndo(
  workspace: Workspace,
  connection: Connection,
  undoing: Undoing,
  { now, earlier, pending }: { now?: number } & Partial<Pick<Write, "earlier" | "pending">>,
): Promise<{ call: ApiCall; resolved: ResolvedCall; prediction: Prediction }> {
  async function attempt(call: ApiCall) {
    const resolved = { ...(await resolveCall(workspace, undoing.service, call, now)), pending };
    return { call, resolved, prediction: await predict(workspace, connection, resolved, earlier) };
  }
  const first = await attempt(undoing.inverse);
  const { limitedTo, reads = {} } = first.prediction;
  const risksMore = fieldsOutside(undoing, first.prediction).length > 0 || Object.keys(reads).length > 0;
  return limitedTo && risksMore
    ? attempt({ ...first.call, body: limitedTo(undoing.left.map(([field]) => field)) })
    : first;
}
