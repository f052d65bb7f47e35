import { once } from "node:events";
import { createServer, connect as dial } from "node:net";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { addConnector, expectOnline, runConnector, tenantVia } from "../../support/connector.ts";
import { CLI, launch } from "../../support/server.ts";
import { answer, apiResult, propose, startDevices } from "../../support/service.ts";
import { connect, newTenant, shared } from "../../support/tenant.ts";

/** Stands between a connector and the server, so that a test can cut the link. */
async function startRelay() {
  const sockets = [];
  const relay = createServer((near) => {
    const far = dial(Number(new URL(shared().url).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  const cut = () => sockets.splice(0).map((socket) => socket.destroy());
  onTestFinished(() => cut() && relay.close());
  return { url: `http://127.0.0.1:${relay.address().port}`, cut };
}

const create = (name) => ({ method: "POST", path: "/devices/", body: { name } });

test("a write whose reply is lost is unknown and sent once, and one that never left has failed", async () => {
  const relay = await startRelay();
  const service = await startDevices({
    intercept({ body }) {
      if (body?.name === "link cut") relay.cut();
      return body?.name === "service hung up" ? "drop" : undefined;
    },
  });
  const tenant = await tenantVia(service, {}, { serverUrl: relay.url });
  async function write(name) {
    const { reason, change_id } = await answer(tenant, await propose(tenant, create(name)));
    return [(await tenant.ok("GET", `/changes/${change_id}`)).status, reason];
  }

  expect(await write("link cut")).toEqual([
    "unknown",
    expect.stringMatching(/Outcome unknown.*lost its link/),
  ]);
  await expectOnline(tenant).toBe(true);
  expect(await write("service hung up")).toEqual(["unknown", expect.stringContaining("no whole reply")]);
  expect(await write("fine")).toEqual(["applied", undefined]);

  const setAuth = (auth) => tenant.ok("PATCH", "/services/svc", { auth });
  await setAuth({
    type: "login",
    login_path: "/login",
    username_field: "name",
    username: "service hung up",
    secret: "s",
  });
  expect(await write("no login")).toEqual(["failed", expect.stringContaining("Logging in to svc failed")]);
  await setAuth({ type: "none" });

  await tenant.connector.process.signal("SIGKILL");
  await expectOnline(tenant).toBe(false);
  expect(await write("offline")).toEqual([
    "failed",
    expect.stringContaining("office is offline, so nothing"),
  ]);
  expect((await apiResult(tenant, { path: "/devices/1/" })).reason).toContain("office is offline");
  expect((await tenant.ok("GET", "/services/svc/status")).state).toBe("unreachable");

  await runConnector(tenant.url, tenant.connector.token, ["--allow", service.url]);
  expect((await apiResult(tenant, { path: "/devices/1/" })).data.name).toBe("R1");
  expect(service.writes().flatMap(([, path, { name }]) => (path === "/login" ? [] : name))).toEqual([
    "link cut",
    "service hung up",
    "fine",
  ]);
});

test("a link that goes silent shows as offline, and comes back by itself", async () => {
  const tenant = await newTenant({ sample_data: false });
  const connector = await addConnector(tenant, "office", ["--allow", tenant.url, "--heartbeat", "1"]);
  process.kill(connector.process.pid, "SIGSTOP");
  await expectOnline(tenant).toBe(false);
  process.kill(connector.process.pid, "SIGCONT");
  await expectOnline(tenant).toBe(true);
});

test("a token only connects, a second process replaces the first, and revoking stops it", async () => {
  const service = await startDevices();
  const tenant = await tenantVia(service);
  const { token, process: first } = tenant.connector;
  for (const path of ["/me", "/connectors"])
    expect((await connect(tenant.url, token).request("GET", path)).status).toBe(401);
  expect((await tenant.request("GET", "/connect")).status).toBe(401);
  expect((await tenant.request("POST", "/connectors", { name: " Office" })).status).toBe(409);

  const second = await runConnector(tenant.url, token, ["--allow", service.url]);
  expect([await first.exited, first.output]).toEqual([1, expect.stringContaining("replaces this one")]);
  expect((await apiResult(tenant, { path: "/devices/1/" })).status).toBe("success");

  const exported = await fetch(`${tenant.url}/tenant/export`, { headers: { "x-api-key": tenant.key } });
  const files = unzipSync(await exported.bytes());
  expect(JSON.parse(strFromU8(files["connectors.json"]))).toMatchObject([
    { offer: { allow: [service.url] } },
  ]);
  expect(Object.keys(JSON.parse(strFromU8(files["records/connectors.jsonl"])))).toEqual([
    "name",
    "id",
    "created_at",
  ]);

  await tenant.ok("DELETE", "/connectors/office");
  const late = launch(process.execPath, [
    CLI,
    "connect",
    "--url",
    tenant.url,
    "--allow",
    service.url,
    "--token",
    token,
  ]);
  for (const each of [second, late])
    expect([await each.exited, each.output]).toEqual([4, expect.stringContaining("wrong or revoked")]);
  const events = await tenant.audit({ event_type: "connector_changed" });
  expect(events.map(({ payload }) => payload.action)).toEqual(["revoked", "added"]);

  // A new connector of the same name inherits nothing.
  const again = await addConnector(tenant, "office", ["--allow", service.url]);
  expect((await apiResult(tenant, { path: "/devices/1/" })).reason).toContain("office was revoked");
  await tenant.ok("DELETE", "/tenant", { name: "Test" });
  expect(await again.process.exited).toBe(4);
});
