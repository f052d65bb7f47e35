import { isPlainObject, mapValues, pick } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";
import { differences, isWithinField, joinField, merged, mergePatch, WHOLE } from "./diff.ts";
import type { Inverse, Observed, Prediction, TargetState, Write } from "./prediction.ts";
import { stampsIn } from "./records.ts";
import { asWritten } from "./references.ts";
import { parentPath, pathOf } from "./targets.ts";

const unknownFields = (state: unknown): string[] =>
  isPlainObject(state)
    ? Object.entries(state).flatMap(([field, value]) =>
        value === undefined ? field : unknownFields(value).map((inner) => joinField(field, inner)),
      )
    : [];

/** `wanted` at the given fields, and `current` everywhere else. */
export function onlyAt(fields: string[], current: unknown, wanted: unknown, prefix = ""): unknown {
  if (fields.includes(prefix || WHOLE)) return wanted;
  if (prefix && !fields.some((field) => isWithinField(field, prefix))) return current;
  const [is, to]: JsonObject[] = [Object(current), Object(wanted)];
  return mapValues({ ...is, ...to }, (_, key) =>
    onlyAt(fields, is?.[key], to?.[key], joinField(prefix, String(key))),
  );
}

/** Nested values go back whole, in case the service replaces them. One that was seen to merge needs nulls too. */
function patchBack(before: unknown, after: unknown, isMerged: boolean): unknown {
  if (!isPlainObject(before) || !isPlainObject(after)) return before;
  const patch = mergePatch(after, before);
  const whole = pick(before, Object.keys(patch));
  return isMerged ? merged(whole, patch) : whole;
}

/** The POST that would make a deleted record again under a new id, if the description lists its writable fields. */
async function recreation(write: Write, deleted: unknown): Promise<Inverse | undefined> {
  if (!isPlainObject(deleted) || write.request.body) return undefined;
  const call = { method: "POST", path: parentPath(write.request.url) } as const;
  const writable = (await write.check(call))?.operation?.writableFields ?? [];
  const fields = writable.filter((field) => deleted[field] != null);
  const body = mapValues(pick(deleted, fields), (value) => asWritten(value, undefined));
  const isValid = fields.length > 0 && !(await write.check({ ...call, body }))?.problems.length;
  return isValid ? { ...call, body } : undefined;
}

type Undoing = Pick<Prediction, "canUndo" | "undoNote" | "invert">;

export async function undoingOf(
  write: Write,
  reading: TargetState,
  before: unknown,
  leftOut: string[],
): Promise<Undoing> {
  const { request, checked } = write;
  const { method, url } = request;
  const never = (undoNote: string): Undoing => ({ canUndo: false, undoNote });
  if (method === "DELETE") {
    const inverse = await recreation(write, before);
    if (!inverse) return never("No request is known that makes it again.");
    const undoNote =
      "An undo makes it again under a new id, without anything that was deleted along with it.";
    return { canUndo: true, undoNote, invert: () => inverse };
  }
  if (method === "PUT" && reading.state === "absent" && checked?.methods.includes("DELETE") !== false) {
    const invert: Prediction["invert"] = ({ whole }) =>
      whole === undefined ? undefined : { method: "DELETE", path: pathOf(url) };
    return { canUndo: checked ? true : null, invert };
  }
  if (reading.state !== "found") return never("Its present state is not known.");
  const unknown = isPlainObject(before) ? Object.keys(before).filter((key) => before[key] === undefined) : [];
  if (unknown.length > 0) return never(`The service does not give the present ${unknown.join(", ")}.`);
  const same = method as "PUT" | "PATCH";
  if (Array.isArray(write.body) !== Array.isArray(before))
    return never("The request is not in the form that the service gives back.");
  if (
    (await write.check({ method: same, path: pathOf(url), body: merged(write.body, before) }))?.problems
      .length
  )
    return never("By its description, the API does not take the present values.");
  function invert({ state, whole, url: now = url }: Observed): Inverse {
    const lost = differences(before, state).some(({ field }) => leftOut.includes(field));
    const isMerged =
      /merge-patch/.test(request.headers?.["content-type"] ?? "") || (leftOut.length > 0 && !lost);
    // A rename changes the target's URL. The read-back followed any redirect, so use the URL that it ended at.
    const body = same === "PUT" ? before : patchBack(before, state, isMerged);
    return { method: same, path: pathOf(now), body: merged(stampsIn(whole, write.body), body) };
  }
  const added = unknownFields(before);
  return added.length > 0 && same === "PATCH"
    ? { canUndo: null, undoNote: `The service may have no way to remove ${added.join(", ")} again.`, invert }
    : { canUndo: true, invert };
}
