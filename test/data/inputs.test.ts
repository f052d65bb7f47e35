// Handles and files as tables of one query, and the tables that code writes.
import { expect, test } from "vitest";
import { apiResult, propose, startService, tenantWith } from "../support/service.ts";
import { newMember, newTenant, resultsOf } from "../support/tenant.ts";

const toolOf = (caller) => async (name, args) =>
  resultsOf(await caller.turn(`/tool ${name} ${JSON.stringify(args)}`))[0];
const tenant = await newTenant();
const tool = toolOf(tenant);
const upload = async (name, text, caller = tenant) =>
  (await caller.ok("POST", `/files?name=${name}`, text)).id;
const handle = async (sql, caller = tenant) => (await caller.ok("POST", "/sql", { sql })).result_id;

test("a file and a handle join with the team's tables, and leave no table behind", async () => {
  const before = await tenant.tableNames();
  const inputs = {
    owners: await upload("owners.csv", "Owners of the lab\n\nHost;Team\nR1;core\nSW1;campus\n"),
    budgets: await handle("SELECT 'core' AS team, 5 AS euros UNION SELECT 'campus', 7"),
  };
  const sql = `SELECT d.hostname, d.role, b.euros FROM netops.devices d
    JOIN owners o ON o.host = d.hostname JOIN budgets b USING (team) ORDER BY 1`;
  expect(await tool("execute_sql", { sql, inputs })).toMatchObject({
    complete: true,
    rows: [
      ["R1", "router", 5],
      ["SW1", "switch", 7],
    ],
  });
  expect(await tenant.tableNames()).toEqual(before);
  expect((await tool("execute_sql", { sql: "SELECT * FROM owners" })).reason).toMatch(/no such table/);
});

test("an input is read as strictly as a table, and can only be read", async () => {
  const rows = [
    { name: "a", size: "950 MiB", up: true, site: { name: "x" } },
    { name: "b", size: "1.2 GiB", up: false, site: { name: "y" } },
  ];
  const inputs = { "disks.json": await upload("disks.json", JSON.stringify(rows)) };
  const query = (sql) => tenant.request("POST", "/sql", { sql, inputs });
  expect((await query("SELECT site_name FROM disks WHERE up")).body.rows).toEqual([["x"]]);
  expect((await query('SELECT name FROM "disks.json" ORDER BY size DESC')).body.rows).toEqual([["b"], ["a"]]);
  expect((await query("DELETE FROM disks")).body.message).toMatch(/read-only/);
  expect((await query("SELECT site.name FROM disks")).body.message).toContain(
    "disks(name, size, up, site_name)",
  );
});

test("an input takes a bare name, and the team's table keeps its full one", async () => {
  const inputs = { devices: await handle("SELECT 'X' AS hostname") };
  const sql = "SELECT (SELECT count(*) FROM devices), (SELECT count(*) FROM netops.devices)";
  expect((await tool("execute_sql", { sql, inputs })).rows).toEqual([[1, 6]]);
  expect((await tool("execute_sql", { sql: "SELECT count(*) FROM devices" })).rows).toEqual([[6]]);
});

