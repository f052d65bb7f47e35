import { mapValues } from "es-toolkit";
import { expect, test } from "vitest";
import { imported } from "../data/support.ts";
import { newMember, newTenant, stranger, tokenOf } from "../support/tenant.ts";
import { newBoard, set } from "./support.ts";
import { newWidget } from "./widgets/support.ts";

const tenant = await newTenant();

const FILTERED = `version: 1
meta: { title: Orders }
filters:
  - { id: who, type: select, options: ["O'Neil", Li] }
  - { id: since, type: date, default: 2026-01-01 }
nodes:
  - id: total
    type: stat
    data: { sql: "SELECT sum(n) AS n FROM orders WHERE (:who IS NULL OR who = :who) AND day >= :since", refresh: 5 }
    config: { value: n }
`;

const ORDERS = "who,day,n\nO'Neil,2026-02-01,1\nLi,2026-03-01,10\nLi,2025-03-01,100\n";
await imported(tenant, ORDERS, { name: "orders" });

test("filters bind as parameters, and take only what the board offers", async () => {
  const board = await newBoard(tenant, FILTERED);
  const total = async (filters) => (await board.data("total", filters)).rows[0][0];
  expect([
    await total({}),
    await total({ who: "O'Neil" }),
    await total({ who: "Li", since: "2025-01-01" }),
  ]).toEqual([11, 1, 110]);
  await expect(total({ who: "' OR 1=1 --" })).rejects.toThrow("one of its options");
  expect((await board.edit(1, { path: "filters[0]", action: "delete" })).status).toBe(422);
});

test("a widget follows its table with no model, and a table that has gone spoils only that widget", async () => {
  const own = await newTenant();
  await imported(own, ORDERS, { name: "orders" });
  const board = await newBoard(own, FILTERED);
  await board.add({ id: "api", type: "table", data: { service: "sample-inventory", path: "/devices" } });
  await imported(own, "who,day,n\nLi,2026-05-05,7\n", { name: "orders" });
  expect((await board.data("total")).rows).toEqual([[7]]);

  await own.ok("DELETE", "/tables/data.orders");
  expect(await board.data("total")).toEqual({ error: expect.stringContaining("orders") });
  expect(await board.data("api")).toMatchObject({ complete: true, rows: { length: 6 } });
  expect((await board.edit(2, set("meta.title", "Still editable"))).status).toBe(200);
  expect((await own.ok("POST", `${board.path}/validate`, {})).problems).toMatchObject([
    { path: "nodes[0].data" },
  ]);
  expect((await own.ok("GET", "/usage")).items).toEqual([]);
});

test("a handle is shown to those who see the board, but nobody can put another's handle on one", async () => {
  const mate = await newMember(tenant);
  const { result_id } = await tenant.ok("POST", "/sql", { sql: "SELECT 42 AS n" });
  const widget = { id: "kept", type: "stat", data: { result_id }, config: { value: "n" } };
  expect((await (await newBoard(mate)).add(widget)).status).toBe(422);
  const board = await newBoard(tenant);
  await board.add(widget);
  await tenant.ok("PATCH", board.path, { sharing: "view" });
  expect((await board.as(mate).data("kept")).rows).toEqual([[42]]);
});

test("a link shows the revision that was shared, without its queries, until it is revoked", async () => {
  const board = await newBoard(tenant, FILTERED);
  const link = await tenant.ok("POST", `${board.path}/links`, {});
  await board.edit(1, set("nodes[0].data.sql", "SELECT 999 AS n"), set("meta.title", "Later"));
  const visit = (path, more) =>
    stranger().request("POST", `/shared/board${path}`, { token: tokenOf(link), ...more });

  const { body } = await visit("");
  expect(body).toMatchObject({ board: { meta: { title: "Orders" } }, refresh: { total: 5 } });
  expect(JSON.stringify(body)).not.toContain("SELECT");
  expect((await visit("/data", { filters: { who: "Li" } })).body.sources[0].rows).toEqual([[10]]);
  expect((await stranger().request("GET", "/tables", undefined, { "x-api-key": tokenOf(link) })).status).toBe(
    401,
  );

  await tenant.ok("DELETE", `${board.path}/links/${link.id}`);
  expect([(await visit("")).status, (await visit("/data")).status]).toEqual([404, 404]);
});

