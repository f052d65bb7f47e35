// Fits a body that was filled in from a spreadsheet to what NetBox takes.

import { isPlainObject, mapValues, omitBy } from "es-toolkit";
import type { JsonObject } from "../../../../../shared/common.ts";
import { isBlank } from "../../predicting/diff.ts";
import type { Write } from "../../predicting/prediction.ts";
import { valueIn } from "../../predicting/targets.ts";
import { converted } from "../../predicting/values.ts";
import { listOf, readOnce } from "./related.ts";

export const RECORDS = /^\/api\/(?:plugins\/)?[\w-]+\/([\w-]+)\/(?:(\d+)\/)?$/;

const CUSTOM_TYPES: Record<string, string> = {
  text: "string",
  longtext: "string",
  select: "string",
  integer: "number",
  boolean: "boolean",
};

/** A lookup by empty attributes means no record, and a new record's empty field means its default. */
export function withoutEmptyCells(method: string, path: string, body: unknown): unknown {
  const model = RECORDS.exec(path)?.[1];
  if (!model || !isPlainObject(body)) return body;
  const isNothing = (lookup: unknown): boolean =>
    isPlainObject(lookup) && Object.values(lookup).every(isBlank);
  const fields = mapValues(body, (value, field) => {
    if (!listOf(model, String(field))) return value;
    return Array.isArray(value) ? value.filter((each) => !isNothing(each)) : isNothing(value) ? null : value;
  });
  return method === "POST" ? omitBy(fields, (value) => value === null) : fields;
}

/** The description says nothing of custom fields, so their types are read from NetBox. */
export async function withCustomTypes(write: Write): Promise<Write> {
  const { body, request } = write;
  if (!isPlainObject(body) || !isPlainObject(body.custom_fields)) return write;
  const reading = await readOnce(write, "/api/extras/custom-fields/?limit=0&fields=name,type");
  const defined: JsonObject[] = Object(valueIn(reading)).results ?? [];
  const custom_fields = mapValues(body.custom_fields, (value, name) => {
    const type = CUSTOM_TYPES[Object(defined.find((each) => each.name === name)?.type).value];
    return type && typeof value !== "object" ? (converted(value, type) ?? value) : value;
  });
  const typed = { ...body, custom_fields };
  return { ...write, body: typed, request: { ...request, body: JSON.stringify(typed) } };
}
