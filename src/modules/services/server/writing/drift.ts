// Drift is a change, since the dry run, in what a write reads or touches. Only digests of those values are kept.

import { isPlainObject, mapValues, pickBy, union, uniq } from "es-toolkit";
import { canonicalDigest } from "../../../../core/platform/secrets.ts";
import type { FieldChange } from "../../../../shared/approvals.ts";
import { differences, isWithinField, valueAt } from "../predicting/diff.ts";
import type { Prediction } from "../predicting/prediction.ts";
import type { ResolvedCall } from "../resolve.ts";
import { predictedDiff } from "./predict.ts";

const MAX_DIGESTED_FIELDS = 200;

const NAME = "(name)";
const EXISTS = "(exists)";
const CONTENT = "(content)";

export type FieldDigests = Record<string, string>;

/** What a dry run saw. */
export type Basis = {
  /** A digest of the request, so that what is sent is what was approved. */
  request?: string;
  /** The moment that its relative times count from. */
  now?: number;
  touched?: FieldDigests;
  /** Earlier writes of the plan change the target, so only the fields in `touched` are held to the dry run. */
  isPartial?: boolean;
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

/** The same with the fields that are still to be filled in, and less those that earlier writes change. */
export function touchedApartFrom(
  prediction: Prediction,
  fields: string[],
  pending: FieldChange[],
): FieldDigests {
  if (prediction.before === undefined) return {};
  // A related record may be read in another form once the value that replaces it is known.
  const plain = pending.filter(({ field }) => {
    const value = valueAt(prediction.before, field) ?? valueAt(prediction.whole, field);
    return typeof value !== "object" || value === null;
  });
  const digests = plain.map(({ field }) => [
    field,
    digestOf(valueAt(prediction.before, field) ?? valueAt(prediction.whole, field)),
  ]);
  return pickBy(
    { ...touchedBy(prediction), ...Object.fromEntries(digests) } as FieldDigests,
    (_, field) =>
      !field.startsWith("(") && !fields.some((own) => isWithinField(field, own) || isWithinField(own, field)),
  ) as FieldDigests;
}

export function marksOf({ whole, before }: Prediction): FieldDigests {
  const target = isPlainObject(whole) ? whole : before;
  return digestsOf(isPlainObject(target) ? target : { [CONTENT]: target });
}

const differing = (a: FieldDigests, b: FieldDigests): string[] =>
  union(Object.keys(a), Object.keys(b)).filter((field) => a[field] !== b[field]);

/** The fields that have drifted, or nothing if the dry run could not read the target. */
export function driftSince(basis: Basis, url: URL, now: Prediction): string[] | undefined {
  const { touched, isPartial, marks } = basis;
  if (touched && isPartial)
    return Object.keys(touched).filter(
      (field) => touched[field] !== digestOf(valueAt(now.before, field) ?? valueAt(now.reads, field)),
    );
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
