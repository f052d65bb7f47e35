import { globSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CLI, freePort, launch, scratchFolder, startServer } from "../support/server.ts";
import { connect, decide, resultsOf, shared, typesOf } from "../support/tenant.ts";

let server;
let owner;

beforeAll(async () => {
  server = await startServer();
  owner = connect(server.url, server.ownerKey);
});
afterAll(() => server.dispose());

async function refusalOf({ port, data = scratchFolder(), env }) {
  const flags = ["--port", String(port ?? (await freePort())), "--data", data];
  const second = launch(process.execPath, ["--no-warnings", CLI, "serve", ...flags], { env });
  expect(await second.exited).toBe(1);
  if (data !== server.data) rmSync(data, { recursive: true });
  expect(second.output.trim().split("\n")).toHaveLength(1);
  return second.output;
}

describe("a start that cannot work ends with one line", () => {
  test("a taken port", async () => {
    expect(await refusalOf({ port: server.port })).toContain(`Port ${server.port} is already in use`);
  });

  test("a data folder in use", async () => {
    expect(await refusalOf({ data: server.data })).toContain("is in use by another Signalbox");
  });

  test.each([
    [{ SIGNALBOX_MODEL_PROVIDER: "acme", SIGNALBOX_MODEL_KEY: "k" }, "SIGNALBOX_MODEL_PROVIDER"],
    [{ SIGNALBOX_MODEL_PROVIDER: "openai", SIGNALBOX_MODEL_KEY: "k" }, "SIGNALBOX_MODEL is needed"],
    [{ SIGNALBOX_MODEL_URL: "localhost:11434" }, "SIGNALBOX_MODEL_URL: Expected an http(s):// URL"],
    [{ SIGNALBOX_DATABASE_URL: "mysql://localhost/db" }, "must start with postgres://"],
  ])("a wrong setting: %j", async (env, message) => {
    expect(await refusalOf({ env })).toContain(message);
  });
});

describe("with no model", () => {
  test("commands run for real", async () => {
    const values = await owner.turn("/sql SELECT count(*) AS n FROM netops.devices");
    expect(typesOf(values)).toEqual(["human", "ai", "tool"]);
    expect(resultsOf(values)[0]).toMatchObject({ status: "success", rows: [[6]] });
    expect(await owner.usage(values.runId)).toEqual([]);
  });

  test("a command that needs approval pauses and finishes", async () => {
    const { thread } = await owner.turn('/tool drop_table {"table": "sample.sales"}');
    const values = await owner.sdk.runs.wait(thread, "core", decide({ type: "approve" }));
    expect(resultsOf(values)).toEqual([
      {
        status: "success",
        dropped: "sample.sales",
        rows_deleted: 144,
        used_by: { boards: [{ id: expect.any(String), title: "Sample lab" }], private_boards: 0 },
      },
    ]);
  });

  test("plain text says how to add one", async () => {
    const { __error__ } = await owner.turn("list devices");
    expect(__error__).toEqual({
      error: "model_not_configured",
      message: expect.stringContaining("SIGNALBOX_MODEL_URL"),
    });
    expect((await owner.ok("GET", "/me")).model).toBeNull();
  });
});

test("the public port does not serve stored objects", async () => {
  const { tenant } = await owner.ok("GET", "/me");
  const { result_id } = await owner.ok("POST", "/sql", { sql: "SELECT 'stored secret'" });
  const response = await fetch(
    `${server.url}/cdn-cgi/local/r2/public/signalbox-files/${tenant.id}/results/${result_id}`,
  );
  expect(response.status).toBe(404);
  expect(await response.text()).not.toContain("stored secret");
});

test("the owner's key is stored nowhere but in its own file", () => {
  const holders = globSync("**", { cwd: server.data }).filter((name) => {
    const path = join(server.data, name);
    return statSync(path).isFile() && readFileSync(path).includes(server.ownerKey.slice(-48));
  });
  expect(holders).toEqual(["auth_token"]);
});

test("a restart reads .env, replaces a lost key, and does not bring dropped sample data back", async () => {
  await owner.ok("DELETE", "/sample");
  expect(await server.stop()).toBe(0);
  rmSync(join(server.data, "auth_token"));
  writeFileSync(
    join(server.data, ".env"),
    `\ufeffSIGNALBOX_MODEL_URL="${shared().modelUrl}"\r\nSIGNALBOX_MODEL=m # a comment\r\n`,
  );
  await server.start();

  owner = connect(server.url, server.ownerKey);
  expect((await owner.ok("GET", "/me")).model).toEqual({ provider: "custom", model: "m", byok: false });
  expect(await owner.tableNames()).toEqual([]);
  expect(await owner.sdk.threads.count()).toBeGreaterThan(0);
});

test("killing the host alone leaves no worker behind", async () => {
  process.kill(server.process.pid, "SIGKILL");
  await expect
    .poll(() =>
      fetch(`${server.url}/health`).then(
        () => "up",
        () => "down",
      ),
    )
    .toBe("down");
});
