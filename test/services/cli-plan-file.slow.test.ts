import { expect, test } from "vitest";
import { failure, writeFiles } from "../cli/support.ts";
import { OFFLINE_PLAN, planner } from "./cli-support.ts";

const withRows = (source) => OFFLINE_PLAN.replace("devices.csv", source);

test("a file beside the plan is read as an import reads it, and leaves nothing behind", async () => {
  const { run, paste, home, service, tenant } = await planner(1);
  writeFiles(home, {
    "move/new.csv": "New devices;\n\nDevice name;site\r\n007;2\r\n12;3\r\n",
    "move/plan.yaml": `title: Add devices
steps:
  - service: svc
    method: POST
    path: /devices/
    body:
      name: {{Device name}}
      site: {{site}}
    for_each: new.csv
`,
  });
  await tenant.ok("PATCH", "/settings", { enable_api_write: false });
  expect(await run(["plan", "move/plan.yaml"])).toMatchObject(failure(1, "--enable-api-write"));
  const paused = await run(["plan", "move/plan.yaml", "--enable-api-write"]);
  expect(paused).toMatchObject(failure(3, "Plan of 2 writes: Add devices"));
  expect(service.writes()).toEqual([]);
  expect((await paste(/signalbox approve .*/.exec(paused.stderr)[0])).code).toBe(0);
  expect(service.writes().map(([, , body]) => body)).toEqual([
    { name: "007", site: 2 },
    { name: "12", site: 3 },
  ]);
  expect(await tenant.tableNames()).toEqual([]);
  expect((await tenant.ok("GET", "/files")).items).toEqual([]);
});

test("rows come from a query, from every page of a read, or from a handle", async () => {
  const pages = {
    1: { results: [{ id: 1 }], next: "/devices/?page=2" },
    2: { results: [{ id: 3 }], next: null },
  };
  const { run, json, pause, home, tenant } = await planner(3, {
    intercept: ({ path, query }) => path === "/devices/" && { count: 2, ...pages[query.page ?? 1] },
  });
  const sql = "SELECT 1 AS id UNION SELECT 3";
  const { result_id } = await tenant.ok("POST", "/sql", { sql });
  for (const source of [sql, `{ sql: ${sql} }`, "{ read: /devices/ }", result_id]) {
    writeFiles(home, { "plan.yaml": withRows(source) });
    const { items } = await json(["plans", "show", (await pause()).plan]);
    expect(items.map(({ url }) => new URL(url).pathname)).toEqual(["/devices/1/", "/devices/3/"]);
  }
  writeFiles(home, { "plan.yaml": withRows("{ read: /devices/, body: { name: x } }") });
  expect(await run(["plan", "plan.yaml"])).toMatchObject(failure(2, "is a write"));
  expect((await tenant.ok("GET", "/approvals")).items).toHaveLength(4);
});

test("a mistake is named with its place, and nothing is proposed", async () => {
  const { run, home, tenant } = await planner(1);
  writeFiles(home, { "dates.csv": "id,due\n1,03/04/2027\n" });
  const mistakes = [
    [OFFLINE_PLAN.replace("for_each", "foreach"), 2, 'step 1: Unrecognized key: "foreach"'],
    [OFFLINE_PLAN.replace("    method: patch\n", ""), 2, "step 1, method: It is missing"],
    [withRows(""), 2, "step 1, for_each: Expected a file's path"],
    [withRows("missing.csv"), 2, "Step 1, for_each: missing.csv cannot be read"],
    [withRows("dates.csv"), 1, "Give date_order: dmy"],
    [withRows("SELECT id FROM nowhere"), 1, "no such table"],
  ];
  for (const [text, code, message] of mistakes) {
    writeFiles(home, { "plan.yaml": text });
    expect(await run(["plan", "plan.yaml"])).toMatchObject(failure(code, message));
  }
  expect((await tenant.ok("GET", "/approvals")).items).toEqual([]);
  writeFiles(home, { "plan.yaml": withRows("{ file: dates.csv, date_order: dmy, text_columns: [id] }") });
  expect((await run(["plan", "plan.yaml"])).code).toBe(3);
});
