import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { call, saidIn, script, words } from "../support/scripted-model.ts";
import { modelRequests } from "../support/tenant.ts";
import { newOwner } from "./support.ts";

const user = await newOwner();

const counting = (count) =>
  `/sql WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count}) SELECT i FROM n`;

describe("a question", () => {
  test("is routed, with the answer on stdout and the progress on stderr", async () => {
    const question = script(call("execute_sql", { sql: "SELECT 1" }), { words: 20 });
    expect(await user.run([`Which router? ${question}`])).toEqual({
      code: 0,
      stdout: `${words(20)}\n`,
      stderr: "[netops]\n→ execute_sql SELECT 1\n✓ execute_sql: 1 row\n",
    });
  });

  test("shows a sub-agent's steps and not its text", async () => {
    const task = script(call("list_tables"), "inner answer");
    const { stdout, stderr } = await user.run([
      "-a",
      "core",
      script(call("ask_agent", { agent: "netops", task }), "outer"),
    ]);
    expect(stdout).toBe("outer\n");
    expect(stderr).toContain("\n  → list_tables\n");
  });

  test("goes to the named agent, and --thread and --continue keep the context", async () => {
    const first = await user.json(["--agent", "core", "Which router?"]);
    expect(first).toMatchObject({ status: "success", agent_id: "core", answer: "echo: Which router?" });
    await user.run(["--thread", first.thread_id.slice(-8), "second"]);
    const third = randomUUID();
    expect(await user.json(["-c", third])).toMatchObject({ thread_id: first.thread_id });
    const [{ body }] = await modelRequests(third);
    const asked = body.messages.filter(({ role }) => role === "user").map(saidIn);
    expect(asked).toEqual(["Which router?", "second", third]);
  });

  test("has piped input added to it, or is the piped input", async () => {
    expect((await user.run(["Why?"], { input: "端口 down\n" })).stdout).toBe("echo: Why?\n\n端口 down\n");
    expect((await user.run([], { input: "alone" })).stdout).toBe("echo: alone\n");
  });

  test("is asked even if stdin stays open and silent", async () => {
    const { code, stdout, stderr } = await user.start(["hello"]).ended;
    expect({ code, stdout }).toEqual({ code: 0, stdout: "echo: hello\n" });
    expect(stderr).toContain("Nothing came on stdin");
  });

  test("ends quietly when its reader goes away", async () => {
    const { child, ended } = user.start(["-a", "core", script({ words: 20 })]);
    child.stdout.destroy();
    child.stdin.end();
    expect(await ended).toMatchObject({ code: 0, stderr: "[core]\n" });
  });

  test("is cancelled on the server by SIGINT", async () => {
    const question = script({ text: "so far", ending: "hang" });
    const started = user.start([question]);
    started.child.stdin.end();
    await expect.poll(() => started.stdout).toContain("so far");
    started.child.kill("SIGINT");
    expect((await started.ended).code).toBe(130);
    const [, thread] = /was stopped.*--thread (\w+) continue/.exec(started.stderr);
    expect((await user.run(["threads", "show", thread])).stdout).toMatch(/so far\n\(The answer was stopped/);
    expect((await user.run(["log", "list", "--thread", thread])).stdout).toContain("cancelled");
    await expect.poll(async () => (await modelRequests(question))[0].aborted).toBe(true);
  });

  test("exits with 1 when the run fails", async () => {
    const { code, stdout, stderr } = await user.run(["--json", script({ status: 400 })]);
    expect(code).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      status: "error",
      answer: null,
      error: { error: "model_error" },
    });
    expect(stderr).toContain("scripted failure");
  });

  test.for([
    ["nothing", "", "no question"],
    ["binary input", "a\0b", "not UTF-8 text"],
    ["too much input", "x".repeat(2 ** 20 + 1), "limit of 1 MB"],
  ])("is refused for %s", async ([, input, message]) => {
    expect(await user.run([], { input })).toEqual({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });

  test("passes on no escapes from a model or a tool, even split across chunks", async () => {
    const pieces = ["a\x1b", "[3", "1mb\x1b]52;c;", "ZXZpbA==\x1b", "\\c\x9b2", "Jd\r\x07\x1b"];
    const deltas = pieces.map((content) => ({ content }));
    const question = script(call("execute_sql", { sql: "SELECT * FROM \x1b[2J\x9d0;t\x07x" }), {
      deltas,
      delayMs: 60,
    });
    const { stdout, stderr } = await user.run([question]);
    expect(stdout).toBe("abcd\n");
    expect(stderr).toContain("→ execute_sql SELECT * FROM x\n✗");
    expect(stderr).not.toMatch(/[^\P{Cc}\n]/u);
  });
});

describe("a slash command", () => {
  test("prints rows as a table that is aligned for Chinese and free of escapes", async () => {
    const sql = "SELECT '核心交换机' AS name, 7 AS n UNION ALL SELECT char(27) || '[31mR1', 1200";
    expect(await user.run([`/sql ${sql}`])).toEqual({
      code: 0,
      stdout: "name           n\n核心交换机     7\nR1          1200\n",
      stderr: "2 rows\n",
    });
  });

  test("fetches the rows that the tool's message left out", async () => {
    const lines = (await user.run([counting(2500)])).stdout.trimEnd().split("\n");
    expect(lines.slice(1).map(Number)).toEqual(Array.from({ length: 2500 }, (_, i) => i + 1));
  });

  test("gives whole values under --json, with controls escaped and not dropped", async () => {
    const { stdout } = await user.run(["--json", "/sql SELECT char(155) || hex(zeroblob(20000)) AS long"]);
    expect(stdout).not.toContain("\x9b");
    expect(JSON.parse(stdout).result.rows).toEqual([[`\x9b${"0".repeat(40_000)}`]]);
  });

  test("exits with 1 when it fails", async () => {
    expect(await user.run(["/sql SELECT * FROM nowhere"])).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining("nowhere"),
    });
  });
});

