import { isPlainObject } from "es-toolkit";
import { applyPatch, type Operation, Pointer } from "rfc6902";
import type { JsonObject } from "../../../../shared/common.ts";
import { jsonPatch } from "./diff.ts";
import { onlyAt } from "./general-undo.ts";
import { nameOfTarget } from "./names.ts";
import { type Prediction, Refusal, type Write } from "./prediction.ts";
import { observeAt, pathOf, requireNoRedirect, valueIn } from "./targets.ts";

/** A patch with `copy` or `move` is shown as it is sent. A few copies can make a record of any size. */
const OPERATIONS = ["add", "remove", "replace", "test"];

const isJsonPatch = (body: unknown): body is Operation[] =>
  Array.isArray(body) &&
  body.length > 0 &&
  body.every((item) => OPERATIONS.includes(item?.op) && /^\//.test(item.path));

/** The library would also go through what an object inherits, and change that for every tenant. */
const ownValueAt = (record: unknown, tokens: string[]): unknown =>
  tokens.reduce(
    (parent, token) => (Object.hasOwn(Object(parent), token) ? Object(parent)[token] : undefined),
    record,
  );

/** It passes over these names in a path. */
const SKIPPED = ["__proto__", "constructor", "prototype"];

const tokensOf = (pointer: unknown): string[] => Pointer.fromJSON(String(pointer)).tokens.slice(1);

function patched(record: JsonObject, operations: Operation[]): JsonObject {
  const copy = structuredClone(record);
  for (const operation of operations) {
    const { op, path } = operation;
    const target = tokensOf(path);
    const parent = ownValueAt(copy, target.slice(0, -1));
    const isItem = Array.isArray(parent) && /^(\d{1,6}|-)$/.test(String(target.at(-1)));
    const fits = (isPlainObject(parent) || isItem) && !target.some((token) => SKIPPED.includes(token));
    if (!fits || applyPatch(copy, [operation])[0])
      throw new Refusal(`The operation ${op} at ${path} does not fit the record as it is now.`);
  }
  return copy;
}

/** Gives nothing for another kind of body, or a target that cannot be read. */
export async function predictJsonPatch(write: Write): Promise<Prediction | undefined> {
  const { body, request } = write;
  if (request.method !== "PATCH" || !isJsonPatch(body)) return undefined;
  const { url } = request;
  const reading = await write.read(url);
  requireNoRedirect(url, reading);
  const before = valueIn(reading);
  if (!isPlainObject(before)) return undefined;
  const after = patched(before, body);
  // Only the fields that the patch changes are read back, since others may change by themselves.
  const changed = jsonPatch(before, after).map(({ path }) => tokensOf(path).join("."));
  return {
    action: "update",
    ...nameOfTarget(write, before),
    before,
    after,
    whole: before,
    observe: () => observeAt(write, url, (read) => JSON.parse(JSON.stringify(onlyAt(changed, before, read)))),
    canUndo: true,
    invert: ({ state }) => ({ method: "PATCH", path: pathOf(url), body: jsonPatch(Object(state), before) }),
  };
}
