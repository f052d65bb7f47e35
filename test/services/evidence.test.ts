// What is said of an API that has no integration.
import { describe, expect, test } from "vitest";
import { apiResult, startService, tenantWith } from "../support/service.ts";
import { resultsOf } from "../support/tenant.ts";
import { ALL, from, integer, nextOffset, serving } from "./support.ts";

const ask = async (tenant, tool, args) =>
  resultsOf(await tenant.turn(`/tool ${tool} ${JSON.stringify(args)}`))[0];

test.each([
  ["pages from 0", ({ page = 0 }) => from(page * 10), [integer("page", { minimum: 0, default: 0 })]],
  ["pages from 0, unsaid", ({ pageIndex = 0 }) => from(pageIndex * 10), [integer("pageIndex")]],
  [
    "offsets from 1",
    ({ offset = 1 }) => ({ response: from(offset - 1), version: "1" }),
    [integer("offset", { minimum: 1 })],
  ],
  ["first and max", ({ first }) => from(first), [integer("first"), integer("max")]],
  [
    "an offset that counts pages",
    ({ offset = 0 }) => from(offset * 10),
    [integer("offset", {}, { description: "The page number" })],
  ],
  [
    "404 past the end",
    ({ page = 1 }) => (page > 3 ? undefined : from((page - 1) * 10)),
    [integer("page", { default: 1 })],
  ],
  ["no paging", () => ALL, ["name", integer("site_id")]],
  ["a limit that is not reached", () => ALL, [integer("limit", { default: 100 })]],
  [
    "a start that is said in words",
    ({ startIndex = 1 }) => ({ schemas: ["urn"], totalResults: 25, Resources: from(startIndex - 1) }),
    [integer("startIndex", {}, { description: "The 1-based index" })],
  ],
  [
    "a cursor under another name",
    ({ start_cursor: at }) => ({ results: from(at), next_cursor: nextOffset(at)?.toString() ?? null }),
    ["start_cursor"],
  ],
  ["a total of one page", ({ offset }) => ({ items: from(offset), total: from(offset).length }), ["offset"]],
  [
    "no paging, though the reply links on",
    ({ at }) => ({
      Members: from(at),
      "Members@odata.nextLink": nextOffset(at) && `/things?at=${nextOffset(at)}`,
    }),
    [],
  ],
  [
    "no paging, and a bundle with a list of links",
    ({ at }) => ({
      id: "b",
      link: nextOffset(at) ? [{ relation: "next", url: `/things?at=${nextOffset(at)}` }] : [],
      entry: from(at),
    }),
    [],
  ],
  [
    "a longer list beside it",
    ({ offset }) => ({ users: [...ALL, ...ALL], things: from(offset), count: 25 }),
    ["offset"],
  ],
  [
    "JSON Lines",
    ({ offset }) =>
      new Response(
        from(offset)
          .map((row) => `${JSON.stringify(row)}\n`)
          .join("") || "[]",
        { headers: { "content-type": "application/x-ndjson" } },
      ),
    ["offset"],
  ],
])("a description with %s gives every row once", async (_name, answer, params) => {
  const { read } = await serving(({ query }) => answer(query), params);
  expect(await read()).toMatchObject({ complete: true, data: ALL });
});

test("a 206 is followed by its range, and is cut if that does not work", async () => {
  const { read } = await serving(({ headers, query }) => {
    const start = Number((!query.deaf && /\d+/.exec(headers.range ?? "")) || 0);
    const items = from(start);
    return Response.json(items, {
      status: 206,
      headers: { "content-range": `items ${start}-${start + items.length - 1}/25` },
    });
  });
  expect(await read()).toMatchObject({ complete: true, data: ALL });
  expect(await read({ params: { deaf: 1 } })).toMatchObject({ complete: false, cut: true, row_count: 10 });
});

