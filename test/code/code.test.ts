import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { decide, newTenant, resultsOf, withApproval } from "../support/tenant.ts";
import { execute, startTarget, useTool } from "./support.ts";

const target = await startTarget();
afterAll(target.close);

let tenant;
beforeAll(async () => {
  tenant = await newTenant();
});

const handleOf = async (sql) => (await tenant.ok("POST", "/sql", { sql })).result_id;
const download = ({ id }) => tenant.ok("GET", `/files/${id}`);

describe("execute_in_sandbox", () => {
  test.each([
    "/python import time; time.sleep(60); print('路由器', 6 * 7)",
    "/js await new Promise((go) => setTimeout(go, 60000)); n = 42; console.log('路由器', n)",
    "/sh sleep 60; echo '{\"n\": 42}' | jq .n | awk '{ print \"路由器\", $1 }'",
  ])("runs %s", async (command) => {
    expect(resultsOf(await tenant.turn(command))).toEqual([
      { status: "success", stdout: "路由器 42\n", stderr: "", files: [] },
    ]);
  });

  test.each([
    ["python", 'import sys\nprint("a"); print("b", file=sys.stderr)\n1 / 0', /line 3.*ZeroDivisionError/s],
    [
      "javascript",
      'console.log("a"); console.error("b");\nasync function f() {\nnull.x }\nf()',
      /TypeError.*main.js:3/s,
    ],
    ["shell", "echo a; echo b >&2; exit 3", /status 3/],
  ])("reports what %s threw, with its output", async (language, code, reason) => {
    const expected = { status: "error", reason: expect.stringMatching(reason), stdout: "a\n", stderr: "b\n" };
    expect(await execute(tenant, language, code)).toMatchObject(expected);
  });

  test.each([
    ["python", 'open("out.txt", "w").write(open("in.txt").read().upper())'],
    [
      "javascript",
      'import fs from "node:fs"; fs.writeFileSync("out.txt", fs.readFileSync("in.txt", "utf8").toUpperCase())',
    ],
    ["shell", "tr a-z A-Z < in.txt > out.txt"],
  ])("gives %s a file, and gives back only what it wrote", async (language, code) => {
    const { id } = await tenant.ok("POST", "/files?name=in.txt", "abc 路由器");
    const result = await execute(tenant, language, code, { inputs: [id] });
    expect(result).toMatchObject({ files: [{ name: "out.txt", kind: "output" }] });
    expect(await download(result.files[0])).toBe("ABC 路由器");
  });

  test("passes a whole handle as CSV or JSON", async () => {
    const id = await handleOf(
      `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 25000) SELECT i, 'a,"b' || char(10) AS t FROM n`,
    );
    const code = `import csv, json
for rows in list(csv.DictReader(open("a.csv"))), json.load(open("a.json")): print(len(rows), rows[-1])`;
    const { stdout } = await execute(tenant, "python", code, { inputs: { "a.csv": id, "a.json": id } });
    expect(stdout).toBe(`25000 {'i': '25000', 't': 'a,"b\\n'}\n25000 {'i': 25000, 't': 'a,"b\\n'}\n`);
  });

  test("does not pass another tenant's handle", async () => {
    const result = await execute(await newTenant(), "shell", "cat *", {
      inputs: [await handleOf("SELECT 1")],
    });
    expect(result).toMatchObject({ status: "error", reason: expect.stringContaining("was not found") });
  });

  test.each(["all", "writes", "auto"])("hard-blocks a mutation in mode %s, and audits it", async (mode) => {
    const code = `print("ran")\nhttpx.post("${target.url}")`;
    const values = await tenant.turn(
      script(call("execute_in_sandbox", { code, network_isolation: false })),
      withApproval(mode),
    );
    expect(resultsOf(values)).toEqual([
      {
        status: "hard_block",
        reason: expect.stringMatching(/^HARD BLOCK: HTTP mutation via httpx .*line 2/),
      },
    ]);
    const calls = (await tenant.audit({ run_id: values.runId })).filter(
      ({ event_type }) => event_type === "tool_call",
    );
    expect(calls).toMatchObject([{ payload: { status: "hard_block" } }]);
    expect(target.connections).toBe(0);
  });

  test("asks about a lesser finding, unless the mode is auto", async () => {
    const code =
      'import sqlite3\nsqlite3.connect(":memory:").execute("DROP TABLE IF EXISTS t")\nprint("ran")';
    const question = () => script(call("execute_in_sandbox", { code }));
    const paused = await tenant.turn(question());
    expect(JSON.stringify(paused.__interrupt__)).toContain("destructive SQL (DROP TABLE) on line 2");
    const resumed = await tenant.sdk.runs.wait(paused.thread, "core", decide({ type: "approve" }));
    for (const values of [resumed, await tenant.turn(question(), withApproval("auto"))])
      expect(resultsOf(values)).toMatchObject([{ stdout: "ran\n" }]);
  });

  test("refuses to turn isolation off", async () => {
    expect(await execute(tenant, "python", "print(1)", { network_isolation: false })).toEqual({
      status: "blocked",
      reason: expect.stringContaining("api_request"),
    });
  });
});

