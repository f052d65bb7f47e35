// NetBox's GraphQL cuts every list at MAX_PAGE_SIZE, and gives no total or sign of it. So a list is read on from an
// offset until a page comes empty.

import { attempt, isPlainObject } from "es-toolkit";
import {
  type DocumentNode,
  type FieldNode,
  Kind,
  parse,
  parseValue,
  print,
  type SelectionNode,
  valueFromASTUntyped,
  visit,
} from "graphql";
import { z } from "zod";
import { parseJson } from "../../../../../core/platform/json.ts";
import { type ServiceRequest, withParam } from "../../http.ts";
import type { List, Paging, Progress, Reply, Single } from "../../integration.ts";

const MAX_TOKENS = 5000;

/** A list that is shorter than this was not cut, on any NetBox that can be used. */
const SMALLEST_CAP = 10;

const Call = z.looseObject({ query: z.string(), variables: z.record(z.string(), z.unknown()).nullish() });

const Pagination = z.object({
  offset: z.number().nullish(),
  limit: z.number().nullish(),
  start: z.number().nullish(),
});

const dataOf = (content: unknown): unknown => (isPlainObject(content) ? content.data : undefined);

/** The list, if the query asked for one and for nothing else. */
function onlyList(content: unknown): unknown[] | undefined {
  const [first, ...others] = Object.values(dataOf(content) ?? {});
  return Array.isArray(first) && others.length === 0 ? first : undefined;
}

function parsed(query = ""): { document?: DocumentNode; selections: SelectionNode[] } {
  const document = attempt(() => parse(query, { maxTokens: MAX_TOKENS }))[1] ?? undefined;
  const operations = document?.definitions.filter((each) => each.kind === Kind.OPERATION_DEFINITION) ?? [];
  return { document, selections: operations.flatMap(({ selectionSet }) => selectionSet.selections) };
}

/** NetBox's schema has only `KIND_list` and `KIND(id: …)` at its top, and never says where a page ends. */
function isFromNetbox({ content, text, request }: Reply): boolean {
  const isOwn = (field: SelectionNode): boolean =>
    field.kind !== Kind.FIELD ||
    /_list$|^__/.test(field.name.value) ||
    Boolean(field.arguments?.some(({ name }) => name.value === "id"));
  return (
    isPlainObject(dataOf(content)) &&
    !text.includes('"pageInfo"') &&
    parsed(request && callIn(request)?.query).selections.every(isOwn)
  );
}

export function graphqlRows(reply: Reply): List | Single | undefined {
  if (!isFromNetbox(reply)) return undefined;
  const items = onlyList(reply.content);
  return items ? { items } : { value: dataOf(reply.content) };
}

function longestList(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const own = Array.isArray(value) && isPlainObject(value[0]) ? value.length : 0;
  return Object.values(value).reduce((longest: number, inner) => Math.max(longest, longestList(inner)), own);
}

/** Every list has the same cap, so only one that is as long as any other can have reached it. */
function doubtAbout(inner: unknown[], longestOther: number): string | undefined {
  const longest = inner.reduce((most: number, each) => Math.max(most, longestList(each)), 0);
  return longest >= Math.max(longestOther, SMALLEST_CAP)
    ? `A list inside the reply has ${longest} entries, and NetBox cuts each at its MAX_PAGE_SIZE (1,000 by default) without saying so. To be sure, ask for that list alone, at the top of a query.`
    : undefined;
}

function callIn({ method, url, body }: ServiceRequest): z.infer<typeof Call> | undefined {
  const { query, variables = "null" } = Object.fromEntries(url.searchParams);
  return Call.safeParse(method === "GET" ? { query, variables: parseJson(variables) } : parseJson(body ?? ""))
    .data;
}

interface Position {
  offset: number;
  next: Partial<ServiceRequest>;
}

/** Where the request began, and the request for what follows its `size` rows. */
function positionOf(request: ServiceRequest, size: number): Position | undefined {
  const call = callIn(request);
  const { document, selections } = parsed(call?.query);
  const [field, ...others] = selections;
  if (!call || !document || field?.kind !== Kind.FIELD || others.length > 0) return undefined;

  const given = field.arguments?.find(({ name }) => name.value === "pagination");
  const { offset, limit, start } =
    Pagination.safeParse(given && valueFromASTUntyped(given.value, call.variables)).data ?? {};
  if (typeof start === "number") return undefined;
  const value = parseValue(`{offset: ${(offset ?? 0) + size}${limit ? `, limit: ${limit}` : ""}}`);
  const moved: FieldNode = {
    ...field,
    arguments: [
      ...(field.arguments ?? []).filter((each) => each !== given),
      { kind: Kind.ARGUMENT, name: { kind: Kind.NAME, value: "pagination" }, value },
    ],
  };
  const changed = visit(document, { Field: (node) => (node === field ? moved : undefined) });

  // A variable that only the old pagination used would now be refused as unused.
  const used = new Set<string>();
  visit(changed, { VariableDefinition: () => false, Variable: ({ name }) => void used.add(name.value) });
  const query = print(
    visit(changed, {
      VariableDefinition: ({ variable }) => (used.has(variable.name.value) ? undefined : null),
    }),
  );
  const next =
    request.method === "GET"
      ? { url: withParam(request.url, "query", query) }
      : { body: JSON.stringify({ ...call, query }) };
  return { offset: offset ?? 0, next };
}

export function graphqlPaging(reply: Reply, { size, rowsSoFar, pagesSoFar }: Progress): Paging | undefined {
  if (!isFromNetbox(reply)) return undefined;
  const { content, request } = reply;
  const list = onlyList(content);
  if (!list) return { state: "last", doubt: doubtAbout([dataOf(content)], 0) };
  const position = request && positionOf(request, size);
  if (!position)
    return {
      state: "unproven",
      because: "NetBox may have more rows. For all of them, write one query with one list, and no `start`.",
    };
  if (pagesSoFar === 1 && position.offset > 0)
    return {
      state: "cut",
      because: "The query starts after the first row. Leave out its offset to get every row.",
    };
  const doubt = doubtAbout(list, rowsSoFar / pagesSoFar);
  return size === 0 ? { state: "last" } : { state: "maybe", next: [position.next], isTrusted: true, doubt };
}