describe("a list is unproven, and not cut, with", () => {
  test.each([
    ["no description", () => from()],
    ["a parameter that may page", () => from(), [integer("n")]],
    ["a limit that is reached", () => from(), [integer("limit", { default: 10 })]],
    ["a page parameter that is ignored", () => from(), ["page"]],
    [
      "a flag that the description does not mention",
      () => ({ features: from(), exceededTransferLimit: true }),
      [],
    ],
    ["a key to go on from", () => ({ Items: from(), LastEvaluatedKey: { id: 10 } }), []],
    [
      "a total that is only a lower bound",
      () => ({ hits: { total: { value: 10, relation: "gte" }, hits: from() } }),
    ],
    ["rows keyed by id, and described paging", () => ({ a: ALL[0], b: ALL[1] }), ["offset"]],
    [
      "a default page though more were asked for",
      () => from(),
      [integer("limit", { default: 10, maximum: 1000 })],
    ],
    ["an id beside its rows", () => ({ id: "request-1", result: from() })],
    ["a total inside a record", () => ({ id: 1, members: { total: 25, people: from() } }), []],
    ["several lists", () => ({ users: from(), groups: from() })],
    [
      "rows that repeat",
      ({ offset = 0 }) => from(Math.max(offset - 1, 0)).slice(0, offset > 20 ? 0 : 10),
      ["offset"],
    ],
  ])("%s", async (_name, answer, params) => {
    const { read } = await serving(({ query }) => answer(query), params);
    const result = await read();
    expect(result).toMatchObject({
      status: "success",
      complete: false,
      incomplete_because: expect.any(String),
    });
    expect(result.cut).toBeUndefined();
  });
});

test("repeated rows do not count towards a total, and a read that starts late is cut", async () => {
  const { read } = await serving(
    ({ query: { offset = 0, shuffled } }) =>
      shuffled ? { total: 25, items: [from(), from(5), from(20), []][Math.ceil(offset / 10)] } : from(offset),
    ["offset", "shuffled"],
  );
  expect(await read({ params: { shuffled: 1 } })).toMatchObject({
    cut: true,
    row_count: 20,
    incomplete_because: expect.stringContaining("5 rows came on more than one page"),
  });
  expect(await read({ params: { offset: 10 } })).toMatchObject({ cut: true, row_count: 15 });
});

test("an unproven result can be used and says so, and a cut one is refused", async () => {
  const { tenant, read } = await serving(({ query }) => (query.cut ? { total: 25, items: from() } : from()));
  const [unproven, cut] = [(await read()).result_id, (await read({ params: { cut: 1 } })).result_id];
  const uses = (id) => [
    ["compare_results", { left: id, right: id, key: "name" }],
    ["save_table", { result_id: id, name: "things" }],
    ["execute_in_sandbox", { language: "javascript", code: "1", inputs: [id] }],
  ];
  for (const [tool, args] of uses(unproven)) {
    const result = await ask(tenant, tool, args);
    expect(result.status, tool).toBe("success");
    expect(JSON.stringify(result), tool).toContain("not proven to be complete");
  }
  for (const [tool, args] of uses(cut))
    expect(await ask(tenant, tool, args)).toMatchObject({
      status: "error",
      reason: expect.stringContaining("page_size: -1"),
    });
  expect(await tenant.ok("GET", `/results/${unproven}`)).not.toHaveProperty("cut");
  expect(await tenant.ok("GET", `/results/${cut}`)).toMatchObject({ complete: false, cut: true });
});

const html = (text) =>
  new Response(`<!DOCTYPE html><html>${text}</html>`, { headers: { "content-type": "text/html" } });

test("an error or a sign-in page inside a 200 is an error, and a record about a failure is not", async () => {
  const answers = [
    [{ data: { device: null }, errors: [{ message: "No such device." }] }, "No such device."],
    [{ ok: false, error: "invalid_auth" }, "invalid_auth"],
    [{ status: "error", message: "Try later", data: [] }, "Try later"],
    [{ errcode: 40_014, errmsg: "bad token" }, "bad token"],
    [{ jsonrpc: "2.0", id: 1, error: { code: -32_602, message: "Not authorised." } }, "Not authorised."],
    [{ code: 401, msg: "token expired", data: null }, "token expired"],
    [{ status: "REQUEST_DENIED", error_message: "bad key", results: [] }, "bad key"],
    [{ name: "UnauthorizedError", error: "jwt expired" }, "jwt expired"],
    [[{ error: { description: "unauthorized user" } }], "unauthorized user"],
    [new Response('[{"id":1},{"id"', { headers: { "content-type": "application/json" } }), "broken off"],
    [{ job_id: 7, status: "failed" }],
    [{ iface: "eth0", errors: { rx: 0, tx: 2 } }],
    [{ error: { code: 0, message: "success" }, code: 20_000, data: [1] }],
    [html('<form><input type="password"></form>'), "sign-in page"],
    [html("<title>Sign in to your account</title>"), "sign-in page"],
    [{ id: 1, status: "failed", error: "Out of memory" }],
    [{ errors: [], error: null, errcode: 0, items: [1] }],
  ];
  const { read } = await serving(({ query }) => answers[query.at][0]);
  for (const [at, [, words]] of answers.entries())
    expect(await read({ params: { at } })).toMatchObject(
      words ? { status: "error", reason: expect.stringContaining(words) } : { status: "success" },
    );
});

