import { expect, test } from "vitest";
import { startService, tenantWith } from "../support/service.ts";
import { decide, newMember, newTenant, resultsOf } from "../support/tenant.ts";
import { newBoard, set } from "./support.ts";

const CSV = "region,n\nEast,1\n";

async function teamWith(...tables) {
  const tenant = await newTenant({ sample_data: false });
  for (const name of tables) await tenant.ok("POST", `/tables?name=${name}`, CSV);
  return tenant;
}

const boardOn = (who, title, sql, more = {}) =>
  newBoard(
    who,
    JSON.stringify({
      version: 1,
      meta: { title },
      nodes: [{ id: "w", type: "table", data: { sql } }],
      ...more,
    }),
  );

const titlesFor = async (who, table) =>
  (await who.ok("GET", `/tables/${encodeURIComponent(table)}/usage`)).boards.map(({ title }) => title);

test("a table is matched as SQL reads it, and not by its letters", async () => {
  const tenant = await teamWith("orders", "old_orders", "shop.orders", "订单");
  const uses = {
    a: "select * from ORDERS",
    b: 'SELECT * FROM "data"."Orders" o',
    c: "SELECT (SELECT count(*) FROM old_orders JOIN [orders] USING (n)) AS n",
    d: "WITH orders AS (SELECT * FROM data.orders) SELECT * FROM orders",
  };
  const others = {
    e: "SELECT * FROM old_orders AS orders",
    f: "SELECT 'FROM orders' AS orders -- FROM orders",
    g: "WITH Orders AS (SELECT 1 AS n) SELECT * FROM orders",
    h: "SELECT * FROM shop.orders",
    i: "SELECT * FROM 订单",
  };
  for (const [title, sql] of Object.entries({ ...uses, ...others })) await boardOn(tenant, title, sql);
  expect(await titlesFor(tenant, "data.orders")).toEqual(Object.keys(uses));
  expect(await titlesFor(tenant, "shop.orders")).toEqual(["h"]);
  expect(await titlesFor(tenant, "订单")).toEqual(["i"]);
  expect((await tenant.request("GET", "/tables/none/usage")).status).toBe(404);
});

test("a filter's query counts, and so does the older revision that a link shows", async () => {
  const tenant = await teamWith("orders");
  const filters = [{ id: "region", type: "select", options: { sql: "SELECT region FROM orders" } }];
  await boardOn(tenant, "Filtered", "SELECT 1", { filters });
  const linked = await boardOn(tenant, "Linked", "SELECT * FROM orders");
  const link = await tenant.ok("POST", `${linked.path}/links`, {});
  await linked.edit(1, set("nodes[0].data.sql", "SELECT 1"));
  expect(await titlesFor(tenant, "orders")).toEqual(["Filtered", "Linked"]);
  await tenant.ok("DELETE", `${linked.path}/links/${link.id}`);
  expect(await titlesFor(tenant, "orders")).toEqual(["Filtered"]);
});

test("SQL over a service's reply counts, with a path or none", async () => {
  const tenant = await tenantWith(await startService(() => [{ n: 1 }]));
  for (const name of ["orders", "source"]) await tenant.ok("POST", `/tables?name=${name}`, CSV);
  const sql = "SELECT region FROM source JOIN orders USING (n)";
  for (const [title, path] of [["Root"], ["Things", "/things"]])
    await boardOn(tenant, title, sql, {
      nodes: [{ id: "w", type: "table", data: { service: "svc", path, sql } }],
    });
  expect([await titlesFor(tenant, "orders"), await titlesFor(tenant, "source")]).toEqual([
    ["Root", "Things"],
    [],
  ]);
});

test("removing the sample lab names the boards that are left using its tables", async () => {
  const tenant = await newTenant();
  const { id } = await boardOn(tenant, "Mine", "SELECT count(*) FROM sales");
  expect((await tenant.ok("DELETE", "/sample")).used_by).toEqual({
    "sample.sales": { boards: [{ id, title: "Mine" }], private_boards: 0 },
  });
});

test("replacing and deleting name the boards, and only count another's private ones", async () => {
  const tenant = await teamWith("orders", "unused");
  const mate = await newMember(tenant);
  const mine = await boardOn(tenant, "Mine", "SELECT * FROM orders");
  const shared = await boardOn(mate, "Shared", "SELECT * FROM orders");
  await mate.ok("PATCH", shared.path, { sharing: "view" });
  await boardOn(mate, "Layoffs", "SELECT * FROM orders");
  const used_by = {
    boards: [
      { id: mine.id, title: "Mine" },
      { id: shared.id, title: "Shared" },
    ],
    private_boards: 1,
  };
  for (const query of ["preview=true", "mode=replace"])
    expect((await tenant.ok("POST", `/tables?name=orders&${query}`, CSV)).used_by).toEqual(used_by);
  expect((await tenant.ok("POST", "/tables?name=orders&mode=append", CSV)).used_by).toBeUndefined();
  expect(await tenant.ok("GET", "/tables/orders/usage")).toEqual(used_by);
  expect((await tenant.request("DELETE", "/tables/orders")).status).toBe(204);
});

test.each(["drop_table", "save_table", "import_table"])(
  "%s names them in its approval and its result",
  async (tool) => {
    const tenant = await teamWith("orders");
    await boardOn(tenant, "Mine", "SELECT * FROM orders");
    await boardOn(await newMember(tenant), "Layoffs", "SELECT * FROM orders");
    const { result_id } = await tenant.ok("POST", "/sql", { sql: "SELECT 1 AS n" });
    const file = await tenant.ok("POST", "/files?name=o.csv", CSV);
    const args = {
      drop_table: { table: "orders" },
      save_table: { name: "orders", result_id },
      import_table: { name: "orders", file_id: file.id },
    };
    const { thread_id } = await tenant.sdk.threads.create();
    const input = { messages: [{ type: "human", content: `/tool ${tool} ${JSON.stringify(args[tool])}` }] };
    const paused = await tenant.sdk.runs.wait(thread_id, "core", { input });
    expect(JSON.stringify(paused.__interrupt__)).toContain(
      'Boards that use it: \\"Mine\\", 1 private board.',
    );
    const done = await tenant.sdk.runs.wait(thread_id, "core", decide({ type: "approve" }));
    expect(resultsOf(done).at(-1).used_by).toMatchObject({ boards: [{ title: "Mine" }], private_boards: 1 });
  },
);
