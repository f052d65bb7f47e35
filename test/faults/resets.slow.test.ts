// One object restarts, just before a chosen call or just after its commit. Nobody notices, and nothing happens twice.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually, receive, soon } from "../automation/support.ts";
import { addConnector } from "../support/connector.ts";
import { startResettableServer } from "../support/resettable.ts";
import { call, script, words } from "../support/scripted-model.ts";
import { answer, apiResult, propose, startDevices, tenantWith } from "../support/service.ts";
import {
  ask,
  connect,
  dataOf,
  modelRequests,
  newTenant,
  operatorOf,
  resultsOf,
  shared,
  streamedText,
  textsOf,
} from "../support/tenant.ts";

let server;

beforeAll(async () => {
  server = await startResettableServer({
    env: {
      SIGNALBOX_MODEL_URL: shared().modelUrl,
      SIGNALBOX_MODEL: "scripted",
      SIGNALBOX_MODEL_PRICE: "0.4,1.2",
    },
  });
});
afterAll(() => server.dispose());

const freshTenant = () => newTenant({ sample_data: false, private_network: true }, server);

/** Does the work while each of the methods has its object reset once. */
async function despite(object, when, methods, work) {
  await server.arm(methods.map((method) => ({ object, method, when })));
  const result = await work();
  await server.untilSprung(object);
  return result;
}

const eventsOf = (tenant, event_type) => tenant.audit({ event_type });

const ADD_DEVICE = { method: "POST", path: "/devices/", body: { name: "R3" } };

describe.each(["before", "after"])("a reset %s the commit", (when) => {
  test("of the tenant object ends no run, and each is held, charged and audited once", async () => {
    const tenant = await freshTenant();
    // A run that was counted twice would be refused.
    await operatorOf(server).ok("PATCH", `/operator/tenants/${tenant.id}`, {
      limits: { runs_per_minute: 1 },
    });
    const question = script(call("execute_in_sandbox", { language: "javascript", code: "1" }), "done");
    const methods = [
      "callerOf",
      "createThread",
      "threadForRun",
      "permitCall",
      "spendQuota",
      "acceptDelivery",
    ];
    const values = await despite(`Tenant/${tenant.id}`, when, [...methods, "alarm"], () =>
      tenant.turn(question),
    );

    expect(textsOf(values).at(-1)).toBe("done");
    expect(resultsOf(values)).toMatchObject([{ status: "success" }]);
    expect(await modelRequests(question)).toHaveLength(2);
    expect(await tenant.sdk.threads.count()).toBe(1);
    const usage = await tenant.usage(values.runId);
    expect(usage.map(({ outcome }) => outcome)).toEqual(["success", "success"]);
    const credits = await tenant.ok("GET", "/credits");
    expect(credits.held).toBe(0);
    expect(credits.balance).toBeCloseTo(1_000_000 - usage[0].credits - usage[1].credits, 6);
    expect((await tenant.ok("GET", "/quotas")).items).toContainEqual(
      expect.objectContaining({ name: "sandbox_runs", used: 1 }),
    );
    expect(await eventsOf(tenant, "model_call")).toHaveLength(2);
    expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
  });

  test("of the tenant object makes one tenant, grant and key, and stores no token", async () => {
    const tenant = await despite("Tenant/", when, ["create"], freshTenant);
    const object = `Tenant/${tenant.id}`;
    const key = await despite(object, when, ["grantCredits", "createKey"], async () => {
      await operatorOf(server).ok("POST", `/operator/tenants/${tenant.id}/credits`, { amount: 5 });
      return tenant.ok("POST", "/keys", { name: "Once" });
    });
    const asKey = connect(server.url, key.api_key);
    expect(await asKey.ok("GET", "/credits")).toMatchObject({ balance: 1_000_005 });
    expect((await tenant.ok("GET", "/keys")).items.filter(({ name }) => name === "Once")).toHaveLength(1);
    const stored = JSON.stringify(await server.stored(object));
    expect(stored).toContain("receipt/");
    expect(stored).not.toContain(key.api_key);

    await despite(object, when, ["revokeKey"], () => tenant.ok("DELETE", `/keys/${key.id}`));
    expect(await eventsOf(tenant, "key_revoked")).toHaveLength(1);
    expect(await eventsOf(tenant, "tenant_created")).toHaveLength(1);
  });

  test("of a thread object starts, writes, copies, rolls back and deletes once", async () => {
    const tenant = await freshTenant();
    const { sdk } = tenant;
    const object = `Thread/${tenant.id}`;
    const methods = [
      "createAndWait",
      "createAndStream",
      "writeState",
      "deleteRun",
      "addMessages",
      "adoptOutline",
    ];
    await despite(object, when, [...methods, "createRun", "cancelRun", "delete"], async () => {
      const { thread, runId } = await tenant.turn("one");
      await Array.fromAsync(sdk.runs.stream(thread, "core", ask("two")));
      await sdk.threads.updateState(thread, {
        values: { messages: [{ role: "assistant", content: "noted" }] },
      });
      await sdk.runs.delete(thread, runId);
      const { run_id } = await sdk.runs.create(thread, "core", ask(script({ ending: "hang" })));
      await sdk.runs.cancel(thread, run_id, true, "rollback");
      expect(await sdk.runs.list(thread)).toMatchObject([{ status: "success" }]);

      const copy = await sdk.threads.copy(thread);
      expect(textsOf(copy.values)).toEqual(["one", "echo: one", "two", "echo: two", "noted"]);
      expect(await eventsOf(tenant, "user_input_received")).toHaveLength(3);
      expect(await eventsOf(tenant, "thread_state_updated")).toHaveLength(1);
      await sdk.threads.delete(thread);
    });
    expect(await sdk.threads.count()).toBe(1);
    expect(await eventsOf(tenant, "thread_deleted")).toHaveLength(1);
    expect(await tenant.ok("GET", "/credits")).toMatchObject({ held: 0 });
  });

  test("of a thread object sends an approved write once, and tells the approver so", async () => {
    const service = await startDevices();
    const tenant = await tenantWith(service, {}, server);
    const approval = await propose(tenant, ADD_DEVICE);
    const result = await despite(`Thread/${tenant.id}`, when, ["answerApproval"], () =>
      answer(tenant, approval),
    );
    expect(result).toMatchObject({ status: "success" });
    expect(service.writes()).toHaveLength(1);
    expect(await eventsOf(tenant, "approval_decided")).toHaveLength(1);
  });

  test("of the scheduler object makes one of each thing, and loses no due run or notice", async () => {
    const tenant = await freshTenant();
    const methods = ["addWebhook", "addTrigger", "admitTrigger", "addCron", "removeCron", "notify", "alarm"];
    await despite(`Scheduler/${tenant.id}`, when, methods, async () => {
      const receiver = await receive(tenant, { runs: "unattended" });
      const trigger = { name: "Once", prompt: "fired", assistant_id: "core", runs_per_hour: 1 };
      const { token } = await tenant.ok("POST", "/triggers", trigger);
      await connect(server.url, token).ok("POST", "/triggers/fire");

      const { cron_id } = await tenant.sdk.crons.create("core", { schedule: soon(3), ...ask("due") });
      expect(await tenant.sdk.crons.count()).toBe(1);
      const answers = () => receiver.events.map(({ data }) => data.answer).sort();
      await eventually(answers).toEqual(["echo: due", "echo: fired"]);
      await tenant.sdk.crons.delete(cron_id);
    });
    expect(await eventsOf(tenant, "user_input_received")).toHaveLength(2);
  });

  test("of a connector's object repeats a read, and never a write", async () => {
    const service = await startDevices();
    const tenant = await freshTenant();
    await addConnector(tenant, "office", ["--allow", service.url]);
    await tenant.ok("PATCH", "/settings", { enable_api_write: true });
    await tenant.ok("POST", "/services", { name: "svc", url: service.url, via: "office", readonly: false });
    const object = `Connector/${tenant.id}`;

    const read = await despite(object, when, ["perform"], () => apiResult(tenant, { path: "/devices/1/" }));
    expect(read).toMatchObject({ status: "success", http_status: 200 });

    const approval = await propose(tenant, ADD_DEVICE);
    const written = await despite(object, when, ["perform"], () => answer(tenant, approval));
    expect(written.reason).toContain("Outcome unknown");
    expect(await apiResult(tenant, { path: "/devices/1/" })).toMatchObject({ status: "success" });
    expect(service.writes()).toHaveLength(when === "after" ? 1 : 0);
  });
});

