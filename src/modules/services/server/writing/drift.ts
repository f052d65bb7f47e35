// Drift is a change, since the dry run, in what a write reads or touches. Only digests of those values are kept.

import { isEqual, isPlainObject, mapValues, pickBy, union, uniq } from "es-toolkit";
import { canonicalDigest } from "../../../../core/platform/secrets.ts";
import { differences, isBlank, isWithinField, overlap, valueAt, WHOLE } from "../predicting/diff.ts";
import type { Prediction } from "../predicting/prediction.ts";
import { asWritten } from "../predicting/references.ts";
import type { ResolvedCall } from "../resolve.ts";
import type { Originals } from "./change-log.ts";
import { predictedDiff } from "./predict.ts";
import { fieldsUnlike } from "./undo.ts";

const MAX_DIGESTED_FIELDS = 200;

const NAME = "(name)";
const EXISTS = "(exists)";
const CONTENT = "(content)";

export type FieldDigests = Record<string, string>;

export interface Deferred {
  /** Every value that the target had, since it is not known yet which the write will touch. Absent if it was not read. */
  seen?: FieldDigests;
  name?: string;
  /** The fields of its diff. */
  shown: string[];
  ignored: string[];
  /** Fields that hold something which the plan deletes or renames, and so may have lost it. */
  affected: string[];
  /** The earlier writes to the target. What they change is no drift. */
  sharing: number[];
  /** Known once those are sent: the digests of what they left in `ignored` fields, and the texts among that. */
  left?: Originals["left"];
  texts?: string[];
}

/** What a dry run saw. */
export type Basis = {
  /** A digest of the request, so that what is sent is what was approved. */
  request?: string;
  /** The moment that its relative times count from. */
  now?: number;
  touched?: FieldDigests;
  /** In place of `touched`, for a write that earlier ones of its plan may affect. */
  deferred?: Deferred;
  canUndo?: boolean | null;
  /** Every field of the target, by its URL. An edit may touch fields that the first dry run did not. */
  marks?: Record<string, FieldDigests>;
};

export const requestDigest = ({ service, request: { method, url, headers, body } }: ResolvedCall): string =>
  canonicalDigest([method, url.href, headers ?? null, body ?? null, service.connector?.id ?? null]);

const digestOf = (value: unknown): string => canonicalDigest(value ?? null).slice(0, 16);

const digestsOf = (fields: Record<string, unknown>): FieldDigests =>
  mapValues(Object.keys(fields).length > MAX_DIGESTED_FIELDS ? { [CONTENT]: fields } : fields, digestOf);

/** The approver goes by the target's name, so that counts too. */
export function touchedBy(prediction: Prediction): FieldDigests {
  const { before, name, reads } = prediction;
  const read = differences(reads ?? {}, {}).map((change) => [change.field, change.before]);
  const changed =
    before === undefined ? [] : predictedDiff(prediction).map((each) => [each.field, each.before]);
  return {
    ...digestsOf(Object.fromEntries([...read, ...changed])),
    [EXISTS]: digestOf(before !== undefined),
    ...(before !== undefined && { [NAME]: digestOf(name) }),
  };
}

const leavesOf = (value: unknown, field = ""): FieldDigests =>
  Object.fromEntries(
    differences(value, undefined, field).flatMap((leaf) =>
      isBlank(leaf.before) ? [] : [[leaf.field, digestOf(leaf.before)]],
    ),
  );

/** `pending` are the fields that an earlier reply is to fill in, which the prediction may lack. */
export function seenIn(
  { before, whole, reads, name }: Pick<Prediction, "before" | "whole" | "reads" | "name">,
  pending: string[],
): Pick<Deferred, "seen" | "name"> {
  if (before === undefined) return {};
  const later = pending
    .filter((field) => valueAt(before, field) === undefined)
    .map((field) => leavesOf(asWritten(valueAt(whole, field), undefined), field));
  return { seen: Object.assign(leavesOf(reads ?? {}), leavesOf(before), ...later), name: digestOf(name) };
}

function deferredDrift(deferred: Deferred, now: Prediction): string[] {
  const { seen, name, shown, ignored, affected, sharing, left = [], texts = [] } = deferred;
  if (name && now.before === undefined) return sharing.length === 0 ? [EXISTS] : [];
  const isRenamed = name && name !== digestOf(now.name) && !texts.some((text) => now.name.includes(text));
  const renamed = isRenamed ? [NAME] : [];
  if (!seen || now.before === undefined) return renamed;
  function isAsSeen(field: string): boolean {
    const value = valueAt(now.before, field) ?? valueAt(now.reads, field);
    if (affected.includes(field) && (isBlank(value) || value === 0 || Array.isArray(value))) return true;
    const then = pickBy(seen ?? {}, (_, leaf) => field === WHOLE || isWithinField(leaf, field));
    // A related record that was read whole may be given by its id or its name now.
    return (
      isEqual(then, leavesOf(value, field === WHOLE ? "" : field)) ||
      Object.values(then).includes(digestOf(value))
    );
  }
  const touched = [...predictedDiff(now), ...differences(now.reads ?? {}, {})].map(({ field }) => field);
  const others = union(touched, shown).filter((field) => !ignored.some((own) => overlap(field, own)));
  const own = left.filter(([field]) => touched.includes(field) && !affected.includes(field));
  return [
    ...renamed,
    ...fieldsUnlike(own, now.before, now.whole),
    ...others.filter((field) => !isAsSeen(field)),
  ];
}

export function marksOf({ whole, before }: Prediction): FieldDigests {
  const target = isPlainObject(whole) ? whole : before;
  return digestsOf(isPlainObject(target) ? target : { [CONTENT]: target });
}

const differing = (a: FieldDigests, b: FieldDigests): string[] =>
  union(Object.keys(a), Object.keys(b)).filter((field) => a[field] !== b[field]);

/** The fields that have drifted, or nothing if the dry run could not read the target. */
export function driftSince(basis: Basis, url: URL, now: Prediction): string[] | undefined {
  const { touched, deferred, marks } = basis;
  if (deferred) return deferredDrift(deferred, now);
  if (touched) return differing(touched, touchedBy(now));
  const seen = marks?.[url.href];
  if (!seen) return undefined;
  const fields = Object.keys(touchedBy(now));
  const isFlat = Object.keys(Object(now.before)).every((field) => field in Object(now.whole));
  return differing(seen, marksOf(now)).filter(
    (mark) =>
      !isFlat || mark === CONTENT || fields.some((field) => field === CONTENT || isWithinField(field, mark)),
  );
}

/** Fields that differ on every read, such as a request id, unless the write sets them. */
export function volatileIn(first: Prediction, second: Prediction): string[] {
  const set = predictedDiff(first).flatMap(({ field, after }) => (after === undefined ? [] : field));
  return differing(touchedBy(first), touchedBy(second)).filter(
    (field) => !field.startsWith("(") && !set.includes(field),
  );
}

export function driftInWords(fields: string[], { before }: Prediction): string {
  if (fields.includes(EXISTS)) return before === undefined ? "it is gone" : "it now exists";
  const names = uniq(fields.map((field) => field.replace(/^\((.*)\)$/, "$1")));
  return names.slice(0, 20).join(", ");
}
