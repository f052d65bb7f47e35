// One write of a plan as its approver sees it, given the writes before it.

import { uniq } from "es-toolkit";
import { storableText } from "../../../../core/platform/database.ts";
import { newId } from "../../../../core/platform/ids.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { hideInData, hideInText } from "../../../../shared/secrets/index.ts";
import { differences, isWithinField, valueAt, WHOLE } from "../predicting/diff.ts";
import { kindInCollection, nameOfTarget, segmentsOf, titleOf } from "../predicting/names.ts";
import { Missing, type Prediction, Refusal } from "../predicting/prediction.ts";
import { asWritten } from "../predicting/references.ts";
import type { ResolvedCall } from "../resolve.ts";
import { type Basis, type Deferred, seenIn } from "../writing/drift.ts";
import { basisOf, reviewOf } from "../writing/dry-run.ts";
import { predictedDiff, writeOf } from "../writing/predict.ts";
import { diffAfter, SHOWN_AS_SENT } from "./deferred-diff.ts";
import {
  clashOf,
  type Dependencies,
  dependenciesOf,
  type Footprint,
  fieldsAffectedBy,
  footprintOf,
  numbersNeeded,
} from "./dependencies.ts";
import type { Item } from "./expand.ts";
import type { WriteReview } from "./postgres-schema.ts";
import type { Preview, Source } from "./source.ts";

export const FAILS_FOR_NOW =
  "Its dry run fails now, and the plan stops here unless an earlier write mends that.";

export interface CheckedWrite {
  id: string;
  number: number;
  kind: string;
  /** How many earlier writes have the same target. */
  repeats: number;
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
    ...(undo && request.method !== "DELETE" ? { kind, name: name.join(" ") } : named),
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

/** The counts and lists of a thing, which change along with what uses it. */
const talliesIn = ({ before, reads }: Prediction): string[] =>
  [before, reads ?? {}]
    .flatMap((state) => differences(state, {}))
    .flatMap(({ field, before }) => (typeof before === "number" || Array.isArray(before) ? field : []));

/** The writes that have been reviewed so far. */
export interface Earlier {
  footprints: Footprint[];
  /** The undos that are left out though their changes stand. */
  stuck: Set<number>;
}

/** Why the write cannot be part of the plan, if it cannot. */
function objectionTo(
  { item, preview, refusal }: Predicted,
  footprint: Footprint,
  dependencies: Dependencies,
  { stuck }: Earlier,
): string | undefined {
  const undoNeeds = item.undo?.needs ?? [];
  const blocker = undoNeeds.find((number) => stuck.has(number));
  if (blocker) return `Write ${blocker} cannot be made, and what it would undo depends on this.`;
  if (!refusal) return clashOf(footprint, dependencies);
  const mayLackPending =
    preview.pending.length > 0 && !(refusal instanceof Missing) && footprint.action === "create";
  const mayBeEmptied = undoNeeds.length > 0 && refusal.grounds.isOverCounts;
  const mayBeExplained = mayLackPending || mayBeEmptied || numbersNeeded(dependencies).length > 0;
  return mayBeExplained && !refusal.grounds.allowsForEarlier ? undefined : refusal.message;
}

/** Throws the refusal, unless the write is to be checked later or is an undo that is left out. */
export function reviewInPlan(write: Predicted, earlier: Earlier): CheckedWrite {
  const { item, preview, refusal, fitted } = write;
  const { number, step, undo } = item;
  const prediction = write.prediction ?? { ...asSent(write.resolved, item), ...refusal?.about };
  // An undo goes back through states that were seen, so the reverse of its change is what it will do.
  const reversal = prediction.action === "delete" ? undefined : undo?.diff;
  const predicted = (!write.prediction && reversal) || predictedDiff(prediction);
  const changes = withPending(predicted, preview, prediction);
  const footprint = footprintOf(number, write.resolved, prediction, changes);
  const dependencies = dependenciesOf(footprint, earlier.footprints, refusal !== undefined);
  const why = objectionTo(write, footprint, dependencies, earlier);
  if (why && !undo) throw new Refusal(why);

  const references = Object.values(item.source.references ?? {}).map((each) => each.number);
  const needs = uniq([...references, ...numbersNeeded(dependencies), ...(undo?.needs ?? [])]).sort(
    (a, b) => a - b,
  );
  const sharing = prediction.allowsForEarlier ? [] : dependencies.sharing;
  const { call, resolved } =
    fitted && sharing.length === 0 ? fitted : { call: item.source.call, resolved: write.resolved };
  const adjusted =
    (sharing.length > 0 && reversal) ||
    (write.prediction && diffAfter(sharing, footprint, resolved, prediction.before));
  const affected = fieldsAffectedBy(earlier.footprints, footprint);
  if (!why) earlier.footprints.push({ ...footprint, changes: adjusted ?? changes });
  else if (!(refusal instanceof Missing || refusal?.grounds.isMoot)) earlier.stuck.add(number);

  const review = reviewOf(resolved, prediction, adjusted ?? changes);
  const notes = [
    refusal && !undo && !(refusal instanceof Missing) && `${FAILS_FOR_NOW} ${refusal.message}`,
    adjusted && !undo && prediction.action !== "delete" && SHOWN_AS_SENT,
    ...review.unchecked,
  ];
  const deferred = needs.length > 0 || affected.length > 0;
  const basis = basisOf(resolved, prediction);
  function held(): Deferred {
    // An undo is held to what its change left, whatever the dry run saw.
    const before = undo ? undefined : (prediction.before ?? refusal?.grounds.before);
    const { seen, name } = seenIn(
      { ...prediction, before },
      preview.pending.map(({ field }) => field),
    );
    // A write to a part, such as an issue's labels, changes the field of that name.
    const parts = sharing.flatMap(({ resource }) =>
      segmentsOf(resource.slice(footprint.resource.length)).slice(0, 1),
    );
    const mayBeRecounted = prediction.action === "delete" && dependencies.users.length + parts.length > 0;
    return {
      seen,
      name: write.prediction || refusal?.about ? name : undefined,
      shown: changes.flatMap((change) => (change.before === undefined ? [] : change.field)),
      ignored: [...parts, ...(mayBeRecounted ? talliesIn(prediction) : [])],
      affected,
      sharing: sharing.map((other) => other.number),
    };
  }
  return {
    id: newId(),
    number,
    kind: prediction.kind,
    repeats: dependencies.sharing.filter(({ resource }) => resource === footprint.resource).length,
    review: {
      ...review,
      url: preview.restore(review.url),
      target: preview.restore(review.target).replace("#{{", "{{"),
      unchecked: notes.flatMap((text) => (text ? hideInText(preview.restore(text)) : [])),
      step,
      body: hideInData(item.source.cells ? preview.body : call.body, resolved.request.url.pathname),
      deferred: deferred && !why,
      needs: why ? [] : needs,
    },
    basis: deferred ? { ...basis, touched: undefined, deferred: held() } : basis,
    source: { ...item.source, call },
    whySkipped: why && storableText(hideInText(why)),
  };
}
