// A record's writable fields as they are written, and what a body makes of them. NetBox has no dry run to say.

import { difference, isEqual, isPlainObject, mapValues, pick, union } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { Refusal, type Write } from "../../predicting/prediction.ts";
import { asWritten } from "../../predicting/references.ts";
import { asStored } from "./addresses.ts";
import { findRelated, isRelated, listOf } from "./related.ts";

/** These go with a write, and are no part of the record. */
const INSTRUCTIONS = ["changelog_message", "add_tags", "remove_tags"];

const inOrder = (ids: unknown[]): unknown[] => ids.toSorted((a, b) => Number(a) - Number(b));

const isChoice = (value: unknown): value is JsonObject =>
  isPlainObject(value) && isEqual(Object.keys(value).sort(), ["label", "value"]);

function written(value: unknown): unknown {
  if (isRelated(value)) return value.id;
  if (isChoice(value)) return value.value;
  // A cable's end has the whole record beside its id.
  if (isPlainObject(value) && "object_type" in value && "object_id" in value)
    return pick(value, ["object_type", "object_id"]);
  if (!Array.isArray(value)) return value;
  return value.every(isRelated) ? inOrder(value.map(written)) : value.map(written);
}

export const stateOf = (record: JsonObject, writable: string[]): JsonObject =>
  mapValues(pick(record, writable), (value, field) =>
    field === "custom_fields"
      ? mapValues(Object(value), written)
      : field === "local_context_data"
        ? value
        : written(value),
  );

/** What people call each related record, by `field id`. */
export type Labels = Map<string, string>;

export function addLabels(labels: Labels, record: JsonObject): void {
  for (const [field, value] of Object.entries(record))
    for (const each of [value].flat().filter(isRelated)) labels.set(`${field} ${each.id}`, each.display);
}

export function inWords(labels: Labels, field: string, value: unknown): string | undefined {
  const names = [value].flat().map((id) => labels.get(`${field} ${id}`));
  return names.length > 0 && !names.includes(undefined) ? names.join(", ") : undefined;
}

export interface Model {
  /** Such as `devices`. */
  name: string;
  writable: string[];
}

/** NetBox skips a field that it does not know or that is read-only, and answers as if all were well. */
function requireWritable({ writable }: Model, body: JsonObject, record: JsonObject | undefined): void {
  const ignored = Object.keys(body).filter(
    (field) =>
      !writable.includes(field) && !INSTRUCTIONS.includes(field) && !isEqual(body[field], record?.[field]),
  );
  if (ignored.length > 0)
    throw new Refusal(`NetBox would ignore ${ignored.join(", ")}. It takes ${writable.join(", ")}.`, {
      allowsForEarlier: true,
    });
  const known = record && Object.keys(Object(record.custom_fields));
  const unknown = known ? difference(Object.keys(Object(body.custom_fields)), known) : [];
  if (unknown.length > 0)
    throw new Refusal(
      `There is no custom field ${unknown.join(", ")}. This record has ${known?.join(", ") || "none"}.`,
    );
}

export interface Applied {
  after: JsonObject;
  /** Puts a record in the form of `after`, where a reference that could not be looked up stays as it was given. */
  stateOf(record: JsonObject): JsonObject;
}

export async function applyBody(
  write: Write,
  model: Model,
  body: JsonObject,
  record: JsonObject | undefined,
  labels: Labels,
): Promise<Applied> {
  requireWritable(model, body, record);
  const unresolved: string[] = [];
  async function resolve(field: string, value: unknown): Promise<unknown> {
    const list = listOf(model.name, field);
    if (value === null) return null;
    if (!list) {
      if (isPlainObject(value) && !isRelated(value) && !/_data$|^data$/.test(field)) unresolved.push(field);
      const plain = written(value);
      const isIds = Array.isArray(plain) && plain.every((id) => typeof id === "number");
      return isIds ? inOrder(plain) : typeof plain === "string" ? asStored(field, plain.trim()) : plain;
    }
    const ids: number[] = [];
    for (const given of [value].flat()) {
      const found = await findRelated(write, list, field, given);
      if (!found) return unresolved.push(field) && value;
      labels.set(`${field.replace(/^(add|remove)_/, "")} ${found.id}`, found.display);
      ids.push(found.id);
    }
    return Array.isArray(value) ? inOrder(union(ids, [])) : ids[0];
  }

  const sent: JsonObject = {};
  for (const [field, value] of Object.entries(pick(body, [...model.writable, ...INSTRUCTIONS])))
    if (field !== "custom_fields") sent[field] = await resolve(field, value);
  const inForm = (read: JsonObject): JsonObject => ({
    ...stateOf(read, model.writable),
    ...mapValues(pick(read, unresolved), (value, field) => asWritten(value, body[field])),
    ...("custom_fields" in read && {
      custom_fields: mapValues(Object(read.custom_fields), (value, name) => {
        const given = Object(body.custom_fields)[name];
        return isRelated(value) && isPlainObject(given) && !isRelated(given)
          ? asWritten(value, given)
          : written(value);
      }),
    }),
  });
  const before = record ? inForm(record) : {};
  const { changelog_message, add_tags, remove_tags, ...fields } = sent;
  const after = { ...before, ...fields };
  if (add_tags || remove_tags) {
    const [had = [], added = [], removed = []] = [after.tags, add_tags, remove_tags] as unknown[][];
    after.tags = inOrder(difference(union(had, added), removed));
  }
  if (body.custom_fields)
    after.custom_fields = {
      ...Object(before.custom_fields),
      ...mapValues(Object(body.custom_fields), written),
    };
  return { after, stateOf: inForm };
}
