import { beforeEach, expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { decide, newTenant, resultsOf, withApproval } from "../support/tenant.ts";
import { imported, rowsOf, send } from "./support.ts";

let tenant;

beforeEach(async () => {
  tenant = await newTenant({ sample_data: false });
});

const tool = (name, args, options) => tenant.turn(`/tool ${name} ${JSON.stringify(args)}`, options);

test("a table is named after its file, and a preview changes nothing", async () => {
  const path = `/tables?filename=${encodeURIComponent("2026 Q1-设备.CSV")}`;
  expect(await tenant.ok("POST", `${path}&preview=true`, "a\n1\n2")).toMatchObject({
    name: "data.t_2026_q1_设备",
    rows: [[1], [2]],
    row_count: 2,
    exists: false,
  });
  expect(await tenant.tableNames()).toEqual([]);
  await tenant.ok("POST", path, "a\n1\n2");
  expect((await tenant.ok("POST", `${path}&preview=true`, "a\n1")).exists).toBe(true);
  expect(await rowsOf(tenant, "SELECT sum(a) FROM data.t_2026_q1_设备")).toEqual([[3]]);
});

test.each(["main.t", "sqlite_master", "a.b.c", "!"])("%s cannot be a table's name", async (name) => {
  expect((await send(tenant, "a\n1", { name })).status).toBe(422);
});

test("an append matches columns by name, and keeps or widens their types", async () => {
  await imported(tenant, "Code,n,note\n007,1,x");
  expect(await imported(tenant, "N,code\n2.5,1.50\nNA,3", { mode: "append", name: "DATA.T" })).toMatchObject({
    names: ["Code", "n", "note"],
    types: ["TEXT", "REAL", "TEXT"],
    row_count: 3,
    imported_rows: 2,
    rows: [
      ["007", 1, "x"],
      ["1.50", 2.5, null],
      ["3", null, null],
    ],
  });
  expect(await rowsOf(tenant, "SELECT n / 2 FROM data.t LIMIT 1")).toEqual([[0.5]]);
});

test.each([
  ["n\n2\nmany", "append", 422, '"many" on line 3'],
  ["m\n2", "append", 422, 'no column "m"'],
  ["n\n2", "create", 409, "mode=replace"],
  ['n\n2\n"3', "replace", 422, "Line 3"],
])("a failed import of %j changes nothing", async (file, mode, status, message) => {
  await imported(tenant, "n\n1");
  expect(await send(tenant, file, { mode })).toMatchObject({
    status,
    body: { message: expect.stringContaining(message) },
  });
  expect(await rowsOf(tenant, "SELECT * FROM data.t")).toEqual([[1]]);
});

test("a full schema refuses more, and a deleted table gives its room back", async () => {
  const file = `text\n${`${"x".repeat(990)}\n`.repeat(22_000)}`;
  expect((await send(tenant, file, { name: "a" })).status).toBe(200);
  await send(tenant, "n\n1", { name: "small" });
  expect(await send(tenant, file, { name: "b" })).toMatchObject({
    status: 413,
    body: { message: expect.stringContaining("40 MB") },
  });
  await tenant.ok("DELETE", "/tables/data.a");
  expect((await send(tenant, file, { name: "b" })).status).toBe(200);
  expect(await rowsOf(tenant, "SELECT count(*), sum(length(text)) FROM data.b, data.small")).toEqual([
    [22_000, 990 * 22_000],
  ]);
});

test("imports at once lose nothing", async () => {
  const numbers = [1, 2, 3, 4, 5, 6];
  await Promise.all(
    numbers.flatMap((n) => [
      send(tenant, `n\n${n}`, { mode: "append" }),
      send(tenant, "n\n1", { name: `t${n}` }),
    ]),
  );
  expect((await rowsOf(tenant, "SELECT n FROM data.t ORDER BY 1")).flat()).toEqual(numbers);
  expect(await tenant.tableNames()).toHaveLength(7);
});

test("changes are audited", async () => {
  const { id } = await tenant.ok("POST", "/files?name=lab.csv", "n\n1");
  for (const query of ["", "&preview=true", "&mode=append", ""])
    await tenant.ok("POST", `/tables?file_id=${id}${query}`);
  await tenant.ok("DELETE", "/tables/lab");
  const actions = async () =>
    (await tenant.audit({ event_type: "table_changed" }))
      .map(({ payload }) => `${payload.action} ${payload.name}`)
      .sort();
  await expect
    .poll(actions)
    .toEqual(["appended data.lab", "created data.lab", "deleted data.lab", "replaced data.lab"]);
  expect(await tenant.tableNames()).toEqual([]);
});

test("import_table needs approval only to replace a table", async () => {
  const { id } = await tenant.ok("POST", "/files?name=lab.csv", "n\n1");
  expect(resultsOf(await tool("import_table", { file_id: id }))).toMatchObject([
    { name: "data.lab", row_count: 1 },
  ]);
  expect(resultsOf(await tool("import_table", { file_id: id, mode: "append" }))).toMatchObject([
    { row_count: 2 },
  ]);
  const paused = await tool("import_table", { file_id: id });
  expect(paused.__interrupt__[0].value.action_requests[0].description).toContain("data.lab and its 2 rows");
  await tenant.ok("POST", `/threads/${paused.thread}/runs/wait`, decide({ type: "approve" }));
  expect(await rowsOf(tenant, "SELECT * FROM data.lab")).toEqual([[1]]);
});

test("a model asks before it makes a person's upload the team's table", async () => {
  const { id } = await tenant.ok("POST", "/files?name=mine.csv", "n\n1");
  const steps = script(call("load_skill", { name: "import-data" }), call("import_table", { file_id: id }));
  const { __interrupt__ } = await tenant.turn(steps);
  expect(__interrupt__[0].value.action_requests[0].description).toContain("the whole team can read");
  expect(await tenant.tableNames()).toEqual([]);
});

test("save_table keeps the types of a handle's cells", async () => {
  const sql = `SELECT '12' AS "site.name", 1 AS n, 1 AS n, 'NA' AS x UNION ALL SELECT ' 3', 2, 0.5, 7`;
  const { result_id } = await tenant.ok("POST", "/sql", { sql });
  const [saved] = resultsOf(await tool("save_table", { result_id, name: "t" }));
  expect(saved.action).toBe("created");
  expect(saved).not.toHaveProperty("exists");
  expect(saved.columns.map(({ name, type }) => `${name} ${type}`)).toEqual([
    "site_name TEXT",
    "n INTEGER",
    "n_2 REAL",
    "x TEXT",
  ]);
  expect(await rowsOf(tenant, "SELECT * FROM data.t")).toEqual([
    ["12", 1, 1, "NA"],
    [" 3", 2, 0.5, "7"],
  ]);
  expect((await tool("save_table", { result_id, name: "t" })).__interrupt__).toHaveLength(1);
});

test("a service's rows can be saved and joined", async () => {
  tenant = await newTenant();
  const [{ result_id, row_count }] = resultsOf(await tenant.turn("/api sample-inventory /devices"));
  await tool("save_table", { result_id, name: "netops.inventory" }, withApproval("auto"));
  expect(await rowsOf(tenant, "SELECT count(*) FROM netops.inventory, netops.devices")).toEqual([
    [row_count * 6],
  ]);
});

test.each([{ mod: "append" }, { Preview: "true" }])(
  "a mistyped option changes nothing: %j",
  async (option) => {
    await imported(tenant, "a,b\n1,x\n2,y\n");
    expect((await send(tenant, "a,b\n3,z\n", option)).status).toBe(422);
    expect(await rowsOf(tenant, "SELECT a FROM data.t")).toEqual([[1], [2]]);
  },
);

test("an append loses no unit and no version's last zero, and adds numbers to numbers", async () => {
  await imported(tenant, "size,train,load\n5 GB,17.9,1.25\n");
  const append = async (row) => (await send(tenant, `size,train,load\n${row}\n`, { mode: "append" })).body;
  expect((await append("500 MB,17.9,1")).message).toContain("Convert it to GB");
  expect((await append("1 GB,17.9,5 s")).message).toContain("not in the table's unit");
  expect((await append("2 GB,17.10,3.50")).columns[0]).toMatchObject({ unit: "GB" });
  expect((await tenant.ok("POST", "/sql", { sql: "SELECT * FROM data.t" })).rows).toEqual([
    [5, "17.9", 1.25],
    [2, "17.10", 3.5],
  ]);
});

test("identifiers that look like numbers stay as written", async () => {
  const { rows } = await imported(tenant, "serial,asn,id,load\n12E3,65000.10,1,1E2\n4521,65000.20,2,5\n");
  expect(rows).toEqual([
    ["12E3", "65000.10", 1, 100],
    ["4521", "65000.20", 2, 5],
  ]);
});

test("a table named by an SQL word says how to query it", async () => {
  await send(tenant, "a,b\n1,x\n", { name: "order" });
  await expect(rowsOf(tenant, "SELECT * FROM data.order")).rejects.toThrow('write \\"order\\"');
});