test("what is computed from a part is marked, through any number of queries and into an export", async () => {
  const service = await startService(({ path }) => {
    if (path === "/cut") return { count: 9, next: "/cut?page=2", results: [{ id: 1 }, { id: 2 }] };
    if (path === "/none") return [];
    return path === "/doubtful" ? [{ id: 1 }, { id: 2 }] : undefined;
  });
  const team = await tenantWith(service);
  const count = (id, more) =>
    toolOf(team)("execute_sql", { sql: "SELECT count(*) AS n FROM t", inputs: { t: id, ...more } });
  const idOf = async (path) => (await apiResult(team, { path })).result_id;
  const cut = await idOf("/cut");

  const first = await count(cut);
  expect(first).toMatchObject({ rows: [[2]], complete: false, cut: true });
  expect(first.incomplete_because).toContain("The input t is cut");
  const second = await count(first.result_id);
  expect(second).toMatchObject({ complete: false, cut: true });
  const exported = await team.ok("POST", `/results/${second.result_id}/export`, { format: "csv" });
  expect(exported.complete).toBe(false);
  expect(await count(exported.id)).toMatchObject({ complete: false, cut: true });
  const steps = [{ service: "svc", method: "DELETE", path: "/cut/{{n}}", for_each: second.result_id }];
  expect((await toolOf(team)("propose_plan", { title: "Part", steps })).reason).toMatch(/is cut/);

  const doubtful = await count(await idOf("/doubtful"));
  expect([doubtful.complete, doubtful.cut]).toEqual([false, undefined]);
  expect((await team.ok("GET", `/results/${doubtful.result_id}`)).complete).toBe(false);
  expect((await count(await idOf("/none"))).rows).toEqual([[0]]);
  // An input that the query does not name cannot change its answer.
  expect((await count(await handle("SELECT 1", team), { unused: cut })).complete).toBe(true);
});

test("another member's or team's input is not found", async () => {
  const ids = [await handle("SELECT 1"), await upload("mine.csv", "a\n1\n")];
  for (const other of [await newMember(tenant, "member"), await newTenant({ sample_data: false })])
    for (const t of ids)
      expect((await other.request("POST", "/sql", { sql: "SELECT * FROM t", inputs: { t } })).status).toBe(
        404,
      );
});

test("bad inputs are refused with the cause", async () => {
  const id = await handle("SELECT 1 AS a");
  const refusal = async (inputs, more) =>
    (await tenant.request("POST", "/sql", { sql: "SELECT * FROM t", inputs, ...more })).body.message;
  expect(await refusal({ t: "nonsense" })).toMatch(/"nonsense" was not found/);
  expect(await refusal({ t: id, T: id })).toMatch(/one name/);
  expect(await refusal({ t: await upload("a.pdf", "%PDF-1.7") })).toMatch(
    /The input t cannot be read.*not a table/,
  );
  expect(await refusal({ t: id }, { service: "shop" })).toMatch(/shop cannot see inputs/);
  expect(await refusal(Object.fromEntries([..."abcdefghijt"].map((name) => [name, id])))).toMatch(
    /at most 10/,
  );
});

test("a table that code wrote goes to SQL, an export, a widget, a plan and more code", async () => {
  const service = await startService(({ path }) => /^\/hosts\/\d$/.test(path) && { id: 1, load: 0 });
  const team = await tenantWith(service);
  const call = toolOf(team);
  const code =
    "open('load.csv', 'w').write('id;load\\n1;0.5\\n2;1.25\\n'); open('notes.txt', 'w').write('x')";
  const { files } = await call("execute_in_sandbox", { code });
  const table = files.find(({ name }) => name === "load.csv");
  const { id, result_id } = table;
  expect(table).toMatchObject({ result_id: id, row_count: 2 });
  expect(files.find(({ name }) => name === "notes.txt")).not.toHaveProperty("result_id");

  expect((await call("execute_sql", { sql: "SELECT sum(load) FROM t", inputs: { t: id } })).rows).toEqual([
    [1.75],
  ]);
  expect(await call("export_result", { result_id, format: "xlsx" })).toMatchObject({ row_count: 2 });
  const again = await call("execute_in_sandbox", { code: "cat load.csv", language: "shell", inputs: [id] });
  expect(again.stdout).toBe("id;load\n1;0.5\n2;1.25\n");

  const widget = { id: "load", type: "table", title: "Load", data: { result_id } };
  const { board_id } = await call("create_widget", widget);
  expect(JSON.stringify(await team.ok("POST", `/boards/${board_id}/data`, {}))).toContain("[2,1.25]");

  const step = { service: "svc", method: "PATCH", path: "/hosts/{{id}}", body: { load: "{{load}}" } };
  const plan = { title: "Loads", steps: [{ ...step, for_each: result_id }] };
  expect((await propose(team, `/tool propose_plan ${JSON.stringify(plan)}`)).proposal.plan.writes).toBe(2);
});

