import { expect, test } from "vitest";
import { apiResult, startService, tenantWith } from "../../support/service.ts";
import { newTenant, resultsOf } from "../../support/tenant.ts";

const LINES = Array.from({ length: 2000 }, (_, at) =>
  at === 1233 ? "1234 ERROR 磁盘已满 on db-1" : `${at + 1} INFO served a request from the pool in 12 ms`,
);
const LOG = `${LINES.join("\n")}\n`;

const toolOf = (caller) => async (name, args) =>
  resultsOf(await caller.turn(`/tool ${name} ${JSON.stringify(args)}`))[0];
const tenant = await newTenant();
const tool = toolOf(tenant);

const SOURCES = {
  async "a service's reply"() {
    const team = await tenantWith(await startService(({ path }) => path === "/log" && new Response(LOG)));
    return [team, await apiResult(team, { path: "/log" })];
  },
  async "code's output"() {
    const { id } = await tenant.ok("POST", "/files?name=app.log", LOG);
    return [
      tenant,
      await tool("execute_in_sandbox", { code: "cat app.log", language: "shell", inputs: [id] }),
    ];
  },
  async "an attached file"() {
    const { id } = await tenant.ok("POST", "/files?name=app.log", LOG);
    return [tenant, await tool("read_file", { file_id: id })];
  },
};

test.each(Object.keys(SOURCES))(
  "a long log in %s shows its size and both ends, and can be searched",
  async (source) => {
    const [caller, result] = await SOURCES[source]();
    const shown = JSON.stringify(result);
    expect(Buffer.byteLength(shown)).toBeLessThanOrEqual(16 * 1024);
    for (const part of [LINES[0], LINES[1999]]) expect(shown).toContain(part);
    expect(shown).toMatch(/2,000 lines|"total_lines":2000/);
    expect(shown).not.toContain("ERROR");

    const { result_id } = result;
    const read = (args) => toolOf(caller)("read_result", { result_id, ...args });
    expect(await read({ grep: "error|fatal" })).toMatchObject({
      rows: [[LINES[1233]]],
      offsets: [1233],
      match_count: 1,
    });
    expect((await read({ tail: 2 })).rows).toEqual([[LINES[1998]], [LINES[1999]]]);
    const sql = "SELECT count(*) FROM log WHERE value LIKE '% INFO %'";
    expect((await toolOf(caller)("execute_sql", { sql, inputs: { log: result_id } })).rows).toEqual([[1999]]);
  },
);

const { result_id } = await tenant.ok("POST", "/sql", {
  sql: `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)
    SELECT i AS id, iif(i % 3, 'up', 'Down') AS state, printf('%.200c', 'a') AS "site.name", NULL AS note FROM n`,
});
const read = (args) => tool("read_result", { result_id, ...args });

test.each([
  [{}, 1500],
  [{ grep: "^down$" }, 500],
])("next_offset leads through every row of %j once", async (args, count) => {
  const ids = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await read({ ...args, offset });
    expect(page.truncated).toBeUndefined();
    ids.push(...page.rows.map(([id]) => id));
    offset = page.next_offset;
  }
  expect(ids).toEqual(Array.from({ length: count }, (_, at) => ((at + 1) * 1500) / count));
});

test("grep, tail and columns combine, and grep also searches the columns that are not shown", async () => {
  expect(await read({ grep: "Down", tail: 2, columns: ["ID"] })).toMatchObject({
    columns: ["id"],
    rows: [[1497], [1500]],
    match_count: 500,
    row_count: 1500,
  });
  expect((await read({ tail: 5000 })).rows.at(-1)[0]).toBe(1500);
  expect((await read({ columns: "site_name, id", tail: 1 })).columns).toEqual(["site.name", "id"]);
  expect((await read({ grep: "", tail: 0, columns: [] })).rows[0][0]).toBe(1);
});

test("a capital makes the case count, and nothing found is said in words", async () => {
  expect(await read({ grep: "DOWN" })).toMatchObject({ rows: [], note: "None of its 1,500 rows matches." });
  expect((await read({ grep: "(?i)DOWN" })).match_count).toBe(500);
  expect((await read({ grep: "^\\D\\S{3}$" })).match_count).toBe(500);
  expect((await read({ grep: "null" })).match_count).toBe(0);
  expect((await read({ offset: 9000 })).note).toMatch(/past the end/);
});

test("a pattern that would backtrack for ever ends, and one that cannot run is explained", async () => {
  expect((await read({ grep: "^(a+)+b$" })).match_count).toBe(0);
  for (const grep of ["(", "a(?!b)", "(.?){900}.{900}"])
    expect((await read({ grep })).reason).toMatch(/^grep is not a pattern that can be run/);
  expect((await read({ columns: ["nope"] })).reason).toContain(
    "The columns are: id, state, site.name, note.",
  );
});

test("a match deep in a long cell is shown, and a secret beside it is not", async () => {
  const text = `${"x ".repeat(20_000)}password=hunter2hunter2 needle ${"y ".repeat(20_000)}`;
  const long = await tenant.ok("POST", "/sql", { sql: `SELECT '${text}' AS body` });
  const { rows } = await tool("read_result", { result_id: long.result_id, grep: "needle" });
  expect(rows[0][0]).toContain("needle");
  expect(rows[0][0]).not.toContain("hunter2");
});

test("a path into a cell shows no secret", async () => {
  const env = JSON.stringify([{ name: "DB_PASSWORD", value: "hunter2hunter2" }]);
  const { result_id } = await tenant.ok("POST", "/sql", { sql: `SELECT '${env}' AS env` });
  const { rows } = await tool("read_result", { result_id, columns: ["env[0].name", "env.value"] });
  expect(rows[0][0]).toBe("DB_PASSWORD");
  expect(rows[0][1]).not.toContain("hunter2");
});

test("the end of a part is not passed off as the end of the whole", async () => {
  const page = { count: 9, next: "/it?page=2", results: [{ id: 1 }] };
  const team = await tenantWith(await startService(({ path }) => path === "/it" && page));
  const { result_id } = await apiResult(team, { path: "/it" });
  for (const args of [{ tail: 1 }, { grep: "nothing" }])
    expect((await toolOf(team)("read_result", { result_id, ...args })).note).toMatch(/Its source has more/);
});