test("whoever waits for a run or streams it reads on when its thread object is reset", async () => {
  const tenant = await freshTenant();
  const thread = await tenant.newThread();
  const path = `${server.url}/threads/${thread}`;
  const post = (to, body) =>
    fetch(path + to, { method: "POST", headers: { "x-api-key": tenant.key }, body: JSON.stringify(body) });
  const subscriber = await post("/stream/events", { channels: ["lifecycle"] });

  const question = script({ words: 40, delayMs: 40 });
  const events = [];
  let waiting;
  // With no retries, the SDK fails at the first break.
  for await (const part of tenant.sdk.runs.stream(
    thread,
    "core",
    ask(question, { streamMode: "messages-tuple" }),
  )) {
    events.push(part);
    if (waiting || !streamedText(events)) continue;
    waiting = await fetch(`${path}/runs/${events[0].data.run_id}/join`, {
      headers: { "x-api-key": tenant.key },
    });
    await server.reset(`Thread/${tenant.id}/${thread}`);
  }

  expect(dataOf(events, "metadata").map(({ attempt }) => attempt)).toEqual([1, 2]);
  expect(streamedText(events.slice(events.findLastIndex(({ event }) => event === "metadata")))).toBe(
    words(40),
  );
  expect(dataOf(events, "end")).toMatchObject([{ status: "success" }]);
  expect(textsOf(await waiting.json())).toEqual([question, words(40)]);

  let lifecycle = "";
  for await (const text of subscriber.body.pipeThrough(new TextDecoderStream())) {
    lifecycle += text;
    if (lifecycle.includes("completed")) break;
  }
  expect(lifecycle.match(/running|completed/g)).toEqual(["running", "running", "completed"]);
});

test("a failure that Cloudflare marks retryable is tried again, but not if the object is overloaded, nor for ever", async () => {
  const tenant = await freshTenant();
  const object = `Tenant/${tenant.id}`;
  const statusDespite = async (when, times) =>
    (await despite(object, when, Array(times).fill("listKeys"), () => tenant.request("GET", "/keys"))).status;
  expect(await statusDespite("retryable", 3)).toBe(200);
  expect(await statusDespite("overloaded", 1)).toBe(500);
  expect(await statusDespite("retryable", 8)).toBe(500);
});

test("the product's own server has no way to reset an object", async () => {
  expect((await connect(shared().url).request("POST", "/test-controls/armed", '""')).status).toBe(404);
});
