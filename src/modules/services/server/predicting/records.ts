// Finds a record's own data in what an API with no integration gives.

import { isEqual, isPlainObject } from "es-toolkit";

/** Some APIs wrap what they give, as in `{"data": {"id": 3}}`, and take a bare record. `sent` shows if this one does. */
export function recordIn(read: unknown, sent?: unknown): unknown {
  if (!isPlainObject(read) || "id" in read || Object.keys(Object(sent)).some((field) => field in read))
    return read;
  const [record, another] = Object.values(read).filter((value) => isPlainObject(value) && "id" in value);
  const isOnlyAWrapper = Object.keys(read).length === 1 || read.data === record || read.result === record;
  return record && !another && isOnlyAWrapper ? record : read;
}

const SET_BY_ANY_WRITE =
  /^(last_?)?(updated|modified|changed)(_?(at|on|time|date|by))?$|^_?(etag|rev|revision|(lock|resource)_?version)$/i;

const isSetByAnyWrite = (field: string, value: unknown): boolean =>
  SET_BY_ANY_WRITE.test(field) || (field === "version" && typeof value === "number");

/** Leaves out fields such as `updated_at`, which no undo can put back, unless `sent` changes them from `read`. */
export function withoutStamps(value: unknown, sent: unknown, read: unknown): unknown {
  if (!isPlainObject(value)) return value;
  const fields = Object.entries(value).flatMap(([field, inner]) => {
    const [given, present] = [Object(sent)[field], Object(read)[field]];
    const isSet = given !== undefined && !isEqual(given, present);
    return isSetByAnyWrite(field, inner) && !isSet ? [] : [[field, withoutStamps(inner, given, present)]];
  });
  return Object.fromEntries(fields);
}

/** The stamps that a request carries, as they now are. A service may want them back, to detect a conflict. */
export function stampsIn(record: unknown, sent: unknown): object {
  const fields = Object.entries(Object(record));
  return Object.fromEntries(
    fields.filter(([field, value]) => isSetByAnyWrite(field, value) && field in Object(sent)),
  );
}