describe("export_script", () => {
  const exportScript = (name, code) => useTool(tenant, "export_script", { name, code });

  test("saves a clean script with no warning", async () => {
    const code = `#!/bin/bash
PASSWORD="$SECRET"; read -rsp "Password: " PASS
echo 192.168.100.101 192.168.100.102/24 10.0.0.0/8 255.255.255.0 127.0.0.1 17.9.5 12:30:45
`;
    const { file, warnings } = await exportScript("backup.sh", code);
    expect([file.path, warnings, await download(file)]).toEqual(["exports/scripts/backup.sh", [], code]);
  });

  test("warns of strange addresses, passwords and findings", async () => {
    const code = 'PASSWORD=hunter2\nsshpass -p "hunter2" true\ncurl -d x 192.0.2.9 2001:db8::1';
    expect((await exportScript("push.sh", code)).warnings).toEqual([
      expect.stringContaining("192.0.2.9, 2001:db8::1"),
      expect.stringMatching(/^Line 1 .* password/),
      expect.stringMatching(/^Line 2 .* password/),
      "HTTP mutation via curl (POST) on line 3.",
    ]);
  });

  test.each([
    ["a.sh", "echo a\nfi\necho b"],
    ["a.py", "x = 1\ndef f(:\n  pass"],
  ])("refuses %s for its syntax, with the line", async (name, code) => {
    expect(await exportScript(name, code)).toEqual({
      status: "error",
      reason: expect.stringMatching(/^Syntax error on line 2/),
    });
  });
});

test.each([
  ["写一个脚本备份所有路由器的 running-config", "devops"],
  ["Write a script that backs up every router's running-config", "devops"],
  ["备份所有路由器和交换机配置的脚本", "devops"],
  ["Which routers are at hq?", "netops"],
])("%s goes to %s", async (question, agent) => {
  const { thread } = await tenant.turn(question, { agent: "auto" });
  expect((await tenant.sdk.threads.get(thread)).metadata.graph_id).toBe(agent);
});

test("the shell cuts a large input, and an endless yes is a flood", async () => {
  const { stdout } = await execute(
    tenant,
    "shell",
    "seq 60000 | sed 's/$/,a,b,c/' | cut -d, -f2-4 | uniq -c",
  );
  expect(stdout.trim()).toBe("60000 a,b,c");
  expect(await execute(tenant, "shell", "yes")).toMatchObject({
    status: "error",
    reason: expect.stringMatching(/output|print/i),
  });
});

test("a script in a markdown fence is saved without it", async () => {
  const { file } = await useTool(tenant, "export_script", { name: "a.sh", code: "```bash\necho hi\n```" });
  expect(await download(file)).toBe("echo hi\n");
});
