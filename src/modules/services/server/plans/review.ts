// One write of a plan as its approver sees it, given the writes before it.

import { uniq } from "es-toolkit";
import { storableText } from "../../../../core/platform/database.ts";
import { newId } from "../../../../core/platform/ids.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { hideInData, hideInText } from "../../../../shared/secrets/index.ts";
import { isWithinField, valueAt, WHOLE } from "../predicting/diff.ts";
import { kindInCollection, nameOfTarget, segmentsOf, titleOf } from "../predicting/names.ts";
import { Missing, type Prediction, Refusal } from "../predicting/prediction.ts";
import { asWritten } from "../predicting/references.ts";
import type { ResolvedCall } from "../resolve.ts";
import { type Basis, requestDigest, touchedApartFrom } from "../writing/drift.ts";
import { basisOf, reviewOf } from "../writing/dry-run.ts";
import { predictedDiff, writeOf } from "../writing/predict.ts";
import {
  clashOf,
  dependenciesOf,
  diffAfter,
  type Footprint,
  footprintOf,
  numbersNeeded,
} from "./dependencies.ts";
import type { Item } from "./expand.ts";
import type { WriteReview } from "./postgres-schema.ts";
import type { Preview, Source } from "./source.ts";

export interface CheckedWrite {
  id: string;
  number: number;
  kind: string;
  review: WriteReview;
  basis: Basis;
  source: Source;
  /** Why an undo leaves this change as it is. */
  whySkipped?: string;
}

export interface Resolved {
  item: Item;
  preview: Preview;
  resolved: ResolvedCall;
}

export interface Predicted extends Resolved {
  prediction?: Prediction;
  refusal?: Refusal;
  /** An undo's own request, if it was fitted to the target's present state. */
  fitted?: { call: Source["call"]; resolved: ResolvedCall };
}

/** All that can be said of a write whose target cannot be read yet. */
function asSent(resolved: ResolvedCall, { undo }: Item): Prediction {
  const { request, body, checked } = resolved;
  const { path } = writeOf(resolved);
  const isPost = request.method === "POST";
  const named = isPost
    ? { kind: kindInCollection(path), name: titleOf(body) ?? "" }
    : nameOfTarget({ path, checked }, undefined);
  const [kind = "", ...name] = undo?.target.split(" ") ?? [];
  return {
    action: request.method === "DELETE" ? "delete" : isPost ? "create" : "update",
    ...(undo ? { kind, name: name.join(" ") } : named),
    before: undefined,
    after: body,
    canUndo: null,
    observe: async () => undefined,
  };
}

/** Adds the fields whose values come from an earlier reply. */
const withPending = (changes: FieldChange[], { pending }: Preview, prediction: Prediction): FieldChange[] => [
  ...changes.filter(
    ({ field }) => !pending.some((each) => field === WHOLE || isWithinField(each.field, field)),
  ),
  ...pending.map((change) => ({
    ...change,
    before:
      valueAt(prediction.before, change.field) ??
      asWritten(valueAt(prediction.whole, change.field), undefined),
  })),
];

/** Throws the refusal, unless the write is to be checked later or is an undo that is left out. */
export function reviewInPlan(write: Predicted, earlier: Footprint[]): CheckedWrite {
  const { item, preview, refusal, fitted } = write;
  const { number, step, undo } = item;
  const prediction = write.prediction ?? { ...asSent(write.resolved, item), ...refusal?.about };
  const predicted = write.prediction || !undo ? predictedDiff(prediction) : undo.diff;
  const changes = withPending(predicted, preview, prediction);
  const footprint = footprintOf(number, write.resolved, prediction, changes);
  const dependencies = dependenciesOf(footprint, earlier, refusal !== undefined);
  const references = Object.values(item.source.references ?? {}).map((each) => each.number);
  const needs = uniq([...references, ...numbersNeeded(dependencies)]).sort((a, b) => a - b);
  const deferred = needs.length > 0;

  const mayLackPending =
    preview.pending.length > 0 && !(refusal instanceof Missing) && prediction.action === "create";
  const isExplained =
    !refusal?.grounds.allowsForEarlier && (numbersNeeded(dependencies).length > 0 || mayLackPending);
  const unexplained = refusal && !isExplained ? refusal.message : undefined;
  const why = unexplained ?? (refusal ? undefined : clashOf(footprint, dependencies));
  if (why && !undo) throw new Refusal(why);
  if (!why) earlier.push(footprint);

  const { call, resolved } =
    fitted && !deferred ? fitted : { call: item.source.call, resolved: write.resolved };
  const sharing = prediction.allowsForEarlier ? [] : dependencies.sharing;
  const review = reviewOf(resolved, prediction, diffAfter(sharing, footprint, preview.body));
  // A write to a part, such as an issue's labels, changes the field of that name.
  const changedEarlier = sharing.flatMap(({ changes, resource }) => [
    ...changes.map(({ field }) => field),
    ...segmentsOf(resource.slice(footprint.resource.length)),
  ]);
  const renamed = earlier.some((other) => isRenamedBy(other, changes));
  const touched = renamed ? {} : touchedApartFrom(prediction, changedEarlier, preview.pending);
  return {
    id: newId(),
    number,
    kind: prediction.kind,
    review: {
      ...review,
      url: preview.restore(review.url),
      target: preview.restore(review.target).replace("#{{", "{{"),
      unchecked: review.unchecked.map((text) => hideInText(preview.restore(text))),
      step,
      body: hideInData(item.source.cells ? preview.body : call.body, resolved.request.url.pathname),
      deferred: deferred && !why,
      needs: why ? [] : needs,
    },
    basis:
      deferred || renamed
        ? { request: requestDigest(resolved), now: resolved.now, touched, isPartial: true }
        : basisOf(resolved, prediction),
    source: { ...item.source, call },
    whySkipped: why && storableText(hideInText(why)),
  };
}

/** Whether an earlier write renames or deletes something that a diff has as a present value. */
const isRenamedBy = ({ action, names }: Footprint, changes: FieldChange[]): boolean =>
  (action === "update" || action === "delete") &&
  names.length > 0 &&
  changes.some(({ before }) => Array.isArray(before) && before.some((value) => names.includes(value)));
