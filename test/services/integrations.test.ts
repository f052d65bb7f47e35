// What the real programs that run here cannot show.
import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { apiResult, startService, tenantWith } from "../support/service.ts";
import { modelRequests, resultsOf } from "../support/tenant.ts";

test("a Prometheus that has limit is not sent one unasked, and what it truncates is cut", async () => {
  const parameters = ["query", "limit"].map((name) => ({ name, in: "query", schema: { type: "string" } }));
  const description = {
    openapi: "3.1.0",
    info: { title: "Prometheus API" },
    servers: [{ url: "/api/v1" }],
    paths: { "/query": { get: { parameters } } },
  };
  const service = await startService(({ path, query: { limit = 350, query } }) => {
    if (path === "/api/v1/openapi.yaml") return description;
    const result = range(Math.min(limit, 350)).map((n) => ({ metric: { n: String(n) }, value: [1, "0.5"] }));
    const warnings =
      limit < 350
        ? ["results truncated due to limit"]
        : query === "remote"
          ? ["a store timed out"]
          : undefined;
    return path === "/api/v1/query"
      ? { status: "success", data: { resultType: "vector", result }, warnings, infos: ["a remark"] }
      : undefined;
  });
  const tenant = await tenantWith(service);
  const read = (query, page_size) => apiResult(tenant, { path: "/query", params: { query }, page_size });
  expect(await read("up", -1)).toMatchObject({ complete: true, row_count: 350, warnings: ["a remark"] });
  expect(await read("up", 100)).toMatchObject({ complete: false, cut: true, row_count: 100 });
  expect(await read("remote")).toMatchObject({
    complete: false,
    warnings: ["a store timed out", "a remark"],
  });
});

test("a store that fills its limit with no warning, or says isPartial, is not complete", async () => {
  const service = await startService(({ path, query: { limit = 350, query } }) => {
    const labels = range(Math.min(limit, 350)).map((n) => ({ n: String(n) }));
    if (path === "/api/v1/series") return { status: "success", data: labels };
    const data = { resultType: "vector", result: labels.map((metric) => ({ metric, value: [1, "1"] })) };
    return path === "/api/v1/query" ? { status: "success", isPartial: query === "partial", data } : undefined;
  });
  const tenant = await tenantWith(service, { preset: "prometheus" });
  const series = (page_size) =>
    apiResult(tenant, { path: "/series", params: { "match[]": "up" }, page_size });
  const query = (params) => apiResult(tenant, { path: "/query", params });
  expect(await series(100)).toMatchObject({ complete: false, row_count: 100 });
  expect(await series(400)).toMatchObject({ complete: true, row_count: 350 });
  expect(await query({ query: "up", limit: 100 })).toMatchObject({ complete: false, row_count: 100 });
  expect(await query({ query: "up" })).toMatchObject({ complete: true });
  expect(await query({ query: "partial" })).toMatchObject({ cut: true });
});

test("Flux's tables are typed rows, and an error after them is an error", async () => {
  const tables =
    '#datatype,string,long,string,double\r\n#default,_result,,,\r\n,result,table,host,_value\r\n,,0,007,1.5\r\n\r\n,result,table,_value,host\r\n,_result,1,2,"a,b"\r\n\r\n';
  const failure = "#datatype,string,string\r\n,error,reference\r\n,out of memory,897\r\n";
  const service = await startService(
    ({ body }) =>
      body &&
      new Response(tables + (body.query === "big" ? failure : ""), {
        headers: { "content-type": "text/csv" },
      }),
  );
  const tenant = await tenantWith(service, { preset: "influxdb", token_cannot_write: true });
  const read = (query) => apiResult(tenant, { method: "POST", path: "/api/v2/query", body: { query } });
  expect(await read("small")).toMatchObject({
    complete: true,
    data: [
      { result: "_result", table: 0, host: "007", _value: 1.5 },
      { result: "_result", table: 1, host: "a,b", _value: 2 },
    ],
  });
  expect(await read("big")).toMatchObject({
    status: "error",
    reason: expect.stringContaining("out of memory"),
  });
});

test("a system's skill is offered only while such a service is registered", async () => {
  const tenant = await tenantWith(await startService(() => undefined));
  const load = async () =>
    resultsOf(
      await tenant.turn(script(call("load_skill", { name: "prometheus" }), "done"), { agent: "infra" }),
    )[0];
  expect((await load()).status).toBe("error");
  await tenant.ok("PATCH", "/services/svc", { preset: "prometheus" });
  expect((await load()).instructions).toContain("query_range");
  await tenant.ok("DELETE", "/services/svc");
  expect((await load()).status).toBe("error");
});

test("execute_sql offers service only to a team with a database, and a wrong name leads back to the tables", async () => {
  const service = await startService(() => undefined);
  const tenant = await tenantWith(service);
  async function ask(name) {
    const question = script(call("execute_sql", { sql: "SELECT 1", service: name }), "done");
    const [{ reason }] = resultsOf(await tenant.turn(question, { agent: "netops" }));
    const [{ body }] = await modelRequests(question);
    const { parameters } = body.tools.find((tool) => tool.function.name === "execute_sql").function;
    return [Object.keys(parameters.properties), reason];
  }
  const advice = "To query the team's own tables, leave service out.";
  expect(await ask("netops")).toEqual([["sql", "inputs"], `There is no database "netops". ${advice}`]);
  expect(await ask("svc")).toEqual([["sql", "inputs"], expect.stringContaining(advice)]);

  const url = `postgres://reader@${new URL(service.url).host}/shop?sslmode=disable&connect_timeout=1`;
  await tenant.ok("POST", "/services", { name: "shop", url });
  expect(await ask("netops")).toEqual([
    ["sql", "inputs", "service"],
    `There is no database "netops". ${advice} The databases are: shop.`,
  ]);
});

test("the columns that matter come first in the handle, before the rest", async () => {
  const issue = {
    url: "u",
    id: 9,
    number: 1,
    title: "Fix",
    user: { id: 2, login: "ops" },
    labels: [{ id: 3, name: "bug" }],
  };
  const service = await startService(({ path }) =>
    path.endsWith("/issues") ? Response.json([issue], { headers: { "x-total-count": "1" } }) : undefined,
  );
  const tenant = await tenantWith(service, { preset: "gitea" });
  const { result_id, main_column_count } = await apiResult(tenant, { path: "/api/v1/repos/ops/lab/issues" });
  const { columns, items } = await tenant.ok("GET", `/results/${result_id}`);
  expect(items[0].slice(0, main_column_count)).toEqual(expect.arrayContaining([1, "Fix", "bug", "ops"]));
  expect(columns.slice(main_column_count)).toEqual(["url", "id", "user.id", "labels"]);
});
