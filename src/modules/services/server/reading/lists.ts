// Finds the list in a reply of an API that has no integration.

import { findKey, isPlainObject, mapValues, maxBy } from "es-toolkit";
import type { JsonObject } from "../../../../shared/common.ts";
import { fieldIn, numberIn, type Signs, saysMore } from "./signals.ts";
import { totalOf } from "./totals.ts";

const MAX_DEPTH = 4;

const LIST_FIELDS = [
  "results",
  "items",
  "data",
  "result",
  "records",
  "value",
  "values",
  "rows",
  "entries",
  "content",
  "list",
];

export interface Found {
  items: unknown[];
  /** The objects that it lies in, outermost first. They may have fields that say how it is paged. */
  wrappers: JsonObject[];
}

/** An object with an identity of its own, such as an issue with labels, is not a wrapper around a list. */
export const isThing = (value: JsonObject): boolean => "id" in value || "name" in value;

function listsIn(value: unknown, wrappers: JsonObject[]): Found[] {
  if (Array.isArray(value)) return [{ items: value, wrappers }];
  if (!isPlainObject(value) || wrappers.length >= MAX_DEPTH || "id" in value) return [];
  if (wrappers.length > 0 && isThing(value)) return [];
  return Object.values(value).flatMap((inner) => listsIn(inner, [...wrappers, value]));
}

function byUsualName(value: unknown, wrappers: JsonObject[]): Found | undefined {
  if (Array.isArray(value)) return { items: value, wrappers };
  if (!isPlainObject(value) || "id" in value || wrappers.length > 1) return undefined;
  return LIST_FIELDS.map((field) => byUsualName(value[field], [...wrappers, value])).find(Boolean);
}

/** Nothing but plain values stands beside the list, so taking it for the rows loses no other data. */
const standsAlone = ({ items, wrappers }: Found): boolean =>
  wrappers.every(
    (wrapper) =>
      !isThing(wrapper) &&
      (Object.keys(wrapper).length === 1 ||
        (items.every(isPlainObject) &&
          Object.values(wrapper).filter((field) => typeof field === "object" && field !== null).length ===
            1)),
  );

const isPaged = (signs: Signs): boolean =>
  saysMore(signs) !== undefined || (totalOf(signs, []) ?? numberIn(fieldIn(signs, "count"))) !== undefined;

/** The list at the same place as on an earlier page. A last page often has nothing else to tell it by. */
function listAsIn(earlier: Found, content: unknown): Found | undefined {
  const chain = [...earlier.wrappers, earlier.items];
  const wrappers: JsonObject[] = [];
  let inner = content;
  for (const [at, wrapper] of earlier.wrappers.entries()) {
    if (!isPlainObject(inner)) return undefined;
    wrappers.push(inner);
    inner = inner[findKey(wrapper, (value) => value === chain[at + 1]) ?? ""];
  }
  // Go writes an empty list as null, and Google leaves it out. A reply with new fields in its place is something else.
  const isLeftOut =
    inner === undefined &&
    wrappers.every((wrapper, at) =>
      Object.keys(wrapper).every((name) => name in (earlier.wrappers[at] ?? {})),
    );
  const items = inner === null || isLeftOut ? [] : inner;
  return Array.isArray(items) ? { items, wrappers } : undefined;
}

/** Finds the list in each page of one read. */
export function listFinder(): typeof listIn {
  let first: Found | undefined;
  return (reply) => {
    if (first) return listAsIn(first, reply.content);
    first = listIn(reply);
    return first;
  };
}

/** The list that a reply is, or wraps. Of several, it is the one that the path names, or else the first of records. */
export function listIn({
  headers,
  content,
  path = "",
}: {
  headers: Headers;
  content: unknown;
  path?: string;
}): Found | undefined {
  const signsOf = ({ wrappers }: Found): Signs => ({ headers, wrappers });
  const candidates = [
    ...listsIn(content, []).filter((found) => standsAlone(found) || isPaged(signsOf(found))),
    // A page may have an id of its own, as a FHIR bundle has.
    ...recordsWithin(content).filter((found) => found.wrappers[0] === content && saysMore(signsOf(found))),
  ];
  const nameOf = ({ items, wrappers }: Found): string =>
    findKey(wrappers.at(-1) ?? {}, (value) => value === items) ?? "";
  const data = candidates.filter((found) => !/links?$/i.test(nameOf(found)));
  return (
    byUsualName(content, []) ??
    data.find((found) => path.split("/").includes(nameOf(found))) ??
    data.find(({ items }) => isPlainObject(items[0])) ??
    maxBy(data, ({ items }) => items.length)
  );
}

/** The lists of records in an object that is not itself a list's wrapper, each with the object that holds it. */
export function recordsWithin(value: unknown, depth = 0): Found[] {
  if (!isPlainObject(value) || depth >= MAX_DEPTH) return [];
  return Object.values(value).flatMap((inner) =>
    Array.isArray(inner) && isPlainObject(inner[0])
      ? { items: inner, wrappers: [value] }
      : recordsWithin(inner, depth + 1),
  );
}

/** Whether what an object holds may be a list that was asked for, and not the parts of one thing. */
export function mayWrapRows(content: unknown): boolean {
  if (!isPlainObject(content)) return false;
  const lists = isThing(content)
    ? LIST_FIELDS.map((field) => content[field])
    : listsIn(content, []).map(({ items }) => items);
  const values = Object.values(content);
  const isKeyed = values.length > 1 && values.every((value) => isPlainObject(value) && isThing(value));
  return isKeyed || lists.some((list) => Array.isArray(list) && isPlainObject(list[0]));
}

/** What a reply holds beside its list. */
export function envelopeOf(content: unknown, list: unknown[]): unknown {
  if (content === list) return undefined;
  return isPlainObject(content) ? mapValues(content, (inner) => envelopeOf(inner, list)) : content;
}
