import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { call, saidIn, script } from "../support/scripted-model.ts";
import { modelRequests, newTenant } from "../support/tenant.ts";
import { CTRL_C, hasTerminal, newOwner, newUser, UP } from "./support.ts";

const ASKS = "lways for this tool: ";

const select = (number) => call("execute_sql", { sql: `SELECT ${number}` });

describe.skipIf(!hasTerminal)("at a terminal", () => {
  test("a conversation keeps its context, and its history outlives it", async () => {
    const user = await newOwner();
    const [second, afresh] = [randomUUID(), randomUUID()];
    const terminal = user.atTerminal([]);
    for (const line of ["first", second, "/new", afresh]) await terminal.enter(line);
    expect(await terminal.leave()).toBe(0);
    const sent = async (question) => (await modelRequests(question))[0].body.messages.slice(1).map(saidIn);
    expect(await sent(second)).toEqual(["first", "echo: first", second]);
    expect(await sent(afresh)).toEqual([afresh]);

    const [, thread] = /--thread (\w+)/.exec(terminal.screen());
    const later = user.atTerminal(["--thread", thread]);
    await later.enter(UP);
    await later.sees(`echo: ${afresh}`);
    expect(await later.leave()).toBe(0);
    expect(await user.tenant.sdk.threads.count()).toBe(2);
  });

  test("Ctrl-C cancels the run and the conversation goes on, with a pasted block as one question", async () => {
    const terminal = (await newOwner()).atTerminal([]);
    const question = script({ deltas: [{ content: "so " }, { content: "far" }], ending: "hang" });
    await terminal.enter(question);
    await terminal.sees("so far");
    terminal.press(CTRL_C);
    await terminal.sees("Cancelled.");
    await expect.poll(async () => (await modelRequests(question))[0].aborted).toBe(true);
    await terminal.enter("\x1b[200~one\rtwo\x1b[201~");
    await terminal.sees("echo: one\ntwo");
    expect(await terminal.leave()).toBe(0);
  });

  test("every tool call is asked about: yes, no, or always for that tool", async () => {
    const { tenant, atTerminal } = await newOwner();
    const terminal = atTerminal([]);
    await terminal.enter(script(select(1), select(2), select(3), select(4), call("list_tables"), "done"));
    for (const answer of ["", "y", "n too slow", "a", "no"]) await terminal.answer(ASKS, answer);
    await terminal.enter(script(select(5), "done"));
    expect(await terminal.leave()).toBe(0);

    const payloads = async (event_type) =>
      (await tenant.audit({ event_type, order: "asc" })).map(({ payload }) => payload);
    expect((await payloads("tool_call")).map(({ args }) => args.sql)).toEqual(
      [1, 3, 4, 5].map((n) => `SELECT ${n}`),
    );
    expect((await payloads("approval_decided"))[1]).toMatchObject({
      decision: "reject",
      message: "too slow",
    });
  });

  test("with piped input it still asks, and Ctrl-C there leaves nothing to approve", async () => {
    const { tenant, atTerminal } = await newOwner();
    const terminal = atTerminal(["/tool drop_table"], { before: `echo '{"table": "netops.devices"}' |` });
    await terminal.sees("Delete the table netops.devices");
    await terminal.sees(ASKS);
    terminal.press(CTRL_C);
    expect(await terminal.exitCode()).toBe(130);
    expect(await tenant.sdk.threads.search()).toMatchObject([{ status: "idle" }]);
    expect(await tenant.tableNames()).toContain("netops.devices");
  });

  test("--auto-approve asks nothing, and NO_COLOR leaves no escapes", async () => {
    const { atTerminal } = await newOwner();
    const args = ["--auto-approve", script(select(1), "done")];
    const [coloured, plain] = [atTerminal(args), atTerminal(args, { env: { NO_COLOR: "1" } })];
    expect([await coloured.exitCode(), await plain.exitCode()]).toEqual([0, 0]);
    expect(coloured.raw()).toContain("\x1b[2m");
    expect(plain.raw()).toContain("✓ execute_sql");
    expect(plain.raw()).not.toContain("\x1b");
  });

  test("a long result is cut to the screen, and says by how much", async () => {
    const sql =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 250) SELECT i FROM n";
    const terminal = (await newOwner()).atTerminal([`/sql ${sql}`]);
    expect(await terminal.exitCode()).toBe(0);
    expect(terminal.screen()).toContain("100\n250 rows, 150 left out.");
  });

  test("a wide table is split into blocks that fit, and loses no column", async () => {
    const terminal = (await newOwner()).atTerminal(["/sql SELECT * FROM netops.devices"], { columns: 60 });
    expect(await terminal.exitCode()).toBe(0);
    const rows = terminal.screen().match(/\bR1 .*/g);
    expect(rows.join(" ")).toMatch(/192\.168\.100\.101 .* R1 .* active/);
    expect(rows.filter((row) => row.length > 60)).toEqual([]);
  });

  test("login asks for the key without showing it", async () => {
    const { url, key } = await newTenant();
    const terminal = newUser().atTerminal(["login", url]);
    await terminal.answer("API key for", key);
    expect(await terminal.exitCode()).toBe(0);
    expect(terminal.screen()).toContain("Logged in");
    expect(terminal.raw()).not.toContain(key);
  });
});
