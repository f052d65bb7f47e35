import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { expect, onTestFinished, test } from "vitest";
import { BLANK_SETTINGS, startAsIn } from "../support/readme.ts";
import { call, script } from "../support/scripted-model.ts";
import { freePort, launch, ROOT, scratchFolder, untilHealthy } from "../support/server.ts";
import { connect, modelRequests, shared } from "../support/tenant.ts";

test("npm start, a question to netops, and the audit trail in Postgres", async () => {
  const [data, port] = [scratchFolder(), await freePort()];
  const url = `http://localhost:${port}`;
  const env = {
    ...BLANK_SETTINGS,
    SIGNALBOX_MODEL_PRICE: "0.4,1.2",
    SIGNALBOX_MODEL_URL: shared().modelUrl,
    SIGNALBOX_MODEL: "scripted",
    OPENAI_API_KEY: "not-ours",
  };
  const server = launch("npm", ["start", "--", "--port", String(port), "--data", data], { cwd: ROOT, env });
  onTestFinished(async () => {
    await server.signal("SIGKILL");
    rmSync(data, { recursive: true, force: true });
  });
  await untilHealthy(url, server);

  for (const name of ["auth_token", "operator_token"])
    expect(statSync(join(data, name)).mode & 0o777).toBe(0o600);
  const token = readFileSync(join(data, "auth_token"), "utf8").trim();
  // As curl sends it: a Bearer token, and JSON that is labelled as a form.
  const api = connect(url, undefined, {
    authorization: `Bearer ${token}`,
    "content-type": "application/x-www-form-urlencoded",
  });
  const { thread_id } = await api.ok("POST", "/threads", {});
  const content = `list devices ${script(call("execute_sql", { sql: "SELECT hostname, ip_address FROM netops.devices" }))}`;
  const stream = await api.ok("POST", `/threads/${thread_id}/runs/stream`, {
    assistant_id: "netops",
    input: { messages: [{ role: "user", content }] },
  });
  const answer = JSON.parse(stream.match(/(?<=event: values\ndata: ).*/g).at(-1)).messages.at(-1);
  expect(answer.type).toBe("ai");
  expect(answer.content).toContain('["R1","192.168.100.101"]');
  expect(answer.content).toContain('["SW2","192.168.100.106"]');
  expect((await modelRequests(content))[0].headers.authorization).toBeUndefined();
  await api.audit({ thread_id });

  await expect.poll(() => server.output).toContain(`running at http://127.0.0.1:${port}`);
  await server.signal("SIGINT");
  expect(server.output).not.toMatch(/error|warning/i);
  await expect(fetch(`${url}/health`)).rejects.toThrow();

  const postgres = await PGlite.create(join(data, "postgres"));
  const { rows } = await postgres.query(
    "SELECT event_type FROM audit_events WHERE agent_id = 'netops' ORDER BY seq",
  );
  const usage = await postgres.query("SELECT model FROM usage_record");
  await postgres.close();
  expect(rows.map(({ event_type }) => event_type)).toEqual([
    "user_input_received",
    "agent_routed",
    "model_call",
    "tool_call",
    "model_call",
    "assistant_output_final",
  ]);
  expect(usage.rows).toEqual([{ model: "scripted" }, { model: "scripted" }]);
});

test("the README's commands work, and killing npm alone stops the server", async () => {
  const { url, server, commands, shell } = await startAsIn("README.md", shared().modelUrl);
  const typed = shell(commands.join(""));
  expect(await typed.exited, typed.output).toBe(0);
  for (const sign of [
    "echo: list devices",
    /SW2 +branch/,
    "IF THIS FAILS",
    "remote-as 65030",
    "assistant_output_final",
  ])
    expect(typed.output).toMatch(sign);

  process.kill(server.pid, "SIGTERM");
  await server.exited;
  await expect(fetch(`${url}/health`)).rejects.toThrow();
});
