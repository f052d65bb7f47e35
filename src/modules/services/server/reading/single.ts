// Decides whether a reply in which no list was found is all that there is.

import { isPlainObject } from "es-toolkit";
import type { DescribedPaging } from "../../contract/descriptions.ts";
import type { Paging, Reply } from "../integration.ts";
import { isWebPage } from "./failures.ts";
import { isThing, mayWrapRows, recordsWithin } from "./lists.ts";
import { doubtFrom, mayHaveMore, PART } from "./paging.ts";
import { saysMore, suspectField } from "./signals.ts";
import { totalOf } from "./totals.ts";

const IDENTITY = /^(_?id|uu?id|(host)?name|key|slug)$/i;
const RECORD_HOLDERS = ["metadata", "data", "result"];

const hasIdentity = (value: unknown): boolean =>
  isPlainObject(value) &&
  Object.entries(value).some(([name, field]) => IDENTITY.test(name) && typeof field !== "object");

/** One record or one value. Anything else may be part of a list: lines of text, or rows that are keyed by name. */
function isOneThing(content: unknown): boolean {
  if (typeof content === "string") return !/^<|\n/.test(content.trim());
  if (!isPlainObject(content)) return true;
  const values = Object.values(content);
  const inner = values.length === 1 ? values : RECORD_HOLDERS.map((name) => content[name]);
  return [content, ...inner].some(hasIdentity) && !mayWrapRows(content);
}

export function pagingOfSingle(reply: Reply, described: DescribedPaging | undefined): Paging {
  const { headers, content } = reply;
  if (reply.status === 206) return PART;
  if (isWebPage(reply))
    return { state: "unproven", because: "The reply is a web page, which may not be the data." };

  const object = isPlainObject(content) ? content : {};
  const lists = recordsWithin(object);
  // An object with no identity may be a wrapper around rows that are keyed by their ids.
  const isWrapper = !isThing(object) && Object.values(object).some((value) => typeof value === "object");
  const places = [{ items: [object], wrappers: isWrapper ? [object] : [] }, ...lists];
  if (places.some(({ wrappers }) => saysMore({ headers, wrappers })))
    return {
      state: "cut",
      because: "The reply says that there is more, but it is not a list that can be followed.",
    };

  const countsMore = places.some(
    ({ items, wrappers }) => (totalOf({ headers, wrappers }, items)?.value ?? 0) > items.length,
  );
  const isPagedOperation = described?.counter ?? described?.cursors[0];
  if (countsMore || isPagedOperation || !(isOneThing(content) || described?.isUnpaged))
    return { state: "unproven", because: mayHaveMore(described) };
  const mayBeList = mayWrapRows(object) || typeof content === "string";
  const rows = Math.max(0, ...lists.map(({ items }) => items.length));
  return {
    state: "last",
    doubt: doubtFrom(mayBeList ? suspectField({ headers, wrappers: [object] }, rows, false) : undefined),
  };
}
