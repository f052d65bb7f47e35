import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newOwner } from "../cli/support.ts";
import { findProgram } from "../support/programs.ts";
import { call, script } from "../support/scripted-model.ts";
import { freePort, launch, scratchFolder, untilHealthy } from "../support/server.ts";
import { connect, newTenant, resultsOf } from "../support/tenant.ts";
import { eventually, receive } from "./support.ts";

const alertmanager = findProgram(
  "prometheus-alertmanager",
  "On Debian: apt-get install prometheus-alertmanager",
);

test.runIf(alertmanager)("an alert from Alertmanager comes out of the webhook, investigated", async () => {
  const { tenant, run } = await newOwner({ private_network: true });
  const receiver = await receive(tenant, { runs: "unattended" });
  const prompt = script(
    call("execute_sql", { sql: "SELECT site FROM netops.devices WHERE hostname = 'R4'" }),
  );
  const { stdout: token } = await run(["trigger", "add", "alerts", prompt, "--agent", "netops"]);

  const [folder, port] = [scratchFolder(), await freePort()];
  const config = {
    route: { receiver: "signalbox", group_wait: "0s" },
    receivers: [
      {
        name: "signalbox",
        webhook_configs: [
          {
            url: `${tenant.url}/triggers/fire`,
            http_config: { authorization: { credentials: token.trim() } },
          },
        ],
      },
    ],
  };
  writeFileSync(join(folder, "config.yml"), JSON.stringify(config));
  const flags = {
    "config.file": join(folder, "config.yml"),
    "storage.path": folder,
    "web.listen-address": `127.0.0.1:${port}`,
    "cluster.listen-address": "",
  };
  const server = launch(
    alertmanager,
    Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
  );
  onTestFinished(() => server.signal("SIGKILL").then(() => rmSync(folder, { recursive: true })));
  const url = `http://127.0.0.1:${port}`;
  await untilHealthy(url, server, "/-/ready");
  await connect(url).ok("POST", "/api/v2/alerts", [{ labels: { alertname: "CrcErrors", device: "R4" } }], {
    "content-type": "application/json",
  });

  await eventually(() => receiver.events[0]?.data).toMatchObject({
    agent_id: "netops",
    answer: expect.stringContaining("branch"),
  });
  const [payload] = resultsOf((await tenant.sdk.threads.getState(receiver.events[0].data.thread_id)).values);
  expect(payload.text).toContain('"alertname":"CrcErrors"');
});

test("a payload is only data, a token does nothing else, and repeats and floods are bounded", async () => {
  const tenant = await newTenant({ sample_data: false });
  const { id, token } = await tenant.ok("POST", "/triggers", {
    name: "T",
    prompt: "Look into it.",
    runs_per_hour: 3,
  });
  const sender = connect(tenant.url, token);
  const fire = (body, headers) => sender.request("POST", "/triggers/fire", body, headers);

  const payload = "/sql SELECT 1 https://payload.invalid/";
  const { body: first } = await fire(payload, { "idempotency-key": "once" });
  for (const _ of [1, 2, 3])
    expect((await fire(payload, { "idempotency-key": "once" })).body.run_id).toBe(first.run_id);
  expect((await tenant.ok("GET", "/files")).items).toHaveLength(1);
  const { messages } = await tenant.sdk.runs.join(first.thread_id, first.run_id);
  expect(messages.flatMap(({ tool_calls = [] }) => tool_calls.map(({ name }) => name))).toEqual([
    "read_file",
  ]);

  const other = connect(
    tenant.url,
    (await tenant.ok("POST", "/triggers", { name: "Other", prompt: "/sql SELECT 1" })).token,
  );
  const second = await other.request("POST", "/triggers/fire", "{}", { "idempotency-key": "once" });
  expect(second.status).toBe(200);
  expect(second.body.run_id).not.toBe(first.run_id);

  expect((await fire("x".repeat(300_000))).status).toBe(413);
  expect((await tenant.ok("GET", "/triggers")).items.find((each) => each.id === id).last_run.error).toContain(
    "256 KB",
  );
  // The count starts again on the hour, which may fall inside this test.
  const statuses = await Promise.all([1, 2, 3, 4, 5, 6, 7].map(async () => (await fire("{}")).status));
  expect(statuses).toContain(429);
  expect((await sender.request("GET", "/me")).status).toBe(401);
  await tenant.ok("DELETE", `/triggers/${id}`);
  expect((await fire("{}")).status).toBe(401);
});

test("a webhook's address is public unless the operator allows otherwise, and a run can name one", async () => {
  const closed = await newTenant({ sample_data: false });
  expect((await closed.request("POST", "/webhooks", { url: closed.url })).body.error).toBe("private_address");

  const tenant = await newTenant({ sample_data: false, private_network: true });
  const receiver = await receive(tenant, { runs: "named" });
  await tenant.turn("not told");
  await tenant.turn(script({ status: 400 }), { webhook: receiver.url });
  await eventually(() => receiver.events).toMatchObject([
    { data: { status: "error", error: { error: "model_error" } } },
  ]);
  await tenant.turn("/sql SELECT nope", { webhook: receiver.url });
  await eventually(() => receiver.events[1]?.data.error?.message).toContain("no such column");

  const { api_key } = await tenant.ok("POST", "/keys", { name: "Brief", expires_at: "2099-01-01T00:00:00Z" });
  expect((await connect(tenant.url, api_key).request("POST", "/webhooks", { url: tenant.url })).status).toBe(
    403,
  );
  expect(JSON.stringify([await tenant.ok("GET", "/webhooks"), await tenant.audit({})])).not.toContain(
    receiver.secret,
  );
});

test("a webhook for all runs is told of a member's chat, and not of its words unless the run names it", async () => {
  const tenant = await newTenant({ private_network: true });
  const receiver = await receive(tenant);
  await tenant.turn("confidential");
  await tenant.turn("/sql SELECT confidential");
  await tenant.turn(script(call("drop_table", { table: "sample.sales" })));
  await tenant.turn("for the receiver", { webhook: receiver.url });
  await eventually(() => receiver.events).toHaveLength(4);
  const told = receiver.events.map(({ data }) => data.error?.error ?? data.answer ?? data.status ?? "paused");
  expect(told.sort()).toEqual(["echo: for the receiver", "paused", "success", "tool_failed"]);
  expect(JSON.stringify(receiver.events)).not.toMatch(/confidential|sample\.sales/);
});