test("a link gets only what is drawn, loses a deleted widget, and says when it is behind", async () => {
  const staff = "who,n,salary\nAnn,1,777001\nBo,2,777002\n";
  await imported(tenant, staff, { name: "staff" });
  const board = await newBoard(tenant, "version: 1\nmeta: { title: Staff }");
  const data = { sql: "SELECT * FROM staff" };
  const widgets = {
    chart: { type: "bar-chart", data, config: { x: "who", y: "n" } },
    stat: { type: "stat", data, config: { value: "n", aggregate: "first" } },
    named: { type: "table", data, config: { columns: ["who"] } },
    custom: { type: (await newWidget(tenant)).type, data, config: { label: "who", value: "n" } },
    whole: { type: "table", data: { sql: "SELECT * FROM (SELECT 1 AS a), wide" } },
  };
  await imported(tenant, "b\n2\n", { name: "wide" });
  for (const [id, widget] of Object.entries(widgets))
    expect((await board.add({ id, ...widget })).status).toBe(200);
  const link = await tenant.ok("POST", `${board.path}/links`, {});
  async function seen() {
    const { widgets, sources } = await stranger().ok("POST", "/shared/board/data", { token: tokenOf(link) });
    return mapValues(widgets, (at) => [sources[at].columns, ...sources[at].rows].join(" "));
  }
  const isBehind = async () => (await tenant.ok("GET", `${board.path}/links`)).items[0].is_behind;
  const edit = async (change) => board.edit((await board.get()).revision, change);

  await imported(tenant, "b,salary\n2,777003\n", { name: "wide", mode: "replace" });
  const both = "who,n Ann,1 Bo,2";
  expect(await seen()).toEqual({
    chart: both,
    stat: "n 1",
    named: "who Ann Bo",
    custom: both,
    whole: "a,b 1,2",
  });

  await edit({ path: "nodes[?id='chart']", action: "delete" });
  expect([Object.keys(await seen()), await isBehind()]).toEqual([
    ["stat", "named", "custom", "whole"],
    false,
  ]);
  await board.add({ id: "chart", ...widgets.named });
  expect([(await seen()).chart, await isBehind()]).toEqual([undefined, true]);

  await tenant.ok("PUT", `${board.path}/links/${link.id}`, { columns: { custom: ["salary"] } });
  expect(await seen()).toMatchObject({ chart: "who Ann Bo", custom: "salary 777001 777002" });
  expect(await isBehind()).toBe(false);
  const widened = await tenant.request("POST", `${board.path}/links`, { columns: { stat: ["salary"] } });
  expect(widened.status).toBe(422);
});

test("a link ends when its maker leaves the team", async () => {
  const mate = await newMember(tenant);
  const link = await mate.ok("POST", `${(await newBoard(mate)).path}/links`, {});
  const visit = async () =>
    (await stranger().request("POST", "/shared/board", { token: tokenOf(link) })).status;
  expect(await visit()).toBe(200);
  await tenant.ok("DELETE", `/members/${mate.userId}`);
  expect(await visit()).toBe(404);
});

test("the sample lab has a board whose every widget has data", async () => {
  const own = await newTenant();
  const { items } = await own.ok("GET", "/boards");
  expect(items).toMatchObject([{ title: "Sample lab", widgets: 6 }]);
  expect(await own.ok("POST", `/boards/${items[0].id}/validate`, {})).toEqual({ valid: true, problems: [] });
  const { sources } = await own.ok("POST", `/boards/${items[0].id}/data`, { filters: { region: "East" } });
  for (const { rows } of sources) expect(rows[0]).not.toContain(null);
});