test("code's table is unproven if its input was, and a file that is no table says why", async () => {
  const service = await startService(({ path }) => (path === "/items" ? [{ id: 1 }, { id: 2 }] : undefined));
  const team = await tenantWith(service);
  const run = async (code, inputs) =>
    (await toolOf(team)("execute_in_sandbox", { code, language: "shell", inputs })).files[0];
  const first = await run("cp in.csv out.csv", {
    "in.csv": (await apiResult(team, { path: "/items" })).result_id,
  });
  const second = await run("cp out.csv last.csv", [first.id]);
  expect((await team.ok("GET", `/results/${second.result_id}`)).complete).toBe(false);
  const job = { code: "seq 9000", language: "shell", inputs: [first.id] };
  const inputs = { t: (await toolOf(team)("execute_in_sandbox", job)).result_id };
  expect((await team.ok("POST", "/sql", { sql: "SELECT count(*) FROM t", inputs })).complete).toBe(false);
  expect(await run("echo '[1, {' > bad.json")).toMatchObject({ not_a_table: expect.stringMatching(/JSON/) });
});

test("the rows of code's table go with its file, and with its thread", async () => {
  const args = { code: "echo 'a,b' > x.csv; cp x.csv y.csv", language: "shell" };
  const values = await tenant.turn(`/tool execute_in_sandbox ${JSON.stringify(args)}`);
  const [x, y] = resultsOf(values)[0].files;
  const status = async ({ id }) => (await tenant.request("GET", `/results/${id}`)).status;
  await tenant.ok("DELETE", `/files/${x.id}`);
  expect([await status(x), await status(y)]).toEqual([404, 200]);
  await tenant.ok("DELETE", `/threads/${values.thread}`);
  await expect.poll(() => status(y)).toBe(404);
});

test("a long output costs no file its place, and goes to an export and a widget as its lines", async () => {
  const code = "seq 9000; for n in 1 2 3; do echo 'a,b' > $n.csv; done";
  const { files, result_id } = await tool("execute_in_sandbox", { code, language: "shell" });
  expect(files.map(({ name }) => name)).toEqual(["1.csv", "2.csv", "3.csv"]);
  expect((await tool("read_result", { result_id, tail: 1 })).rows).toEqual([["9000"]]);
  expect(await tool("export_result", { result_id, format: "csv" })).toMatchObject({ row_count: 9000 });
  const { board_id } = await tool("create_widget", {
    id: "w",
    type: "table",
    title: "W",
    data: { result_id },
  });
  const { sources } = await tenant.ok("POST", `/boards/${board_id}/data`, {});
  expect(sources[0].rows.slice(0, 2)).toEqual([["1"], ["2"]]);
});

test("a file's secrets reach no handle, which a teammate could read", async () => {
  const id = await upload("logins.csv", "host,password\nr1,hunter2hunter2\n");
  const thread = await tenant.newThread();
  const inThread = async (name, args) =>
    resultsOf(await tenant.turn(`/tool ${name} ${JSON.stringify(args)}`, { thread })).at(-1);
  const job = { code: "cp logins.csv copy.csv", language: "shell", inputs: [id] };
  const [copy] = (await inThread("execute_in_sandbox", job)).files;
  const sql = "SELECT * FROM t WHERE length(password) = 14";
  const query = await inThread("execute_sql", { sql, inputs: { t: id } });
  await tenant.ok("PUT", `/threads/${thread}/share`);
  const other = await newMember(tenant, "member");
  for (const { result_id } of [copy, query])
    expect((await other.ok("GET", `/results/${result_id}`)).items).toEqual([["r1", "[redacted]"]]);
  expect(await tenant.ok("GET", `/files/${copy.id}`)).toContain("hunter2");
  expect((await tool("execute_sql", { sql: `${sql} AND 0`, inputs: { t: id } })).rows).toEqual([]);
});
