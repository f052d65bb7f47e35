// Names a target of an API that has no integration, from its path and its fields.

import { attempt, isPlainObject } from "es-toolkit";
import pluralize from "pluralize";
import type { Prediction, Write } from "./prediction.ts";

const NAMING_FIELDS = ["title", "name", "hostname", "display", "display_name", "summary", "username", "slug"];

/** What people call a record. */
export function titleOf(record: unknown): string | undefined {
  if (!isPlainObject(record)) return undefined;
  return NAMING_FIELDS.map((field) => record[field]).find((value) => typeof value === "string" && value);
}

export const nounOf = (segment: string): string => pluralize.singular(segment).replace(/[-_]+/g, " ");

export const segmentsOf = (path: string): string[] =>
  path
    .split("/")
    .filter(Boolean)
    .map((segment) => attempt(() => decodeURIComponent(segment))[1] ?? segment);

/** `/devices/3` is "device #3, R3". A path that ends in no id is given as it is. */
export function nameOfTarget(
  { path, checked }: Pick<Write, "path" | "checked">,
  record: unknown,
): Pick<Prediction, "kind" | "name"> {
  const [collection, id = ""] = segmentsOf(path).slice(-2);
  const title = titleOf(record);
  const endsInId = checked?.operation ? /\}\/?$/.test(checked.operation.name) : /\d/.test(id) || id === title;
  if (!collection || !endsInId) return { kind: "resource", name: title ? `${path}, ${title}` : path };
  const key = /^\d+$/.test(id) ? `#${id}` : id;
  return { kind: nounOf(collection), name: title && title !== id ? `${key}, ${title}` : key };
}

export const kindInCollection = (path: string): string => nounOf(segmentsOf(path).at(-1) ?? "record");
