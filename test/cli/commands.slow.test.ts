import { join } from "node:path";
import { expect, test } from "vitest";
import { VERSION } from "../../src/shared/version.ts";
import { script } from "../support/scripted-model.ts";
import { decide } from "../support/tenant.ts";
import { checkout, failure, newOwner, newUser } from "./support.ts";

test("version and help need no server", async () => {
  const { run } = newUser();
  expect(await run(["version"])).toEqual({ code: 0, stdout: `signalbox ${VERSION}\n`, stderr: "" });
  const { code, stdout } = await run(["--help"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /for command\n\nGetting started:\n {2}serve .*\n {2}login .*\nData:\n.*--auto-approve/s,
  );
});

test("the package's bin starts the CLI", async () => {
  const program = [process.execPath, join(checkout, "bin", "signalbox.mjs")];
  expect(await newUser().json(["version"], { program })).toEqual({ version: VERSION });
});

test("the agent lists mark the active agent, which `workspace use` sets, with no run", async () => {
  const { run, tenant } = await newOwner();
  expect((await run(["list"])).stdout).toMatch(/^\* core +Answers general .* agents\/core$/m);
  expect((await run(["workspace", "use", "netops"])).code).toBe(0);
  const { stdout } = await run(["workspace", "list"]);
  expect(stdout).toMatch(/^ {2}core +\d+\.\d+\.\d+ +builtin$/m);
  expect(stdout).toMatch(/^\* netops /m);
  expect(await run(["workspace", "use", "nobody"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("netops"),
  });
  expect(await tenant.sdk.threads.count()).toBe(0);
});

test("a mistyped command never reaches a model, and a question that starts like one does", async () => {
  const { run, tenant } = await newOwner();
  for (const line of [
    "workspace lst",
    "workspce list",
    "lsit",
    "log shwo the last one",
    "--bogus hello",
    "ps",
    "--auto-approve status",
  ]) {
    expect(await run(line.split(" ")), line).toMatchObject({ code: 2, stdout: "" });
  }
  expect(await run(["services", "add", "https://a.test", "--name", "a"])).toMatchObject(
    failure(
      2,
      "Did you mean: signalbox registry register https://a.test --name a\nTo send it as a question: signalbox ask services add",
    ),
  );
  expect((await run(["whoami"])).stdout).toContain(`at ${tenant.url} as owner.`);
  expect(await tenant.sdk.threads.count()).toBe(0);
  expect((await run(["summarize"], { input: "a log" })).stdout).toBe("echo: summarize\n\na log\n");
  expect((await run(["-c", "status"])).stdout).toBe("echo: status\n");
  for (const line of [
    "list devices",
    "sample five rows from devices",
    "help me please",
    "usage of R1 ports",
    "members of po1",
  ]) {
    expect((await run(line.split(" "))).stdout).toBe(`echo: ${line}\n`);
  }
});

test("the log lists runs, shows one by its short id, and lists errors", async () => {
  const { run, json, tenant } = await newOwner();
  const answered = await tenant.turn("hello \x1b[31mthere");
  await tenant.turn("/sql SELECT * FROM nowhere");
  await tenant.turn(script({ status: 400 }));
  const { thread } = await tenant.turn('/tool drop_table {"table": "netops.devices"}');

  expect((await json(["log", "list", "-n", "3"])).map(({ status }) => status)).toEqual([
    "paused",
    "error",
    "error",
  ]);
  const [, id] = /^(\w{8}) .* core +success +hello there$/m.exec((await run(["log", "list"])).stdout);
  const { stdout } = await run(["log", "show", id]);
  expect(stdout).toContain(answered.runId);
  expect(stdout).toMatch(/^Cost +0.0824 credits$/m);
  expect(stdout).toMatch(
    /user_input_received.*agent_routed.*model_call.*assistant_output_final +echo: hello there/s,
  );
  expect((await run(["log", "errors"])).stdout).toMatch(/^RUN.*\n.*model_error.*\n.*execute_sql failed.*\n$/);
  expect(await run(["log", "show", answered.runId.slice(0, 4)])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Give more of the id"),
  });
  await tenant.sdk.runs.wait(thread, "core", decide({ type: "reject" }));
  expect(await json(["log", "list", "-n", "1"])).toMatchObject([{ status: "rejected" }]);
});

test("threads are listed, shown and deleted", async () => {
  const { run, tenant } = await newOwner();
  const { thread } = await tenant.turn("列出设备");
  const [, id] = /^(\w{8}) .* idle +列出设备$/m.exec((await run(["threads", "list"])).stdout);
  expect((await run(["threads", "show", id])).stdout).toBe("› 列出设备\necho: 列出设备\n");
  expect((await run(["threads", "delete", id])).code).toBe(0);
  expect(await run(["--thread", thread, "again"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not found"),
  });
});

test("the sample lab is removed and loaded", async () => {
  const { run, json, tenant } = await newOwner();
  expect((await run(["sample", "remove"])).stdout).toMatch(/netops\.devices.*the service sample-inventory/);
  expect(await tenant.tableNames()).toEqual([]);
  expect((await json(["sample", "load"])).tables).toContain("netops.devices");
});
