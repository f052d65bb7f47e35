// Notices a read that begins after the first page, and so lacks rows even if it reaches the last.

import { isPlainObject } from "es-toolkit";
import type { DescribedPaging } from "../../contract/descriptions.ts";
import { SERVICE_LIMITS } from "../../contract/limits.ts";
import { CURSOR, lettersOf, MAYBE_OFFSET, OFFSET, PAGE } from "../../contract/paging-names.ts";
import type { Reply } from "../integration.ts";
import type { ResolvedCall } from "../resolve.ts";
import { listIn } from "./lists.ts";
import { fieldsAround, flagsEarlier } from "./signals.ts";
import { cut, type Shortfall, unproven } from "./walk.ts";

const STARTS_LATE = cut(
  "The request starts after the first page. Leave out its page, offset or cursor to get every row.",
);

const MAY_START_LATE = unproven(
  "The request may start after the first row. Leave out its page or offset to be sure.",
);

const GRAPHQL_START = /\b(after|offset|skip)\s*:\s*("[^"]|[1-9])/;

/** It is `maybe` if nothing says where pages start. */
function asksLate(
  name: string,
  value: string,
  described: DescribedPaging | undefined,
): "yes" | "maybe" | undefined {
  const [letters, position] = [lettersOf(name), Number(value)];
  const counter = described?.counter?.name === name ? described.counter : undefined;
  if (counter?.start !== undefined) return position > counter.start ? "yes" : undefined;
  if (counter || PAGE.test(letters) || OFFSET.test(letters))
    return position > 1 ? "yes" : position === 1 ? "maybe" : undefined;
  // `after` and `start` are as often filters by time.
  if (MAYBE_OFFSET.test(letters))
    return position > 1 && position < SERVICE_LIMITS.rowsPerRead ? "maybe" : undefined;
  return value && letters !== "after" && CURSOR.test(letters) ? "yes" : undefined;
}

function bodyAsksLate(body: unknown): ("yes" | "maybe" | undefined)[] {
  return [...fieldsAround(isPlainObject(body) ? body : {})].map(([name, value]) => {
    if (typeof value !== "string" && typeof value !== "number") return undefined;
    if (name === "query") return GRAPHQL_START.test(String(value)) ? "maybe" : undefined;
    // In a GraphQL connection, `first` is the size.
    return name === "first" ? undefined : asksLate(name, String(value), undefined);
  });
}

/** An integration knows its own bodies and replies, and where its pages start. */
export function lateStart(
  { request, body, checked, integration }: ResolvedCall,
  first: Reply,
): Shortfall | undefined {
  const inQuery = [...request.url.searchParams].map(([name, value]) =>
    asksLate(name, value, checked?.operation?.paging),
  );
  if (integration) return inQuery.includes("yes") ? STARTS_LATE : undefined;
  const answers = [...inQuery, ...bodyAsksLate(body)];
  if (
    answers.includes("yes") ||
    flagsEarlier({ headers: first.headers, wrappers: listIn(first)?.wrappers ?? [] })
  )
    return STARTS_LATE;
  return answers.includes("maybe") ? MAY_START_LATE : undefined;
}
