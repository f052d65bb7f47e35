import { range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { apiResult, startService, tenantWith } from "../support/service.ts";
import { resultsOf } from "../support/tenant.ts";
import { ALL, from, nextOffset, onPage, serving } from "./support.ts";

describe("every page is fetched", () => {
  test.each([
    [
      "a next link that a proxy got wrong",
      ({ offset }) => ({
        count: 25,
        next: nextOffset(offset) && `https://127.0.0.1:1/wrong/things?offset=${nextOffset(offset)}`,
        results: from(offset),
      }),
    ],
    [
      "links.next",
      ({ offset }) => ({
        links: {
          self: "/things",
          next: nextOffset(offset) ? `/things?offset=${nextOffset(offset)}` : undefined,
        },
        buckets: from(offset),
      }),
    ],
    [
      "a Link header",
      ({ page = 1 }) =>
        Response.json(from(onPage(page)), {
          headers:
            page < 3
              ? { link: `</things?page=3>; rel="last", </things?page=${Number(page) + 1}>; rel="next"` }
              : {},
        }),
    ],
    ["a total and an offset", ({ offset }) => ({ total: 25, items: from(offset) })],
    [
      "a total and a page",
      ({ page }) => Response.json(from(onPage(page)), { headers: { "x-total-count": "25" } }),
    ],
    [
      "a count of pages",
      ({ page = 1 }) => ({ data: from(onPage(page)), meta: { page: Number(page), total_pages: 3 } }),
    ],
    ["a cursor", ({ cursor }) => ({ data: from(cursor), next_cursor: nextOffset(cursor)?.toString() ?? "" })],
    [
      "a continue token",
      (query) => ({
        kind: "List",
        metadata: { continue: nextOffset(query.continue)?.toString() },
        items: from(query.continue),
      }),
    ],
    [
      "has_more and the last id",
      ({ starting_after = -1 }) => ({
        data: from(Number(starting_after) + 1),
        has_more: starting_after < 19,
      }),
      ["starting_after"],
    ],
    [
      "any name for the list",
      ({ startAt = 0 }) => ({ expand: "names", startAt: Number(startAt), total: 25, issues: from(startAt) }),
    ],
    [
      "a flag and an offset",
      ({ offset = 0 }) => ({ incidents: from(offset), offset: Number(offset), more: offset < 20 }),
    ],
    [
      "an embedded list",
      ({ at }) => ({
        _embedded: { things: from(at) },
        _links: nextOffset(at) ? { next: { href: `/things?at=${nextOffset(at)}` } } : {},
      }),
    ],
    [
      "a truncated flag",
      ({ page = 1 }) => ({
        sha: "x",
        tree: from(onPage(page)),
        truncated: true,
        page: Number(page),
        total_count: 25,
      }),
    ],
    [
      "result_info",
      ({ page = 1 }) => ({
        result: from(onPage(page)),
        errors: [],
        result_info: { page: Number(page), total_count: 25 },
      }),
    ],
    [
      "paging.next.after",
      ({ after }) => ({
        results: from(after),
        paging: nextOffset(after) ? { next: { after: `${nextOffset(after)}` } } : undefined,
      }),
    ],
    [
      "an offset that is a token",
      ({ offset = "i0" }) => ({
        records: from(offset.slice(1)),
        offset: nextOffset(offset.slice(1)) ? `i${nextOffset(offset.slice(1))}` : undefined,
      }),
    ],
    [
      "NextToken",
      ({ NextToken }) => ({ Things: from(NextToken), NextToken: nextOffset(NextToken)?.toString() }),
    ],
    [
      "pages that count from 0",
      ({ page = 0 }) => ({ content: from(page * 10), number: Number(page), totalPages: 3, last: page >= 2 }),
    ],
    [
      "has_more with no description",
      ({ starting_after = -1 }) => ({
        data: from(Number(starting_after) + 1),
        has_more: starting_after < 19,
      }),
    ],
    [
      "X-Next-Page",
      ({ page = 1 }) =>
        Response.json(from(onPage(page)), { headers: { "x-next-page": page < 3 ? Number(page) + 1 : "" } }),
    ],
    [
      "a total, with pages from 0 that nothing names",
      ({ page = 0 }) => ({ total: 25, items: from(page * 10) }),
    ],
    [
      "a total, with offsets from 1 that nothing names",
      ({ offset = 1 }) => ({ total: 25, items: from(offset - 1) }),
    ],
    ["a described page and no other sign", ({ page }) => from(onPage(page)), ["page", "per_page"]],
    ["a described offset and no other sign", ({ offset }) => from(offset), ["offset", "limit"]],
  ])("by %s", async (_name, answer, params) => {
    const { tenant, read } = await serving(({ query }) => answer(query), params);
    const result = await read();
    expect(result).toMatchObject({
      status: "success",
      http_status: 200,
      complete: true,
      row_count: 25,
      data: ALL,
    });
    expect((await tenant.ok("GET", `/results/${result.result_id}`)).items).toEqual(ALL.map(Object.values));
    expect(await read({ page_size: undefined })).toMatchObject({ complete: false, cut: true, row_count: 10 });
  });
});

test.each([
  [
    "a later page fails",
    ({ offset }) => (offset ? new Response("down", { status: 500 }) : { total: 25, items: from() }),
    /Page 2 failed/,
  ],
  ["the next link loops", () => ({ next: "/things?offset=0", results: from() }), /could not be reached/],
  ["its paging is of no known kind", () => ({ things: from(), nextMarker: "x" }), /could not be reached/],
  ["paging is ignored", () => ({ total: 25, items: from() }), /could not be reached/],
  [
    "there is no end",
    ({ page = 0 }) => ({
      next: `?page=${Number(page) + 1}`,
      results: range(9000).map((n) => `${page}-${n}`),
    }),
    /limit of 50,000 rows/,
  ],
])("a list is not called complete when %s", async (_name, answer, why) => {
  const { read } = await serving(({ query }) => answer(query));
  expect(await read()).toMatchObject({
    status: "success",
    complete: false,
    incomplete_because: expect.stringMatching(why),
  });
});

test("paging by path is followed", async () => {
  const { read } = await serving(({ path }) => {
    const at = /\/at\/(\d+)/.exec(path)?.[1];
    return { results: from(at), next: nextOffset(at) && `/things/at/${nextOffset(at)}?limit=10` };
  });
  expect(await read({ path: "/things/at/0" })).toMatchObject({ complete: true, data: ALL });
});

test("a thing that has a list in it is one thing, and a long id stays whole", async () => {
  const { tenant, read } = await serving(
    () => new Response('{"id": 12345678901234567890, "site": {"name": "hq"}, "items": [1]}'),
  );
  const result = await read();
  expect(result).toMatchObject({ complete: true, data: { id: "12345678901234567890" } });
  expect(await tenant.ok("GET", `/results/${result.result_id}`)).toMatchObject({
    columns: ["id", "site.name", "items"],
    items: [["12345678901234567890", "hq", "[1]"]],
  });
});

test.each([
  ["plain", 'host,value\nR1,007\nR2,"1,5"\n'],
  ["from Excel", "\ufeffhost;value\r\nR1;007\r\n;\r\nR2;1,5\r\n"],
  ["with a title", 'Devices as of today\n\nhost,value\nR1,007\nR2,"1,5"\n'],
])("CSV %s goes behind a handle", async (_name, csv) => {
  const { read } = await serving(() => new Response(csv, { headers: { "content-type": "text/csv" } }), []);
  expect(await read()).toMatchObject({
    row_count: 2,
    complete: true,
    data: [
      { host: "R1", value: "007" },
      { host: "R2", value: "1,5" },
    ],
  });
});

test("a read waits as long as Retry-After says, unless that is too long", async () => {
  const times = [];
  const { read } = await serving(({ query }) =>
    times.push(Date.now()) === 2
      ? ALL
      : new Response("slow down", { status: 429, headers: { "retry-after": query.wait } }),
  );
  expect((await read({ params: { wait: 1 } })).row_count).toBe(25);
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(950);
  expect(await read({ params: { wait: 600 } })).toMatchObject({
    status: "error",
    http_status: 429,
    reason: expect.stringContaining("Retry-After: 600"),
  });
});

test("no path, redirect or link leaves the registered origin and base path", async () => {
  const other = await startService(() => ALL);
  const service = await startService(({ path, query }) => {
    if (query.to) return new Response(null, { status: 302, headers: { location: query.to } });
    return path === "/base/list"
      ? { next: `${other.url}/base/more`, results: [1] }
      : path === "/base/ok"
        ? ALL
        : undefined;
  });
  const tenant = await tenantWith(
    { url: `${service.url}/base` },
    { auth: { type: "bearer", secret: "a-long-secret" } },
  );
  const { host } = new URL(other.url);
  const leaving = [
    ...[
      "/../out",
      "/%2e%2e/out",
      "/a/..%2f..%2fout",
      "/%252e%252e/out",
      "/..;/out",
      "/..\\out",
      "/.\t./out",
      `//${host}/base`,
      `\\\\${host}`,
      `${other.url}/base/ok`,
      `${service.url}/basement`,
    ].map((path) => ({ path })),
    ...[`${other.url}/base/ok`, "/out", "/base/%2e%2e%2fout"].map((to) => ({ path: "/ok", params: { to } })),
    { path: "/ok", params: { _method: "DELETE" } },
  ];
  const values = await tenant.turn(
    script({ calls: leaving.map((args) => ["api_request", { service: "svc", ...args }]) }),
  );
  expect(resultsOf(values).map(({ status }) => status)).toEqual(leaving.map(() => "blocked"));
  expect((await apiResult(tenant, { path: "/list", page_size: -1 })).complete).toBe(false);
  expect((await apiResult(tenant, { path: `@${host}/ok` })).http_status).toBe(404);
  expect(other.requests).toEqual([]);
  expect(service.requests.filter(({ path }) => !path.startsWith("/base/"))).toEqual([]);

  for (const path of ["ok", "/ok", "/base/ok", `${service.url}/base/ok`, "/x?to=/base/ok"])
    expect((await apiResult(tenant, { path })).row_count).toBe(25);
});

test("10,000 devices are compared with a table, and the question finds its agent", async () => {
  const remote = range(3, 10_003).map((n) => ({
    id: n,
    name: `DEV${n}`,
    site: { id: 1, slug: n % 1000 === 0 ? "moved" : "hq", name: "Head Office" },
    primary_ip: { address: `10.0.${n >> 8}.${n & 255}/16` },
  }));
  const { tenant, read } = await serving(({ query: { offset = 0 } }) => ({
    count: remote.length,
    results: remote.slice(Number(offset), Number(offset) + 1000),
  }));
  const sql = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
    SELECT 'dev' || i AS hostname, 'hq' AS site, '10.0.' || (i >> 8) || '.' || (i & 255) AS ip FROM n
    UNION ALL VALUES ('dev7', 'hq', ''), (NULL, '', '')`;
  const args = {
    left: (await tenant.ok("POST", "/sql", { sql })).result_id,
    right: (await read()).result_id,
    key: { left: "hostname", right: "name" },
    fields: ["site", { left: "ip", right: "primary_ip" }],
  };
  const { thread } = await tenant.turn("对比数据库和 NetBox 的设备清单", { agent: "auto" });
  expect((await tenant.sdk.threads.get(thread)).metadata.graph_id).toBe("infra");
  const partial = { ...args, right: (await read({ page_size: undefined })).result_id };
  const steps = [args, partial, { ...args, key: "nope" }].map((each) => call("compare_results", each));
  const [result, ofPart, wrong] = resultsOf(
    await tenant.turn(script(...steps, "done"), { thread, agent: "auto" }),
  );

  expect(result).toMatchObject({
    complete: true,
    row_count: 15,
    counts: { same: 9987, differing: 10, only_left: 2, only_right: 2, duplicate_keys: 1, without_key: 1 },
  });
  expect(result.rows).toContainEqual(["dev1000", "differs", "site", "hq", "moved"]);
  expect(ofPart).toMatchObject({
    status: "error",
    reason: expect.stringContaining("The right result is cut"),
  });
  expect(wrong.reason).toContain("Its columns are: hostname, site, ip");
});

test("a comparison finds the nested column that matches, and takes 1 for true", async () => {
  const { tenant, read } = await serving(() => [
    { name: "R1", site: { slug: "hq", name: "Head Office" }, up: true },
  ]);
  const left = (
    await tenant.ok("POST", "/sql", { sql: "SELECT 'R1' AS name, 'Head Office' AS site, 1 AS up" })
  ).result_id;
  const args = { left, right: (await read()).result_id, key: "name" };
  expect(resultsOf(await tenant.turn(`/tool compare_results ${JSON.stringify(args)}`))[0]).toMatchObject({
    compared: "site = site.name, up",
    rows: [],
  });
});
