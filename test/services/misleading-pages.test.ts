// Replies and descriptions whose signs of paging conflict, or mean something else.
import { describe, expect, test } from "vitest";
import { ALL, from, integer, nextOffset, onPage, serving } from "./support.ts";

const OFFSET = integer("offset", { default: 0 });
const PAGE = integer("page", { default: 1 });
const CUT = { status: "success", complete: false, cut: true };

const withHeaders = (headers) => () => Response.json(from(), { headers });
const refusal = (status = 400) => Response.json({ error: "limit must be at most 10" }, { status });
const hasMore = (offset) => nextOffset(offset) !== null;

const readOf = async (answer, params, options) =>
  (await serving(({ query }) => answer(query), params, options)).read();

function expectUnproven(result) {
  expect(result).toMatchObject({
    status: "success",
    complete: false,
    incomplete_because: expect.any(String),
  });
  expect(result.cut).toBeUndefined();
}

function scroll() {
  let at = 0;
  return ({ cursor }) => {
    at = cursor ? at + 10 : 0;
    return { items: from(at), cursor: "scroll-1" };
  };
}

describe("every row comes once, and is complete, with", () => {
  const unlessFiltered = ({ size, count, page }) => (size || count ? [] : from(onPage(page)));
  const nextAsOffset = ({ offset }) => ({
    results: from(offset),
    hasMore: hasMore(offset),
    offset: nextOffset(offset) ?? 25,
  });
  test.each([
    ["a filter named size before per_page", unlessFiltered, [integer("size"), PAGE, integer("per_page")]],
    ["a filter named size alone", unlessFiltered, [integer("size", {}, { description: "In GB" }), PAGE]],
    ["a size in words", unlessFiltered, [{ name: "size", schema: { enum: ["small", "large"] } }, PAGE]],
    ["a switch named count", unlessFiltered, [{ name: "count", schema: { type: "boolean" } }, PAGE]],
    ["an offset that is the next page's", nextAsOffset],
    ["a described offset that is the next page's", nextAsOffset, [OFFSET]],
    [
      "a page number that is the next page's",
      ({ page = 1 }) => ({ items: from(onPage(page)), page: Number(page) + 1 }),
    ],
    [
      "an offset that is the page to return",
      ({ offset = 0 }) => from(offset * 10),
      [{ ...OFFSET, description: "The page to return, starting at 0" }],
    ],
    ["a cursor that stays the same", scroll(), ["cursor"]],
    [
      "a cursor that only repeats the request's",
      ({ cursor }) => ({ items: from(cursor), cursor, next_cursor: nextOffset(cursor) ?? undefined }),
    ],
    [
      "a total that is too low, and a flag",
      ({ offset }) => ({ items: from(offset), total: 20, has_more: hasMore(offset) }),
      [OFFSET],
    ],
    [
      "a total that is a lower bound",
      (query) => ({ hits: { total: { value: 20, relation: "gte" }, hits: from(query.from) } }),
      [integer("from", { default: 0 })],
    ],
    ["a last_page from 0", ({ page = 0 }) => ({ data: from(page * 10), page: Number(page), last_page: 2 })],
    [
      "a flag that is a number",
      ({ offset }) => ({ items: from(offset), has_more: Number(hasMore(offset)) }),
      [],
    ],
    [
      "a flag in a header",
      ({ offset }) => Response.json(from(offset), { headers: { "x-has-more": hasMore(offset) } }),
      [],
    ],
    ["a limit that is refused", ({ offset, limit }) => (limit ? refusal() : from(offset)), [OFFSET, "limit"]],
    [
      "a limit that is refused inside a 200",
      ({ offset, limit }) => (limit ? refusal(200) : from(offset)),
      [OFFSET, integer("limit", { enum: [5, 10] })],
    ],
    [
      "a subtotal of the rows that match",
      ({ page = 1 }) => ({ total: 900, subtotal: 25, page: Number(page), results: from(onPage(page)) }),
    ],
    [
      "recordsFiltered",
      ({ start }) => ({ recordsTotal: 900, recordsFiltered: 25, data: from(start) }),
      [integer("start", { default: 0 })],
    ],
    ["a total_size that counts rows", ({ offset }) => ({ files: from(offset), total_size: 25 })],
    [
      "a last page that leaves its list out",
      ({ pageToken = 0 }) =>
        pageToken > 25
          ? { kind: "list" }
          : { kind: "list", items: from(pageToken), nextPageToken: `${Number(pageToken) + 10}` },
    ],
    [
      "an empty last page whose status is the first's",
      ({ page = 1 }) => ({ code: 0, msg: "ok", took: page, data: page > 3 ? null : from(onPage(page)) }),
      [PAGE],
    ],
    ["an introduction that names a web page", () => ALL, [], { info: { description: "See our home page." } }],
  ])("%s", async (_name, answer, params, options) => {
    expect(await readOf(answer, params, options)).toMatchObject({ complete: true, data: ALL });
  });
});