test.each([
  ["a header points past a text", () => new Response("<a/>", { headers: { "x-next-page": "2" } })],
  ["pages outnumber a null link", () => ({ data: from(), next: null, total_pages: 3 })],
  ["one flag contradicts another", () => ({ done: true, rows: from(), truncated: true })],
  ["the total has an unusual name", () => ({ recordsTotal: 25, data: from() }), []],
  ["a later page is an error", ({ page = 1 }) => (page > 1 ? { error: "rate limit" } : from()), ["page"]],
])("a result is cut when %s", async (_name, answer, params) => {
  const { read } = await serving(({ query }) => answer(query), params);
  expect(await read()).toMatchObject({ status: "success", complete: false, cut: true });
});

test("a record whose inner list goes on is cut", async () => {
  const { read } = await serving(() => ({ id: 1, lines: { has_more: true, data: from() } }), []);
  expect(await read()).toMatchObject({ cut: true, data: { id: 1 } });
});

test("an object with a list deep inside it is one object", async () => {
  const pod = { kind: "ServiceAccount", metadata: { name: "a", managedFields: [{ manager: "kubectl" }] } };
  const { read } = await serving(() => pod);
  expect(await read()).toMatchObject({ complete: true, data: pod });
});

test.each([undefined, { secret: "a-long-secret" }])(
  "a reply is decoded by its charset, with auth %j",
  async (auth) => {
    const body = Buffer.from(`[{"site":"Z\xfcrich \xa4"}]`, "latin1");
    const { read } = await serving(
      () => new Response(body, { headers: { "content-type": "application/json; charset=ISO-8859-15" } }),
      [],
      { fields: { auth } },
    );
    expect((await read()).data).toEqual([{ site: "Zürich €" }]);
  },
);

test("lists and objects are written in the described style", async () => {
  const list = { type: "array", items: { type: "string" } };
  const form = {
    schema: { type: "object" },
    encoding: { tags: { style: "deepObject", explode: true }, ids: { explode: false } },
  };
  const parameters = [
    { name: "a", schema: list },
    { name: "b", schema: list, explode: false },
    { name: "c", schema: list, style: "pipeDelimited" },
    { name: "d", schema: { type: "object" }, style: "deepObject" },
    { name: "e", schema: { type: "object" } },
  ].map((parameter) => ({ ...parameter, in: "query" }));
  const descriptions = {
    "/3/openapi.json": {
      openapi: "3.0.3",
      info: {},
      paths: {
        "/things": {
          get: { parameters },
          post: { requestBody: { content: { "application/x-www-form-urlencoded": form } } },
        },
      },
    },
    "/2/openapi.json": {
      swagger: "2.0",
      info: {},
      paths: {
        "/things": {
          get: {
            parameters: [
              { name: "a", in: "query", ...list, collectionFormat: "multi" },
              { name: "b", in: "query", ...list },
            ],
          },
        },
      },
    },
  };
  const service = await startService(
    ({ path, search, body }) =>
      descriptions[path] ??
      (path.endsWith("/things") ? { id: 1, sent: decodeURIComponent(body ?? search) } : undefined),
  );
  const sent = async (tenant, args) => (await apiResult(tenant, { path: "/things", ...args })).data.sent;
  const both = ["x", "y"];

  const openapi = await tenantWith({ url: `${service.url}/3` }, { read_paths: ["/things"] });
  expect(
    await sent(openapi, {
      params: { a: both, b: both, c: both, d: { site: { name: "hq" } }, e: { up: true } },
    }),
  ).toBe("?a=x&a=y&b=x,y&c=x|y&d[site][name]=hq&up=true");
  expect(await sent(openapi, { path: "/things?b=x&b=y" })).toBe("?b=x,y");
  expect(await sent(openapi, { method: "POST", body: { tags: { env: "prod" }, ids: [1, 2] } })).toBe(
    "tags[env]=prod&ids=1,2",
  );
  expect(await sent(await tenantWith({ url: `${service.url}/2` }), { params: { a: both, b: both } })).toBe(
    "?a=x&a=y&b=x,y",
  );
});