describe("approval with no terminal", () => {
  const drop = (table) => call("drop_table", { table });

  test("pauses with exit code 3 and a command that approves that request, once", async () => {
    const { tenant, run, paste } = await newOwner();
    const [first, second] = await tenant.tableNames();
    const paused = await run(["-a", "core", script(drop(first), drop(second), "both gone")]);
    expect(paused).toMatchObject({ code: 3, stderr: expect.stringContaining(`Delete the table ${first}`) });
    expect(await tenant.tableNames()).toContain(first);

    const commandIn = ({ stderr }) => /signalbox approve .*/.exec(stderr)[0];
    const pausedAgain = await paste(commandIn(paused));
    expect(pausedAgain.code).toBe(3);
    expect(await paste(commandIn(paused))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("not waiting"),
    });
    expect(await tenant.tableNames()).toContain(second);

    expect(await paste(commandIn(pausedAgain))).toMatchObject({ code: 0, stdout: "both gone\n" });
    expect(await tenant.tableNames()).not.toContain(second);
  });

  test("can be rejected with a reason, which the model is told", async () => {
    const paused = await user.json(["-a", "core", script(drop("netops.devices"))]);
    expect(paused.interrupt.value.action_requests).toMatchObject([{ name: "drop_table" }]);
    const { code, stdout } = await user.paste(`${paused.reject_command} --reason 'still in use'`);
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining("still in use") });
    expect(await user.tenant.tableNames()).toContain("netops.devices");
  });

  test("is skipped by --auto-approve", async () => {
    const { tenant, run } = await newOwner();
    expect((await run(["--auto-approve", "-a", "core", script(drop("netops.devices"), "gone")])).code).toBe(
      0,
    );
    expect(await tenant.tableNames()).not.toContain("netops.devices");
  });
});