describe("a result is unproven with", () => {
  const replying = (response) => ({ operation: { responses: { 200: response } } });
  const bounded = { type: "array", maxItems: 10 };
  const ofSchema = (schema) => replying({ content: { "application/json": { schema } } });
  const names = from().map(({ name }) => name);
  const lines = [{ amount: 100 }, { amount: 200 }];
  test.each([
    ["a header that pages", () => from(), [{ name: "X-Page", in: "header" }]],
    ["a described Range", () => from(), [{ name: "Range", in: "header" }]],
    ["paging in the introduction", () => from(), [], { info: { description: "All lists are paginated." } }],
    ["paging in the reply's description", () => from(), [], replying({ description: "A page of things" })],
    ["maxItems", () => from(), [], ofSchema(bounded)],
    ["maxItems in a field", () => ({ items: from() }), [], ofSchema({ properties: { items: bounded } })],
    ["a paging header of no known form", withHeaders({ "x-pagination": "page=1" }), []],
    [
      "a limit that is capped below its maximum",
      () => from(),
      [integer("limit", { default: 5, maximum: 1000 })],
    ],
    ["strings beside a field", () => ({ hosts: names, status: "ok" })],
    ["rows that are keyed by name", () => Object.fromEntries(names.map((name) => [name, { state: "up" }]))],
    ["lines of text", () => new Response(names.join("\n"))],
    ["a total_size in bytes", () => ({ files: ALL, total_size: 1_048_576 }), []],
    ["an invoice's total", () => ({ number: "A-1", total: 360, lines })],
    ["a total in a currency", () => ({ currency: "EUR", total: 360, items: lines })],
    ["a total that its rows add up to", () => ({ total: 300, items: lines })],
    [
      "an empty page with another code",
      ({ page = 1 }) => (page > 1 ? { code: 1, data: [] } : { code: 0, data: from() }),
      [PAGE],
    ],
    [
      "a null page with another status",
      ({ page = 1 }) => (page > 1 ? { ret: 7, data: null } : { ret: 0, data: from() }),
      [PAGE],
    ],
    [
      "a total that is reached, a flag, and a page that fails",
      ({ offset }) => (offset >= 20 ? refusal() : { items: from(offset), total: 20, has_more: true }),
      [OFFSET],
    ],
    [
      "a lower bound that is reached, and a page that fails",
      ({ offset }) =>
        offset >= 20 ? refusal() : { total: { value: 20, relation: "gte" }, items: from(offset) },
      [OFFSET],
    ],
  ])("%s", async (_name, answer, params, options) => {
    expectUnproven(await readOf(answer, params, options));
  });
});

describe("a result is cut with", () => {
  let uptime = 0;
  test.each([
    ["X-Total-Records", withHeaders({ "x-total-records": "25" }), []],
    ["X-Has-More", withHeaders({ "x-has-more": "true" }), []],
    ["X-Pagination", withHeaders({ "x-pagination": '{"TotalCount":25,"HasNext":true}' }), []],
    ["a flag that is text", () => ({ Items: from(), IsTruncated: "true" }), []],
    [
      "an ignored offset, and rows that change and have no id",
      () => ({ total: 30, devices: from().map(({ name }) => ({ name, uptime: ++uptime })) }),
    ],
    [
      "an empty page with another code, where more was promised",
      ({ cursor }) => (cursor ? { code: 1, data: [] } : { code: 0, data: from(), next_cursor: "a" }),
    ],
    [
      "something else in place of the next page",
      ({ cursor }) => (cursor ? { notice: "Slow down" } : { items: from(), next_cursor: "a" }),
    ],
  ])("%s", async (_name, answer, params) => {
    expect(await readOf(answer, params)).toMatchObject({ ...CUT, row_count: 10 });
  });
});

test.each([
  { id: 1, tags: ["a"] },
  { hostname: "r1", uptime: 3 },
  { device: { name: "r1" } },
  { status: "ok", data: { uuid: "a" } },
])("the record %j is complete with no description", async (record) => {
  expect(await readOf(() => record)).toMatchObject({ complete: true, data: record });
});

test.each([undefined, "netbox"])(
  "a total that changes proves nothing, with the preset %s",
  async (preset) => {
    const answer = ({ offset = 0 }) => {
      const rows = offset ? ALL.slice(1) : ALL;
      const next = nextOffset(offset) && `/things?offset=${nextOffset(offset)}`;
      return { count: rows.length, next, results: rows.slice(offset, Number(offset) + 10) };
    };
    const result = await readOf(answer, undefined, { fields: { preset } });
    expectUnproven(result);
    expect(result).toMatchObject({
      row_count: 24,
      incomplete_because: expect.stringContaining("from 25 to 24"),
    });
  },
);

test("a size is sent under an ambiguous name that is described as one, and the caller's own is not dropped", async () => {
  const { service, read } = await serving(
    ({ query }) => (query.size > 100 ? refusal() : from(onPage(query.page))),
    [PAGE, integer("size", {}, { description: "The number of results" })],
  );
  await read();
  expect(service.requests[0].search).toBe("?size=100");
  expect(await read({ params: { size: 500 } })).toMatchObject({ status: "error", http_status: 400 });
});

test("a POST that starts late, or that leaves another list unfinished, is not complete", async () => {
  const connection = (pageInfo) => ({ nodes: from(), pageInfo: { hasNextPage: false, ...pageInfo } });
  const { read } = await serving(
    ({ body }) => body.reply ?? { items: from(20), has_more: false },
    undefined,
    { fields: { read_paths: ["/things"] } },
  );
  const post = (body) => read({ method: "POST", body });
  for (const body of [
    { page: 3 },
    { offset: 20 },
    { variables: { cursor: "c" } },
    { reply: { data: { devices: connection({ hasPreviousPage: true }) } } },
    { reply: { data: { users: connection(), devices: connection({ hasNextPage: true }) } } },
  ])
    expect(await post(body), JSON.stringify(body)).toMatchObject(CUT);
  expectUnproven(await post({ query: '{ devices(after: "c") { id } }' }));
  for (const body of [
    { offset: 0, cursor: null },
    { variables: { first: 10 } },
    { reply: { data: { users: connection({ hasPreviousPage: false }), devices: connection() } } },
  ])
    expect(await post(body), JSON.stringify(body)).toMatchObject({ complete: true });
});
