import { pick, toMerged } from "es-toolkit";
import { applyPatch } from "rfc6902";
import { expect, test } from "vitest";
import { answer, apiResult, propose, startDevices, startService, tenantWith } from "../support/service.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";

const make = async (tenant, args) => (await answer(tenant, await propose(tenant, args))).change_id;

test.each([
  { method: "PATCH", path: "/devices/1/", body: { status: "offline", site: 2 } },
  { method: "PUT", path: "/devices/1/", body: { name: "only a name" } },
  {
    method: "PATCH",
    path: "/devices/",
    body: [
      { id: 1, site: 3 },
      { id: 2, status: "offline" },
    ],
  },
  { method: "POST", path: "/devices/", body: { name: "R3" } },
  { method: "DELETE", path: "/devices/2/" },
])("undoing $method $path puts things back, after approval", async (args) => {
  const service = await startDevices();
  const tenant = await tenantWith(service);
  const original = structuredClone(service.devices);
  const id = await make(tenant, args);
  expect(await tenant.ok("GET", `/changes/${id}`)).toMatchObject({
    status: "applied",
    read_back: true,
    can_undo: true,
  });

  const { approval, thread_id } = await tenant.ok("POST", `/changes/${id}/undo`);
  const [asked] = (await tenant.ok("GET", `/threads/${thread_id}`)).values.messages;
  expect(asked).toMatchObject({
    content: `/tool undo_change {"change_id":"${id}"}`,
    response_metadata: { call: { name: "undo_change" } },
  });
  expect(approval.action_requests[0].proposal.undoes).toBe(id);
  expect(service.devices).not.toEqual(original);
  const undone = await answer(tenant, approval);
  expect(service.devices).toEqual(original);
  expect((await tenant.ok("GET", "/changes")).items).toMatchObject([
    { id: undone.change_id },
    { id, can_undo: false, undone_by: undone.change_id },
  ]);
  expect((await tenant.request("POST", `/changes/${id}/undo`)).status).toBe(409);
});

test("an undo meets the locks, and follows no service to a new address", async () => {
  const service = await startDevices();
  const tenant = await tenantWith(service);
  const id = await make(tenant, { method: "PATCH", path: "/devices/1/", body: { site: 2 } });
  await tenant.ok("PATCH", "/settings", { enable_api_write: false });
  expect(await tenant.ok("POST", `/changes/${id}/undo`)).toMatchObject({
    approval: null,
    reason: expect.stringContaining("locked"),
    failure: { error: "forbidden", reason: "writes_locked" },
  });
  await tenant.ok("PATCH", "/services/svc", { url: `${service.url}/other` });
  expect((await tenant.request("POST", `/changes/${id}/undo`)).body.message).toContain("another address");
});

test.each([
  [
    "a field that is never read",
    { method: "PATCH", path: "/devices/1/", body: { password: "new" } },
    () => undefined,
    "unverified",
  ],
  [
    "a POST that made nothing",
    { method: "POST", path: "/devices/", body: { name: "R1" } },
    ({ method }) => method === "POST" && { id: 1 },
  ],
  [
    "a POST whose id is not the one in the path",
    { method: "POST", path: "/devices/", body: { name: "x" } },
    ({ method, path }) =>
      method === "POST" ? Response.json({ id: 1 }, { status: 201 }) : path === "/devices/1/" && { id: 77 },
  ],
])("%s has no undo", async (_name, args, intercept, status = "applied") => {
  const tenant = await tenantWith(await startDevices({ intercept }));
  expect(await tenant.ok("GET", `/changes/${await make(tenant, args)}`)).toMatchObject({
    status,
    can_undo: false,
  });
});

test("the sample lab goes through compare, diff, approve and undo by commands alone", async () => {
  const tenant = await newTenant();
  const resultOf = async (command) => resultsOf(await tenant.turn(command))[0];
  async function differences() {
    const left = (await resultOf("/sql SELECT * FROM netops.devices")).result_id;
    const right = (await resultOf("/api sample-inventory /devices")).result_id;
    return (await resultOf(`/tool compare_results ${JSON.stringify({ left, right, key: "hostname" })}`)).rows;
  }
  const atFirst = [
    ["R3", "differs", "site", "branch", "hq"],
    ["R4", "differs", "os_version", "17.6.4", "17.3.1"],
    ["SW1", "differs", "status", "active", "planned"],
    ["SW2", "only_left", null, null, null],
    ["SW3", "only_right", null, null, null],
  ];
  expect(await differences()).toEqual(atFirst);

  const command = '/api sample-inventory patch /devices/3 {"site": "branch"}';
  expect((await resultOf(command)).status).toBe("blocked");
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  const id = await make(tenant, command);
  expect(await differences()).toEqual(atFirst.slice(1));
  await answer(tenant, (await tenant.ok("POST", `/changes/${id}/undo`)).approval);
  expect(await differences()).toEqual(atFirst);

  expect((await tenant.ok("DELETE", "/sample")).services).toEqual(["sample-inventory"]);
  expect((await tenant.ok("GET", "/services")).items).toEqual([]);
});

test.each([
  ["PATCH", { context: { ntp: "a", dns: "b" } }, { context: { ntp: "z" } }, /context.dns \("b"\)/],
  ["PUT", { context: { ntp: "a", dns: "b" } }, { context: { ntp: "z" } }, /context.dns \("b"\)/],
  [
    "PATCH",
    { rules: [{ port: 22, source: "lan" }] },
    { rules: [{ port: 443 }] },
    /"before":\[\{"port":22,"source":"lan"\}\]/,
  ],
  ["PATCH", { context: { id: 7, vlan: 1 } }, { context: null }, /"before":\{"id":7,"vlan":1\}/],
  ["PUT", [{ id: 1 }, { id: 2 }], [{ id: 1 }], /"before":\[\{"id":1\},\{"id":2\}\]/],
])(
  "a %s that replaces %j says what may be lost, and its undo brings that back",
  async (method, original, body, lost) => {
    let state = original;
    const service = await startService((request) => {
      if (request.method !== "GET") state = request.body;
      return request.path === "/thing" ? state : undefined;
    });
    const tenant = await tenantWith(service);
    const paused = await propose(tenant, { method, path: "/thing", body });
    expect([JSON.stringify(paused.proposal.diff), ...paused.proposal.unchecked].join()).toMatch(lost);
    expect(paused.proposal.diff.filter((change) => !("after" in change))).toEqual([]);
    const { change_id } = await answer(tenant, paused);
    await answer(tenant, (await tenant.ok("POST", `/changes/${change_id}/undo`)).approval);
    expect(state).toEqual(original);
  },
);

const undoOf = (tenant, id) => tenant.ok("POST", `/changes/${id}/undo`);

test("an undo is refused if what it would put back has changed again, before the review or during it", async () => {
  const service = await startDevices();
  const tenant = await tenantWith(service);
  const id = await make(tenant, { method: "PATCH", path: "/devices/1/", body: { site: 2 } });
  const waiting = await undoOf(tenant, id);
  service.devices.get(1).site = 3;
  const reason = expect.stringContaining("site changed again");
  expect(await undoOf(tenant, id)).toMatchObject({ approval: null, reason });
  expect(await answer(tenant, waiting.approval)).toMatchObject({ status: "error", reason });
  expect(service.devices.get(1).site).toBe(3);
});

test.each([
  ["PUT", (_state, body) => body],
  ["PATCH", (state, body) => ({ ...state, ...body })],
  ["PATCH", (state, body) => toMerged(state, body)],
])("undoing %s %# keeps what others have changed since", async (method, write) => {
  let state = { name: "a", context: { ntp: "a", dns: "a" } };
  const service = await startService((request) => {
    if (request.method !== "GET") state = write(state, request.body);
    return request.path === "/thing" ? state : undefined;
  });
  const tenant = await tenantWith(service);
  const id = await make(tenant, {
    method,
    path: "/thing",
    body: { name: "a", context: { ntp: "b", dns: "a" } },
  });
  state = { name: "theirs", context: { ntp: "b", dns: "theirs", log: "theirs" } };
  const { approval } = await undoOf(tenant, id);
  expect(approval.action_requests[0].proposal.diff).toEqual([
    { field: "context.ntp", before: "b", after: "a" },
  ]);
  await answer(tenant, approval);
  expect(state).toEqual({ name: "theirs", context: { ntp: "a", dns: "theirs", log: "theirs" } });
});

test("two undos of one deletion make one record, and the change shows the one that waits", async () => {
  const service = await startDevices();
  const tenant = await tenantWith(service);
  const id = await make(tenant, { method: "DELETE", path: "/devices/2/" });
  const waitingUndo = async () => (await tenant.ok("GET", "/changes")).items.at(-1).waiting_undo;
  await answer(tenant, (await undoOf(tenant, id)).approval, { type: "reject" });
  expect(await waitingUndo()).toBeNull();

  const both = [await undoOf(tenant, id), await undoOf(tenant, id)];
  expect(await waitingUndo()).toEqual({
    approval_id: both[1].approval.id,
    requested_by: (await tenant.ok("GET", "/me")).user_id,
  });
  const results = await Promise.all(both.map(({ approval }) => answer(tenant, approval)));
  expect(results.map(({ status }) => status).sort()).toEqual(["error", "success"]);
  expect([service.devices.size, await waitingUndo()]).toEqual([2, null]);
});

test("an undo that the service ignores does not count, and may be tried again", async () => {
  let ignores = false;
  const tenant = await tenantWith(
    await startDevices({ intercept: ({ method }) => ignores && method === "PATCH" && {} }),
  );
  const id = await make(tenant, { method: "PATCH", path: "/devices/1/", body: { site: 2 } });
  ignores = true;
  expect(await answer(tenant, (await undoOf(tenant, id)).approval)).toMatchObject({
    change_status: "unverified",
  });
  expect(await tenant.ok("GET", `/changes/${id}`)).toMatchObject({ undone_by: null, can_undo: true });
});

test("a change stands or is undone by the last undo in its chain", async () => {
  const tenant = await tenantWith(await startDevices());
  let id = await make(tenant, { method: "PATCH", path: "/devices/1/", body: { site: 2 } });
  for (const expected of [
    [false, true],
    [false, true, false],
    [false, true, false, true],
  ]) {
    id = (await answer(tenant, (await undoOf(tenant, id)).approval)).change_id;
    expect((await tenant.ok("GET", "/changes")).items.map(({ undone_by }) => undone_by !== null)).toEqual(
      expected,
    );
  }
});

test("a queued change can be undone once it has taken effect, and not before", async () => {
  let queues = true;
  const intercept = ({ method }) => queues && method === "PATCH" && new Response(null, { status: 202 });
  const service = await startDevices({ intercept });
  const tenant = await tenantWith(service);
  const id = await make(tenant, { method: "PATCH", path: "/devices/1/", body: { site: 2 } });
  expect((await undoOf(tenant, id)).reason).toContain("already as it was");
  [service.devices.get(1).site, queues] = [2, false];
  await answer(tenant, (await undoOf(tenant, id)).approval);
  expect(service.devices.get(1).site).toBe(1);
});

test.each([
  ["sorts a list", { tags: ["c", "b"] }, "applied"],
  ["changes the letter case", { mac: "0a:1b" }, "applied"],
  ["ignores a new order", { tags: ["z", "a"] }, "unverified"],
  ["ignores a new letter case", { mac: "ff:ff" }, "unverified"],
])("a service that %s leaves %j %s", async (_name, body, status) => {
  let state = { tags: ["a", "z"], mac: "FF:FF" };
  const service = await startService((request) => {
    const { tags, mac } = { ...state, ...request.body };
    state = { tags: tags.toSorted(), mac: mac.toUpperCase() };
    return request.path === "/thing" ? state : undefined;
  });
  const tenant = await tenantWith(service);
  const paused = await propose(tenant, { method: "PATCH", path: "/thing", body });
  expect((await answer(tenant, paused)).change_status).toBe(status);
});

test("a JSON Patch is shown by what it does, and undone by another", async () => {
  const state = { name: "a", ports: [22], owner: { team: "x" } };
  const service = await startService(({ path, body = [] }) => {
    applyPatch(state, body);
    return path === "/thing" ? state : undefined;
  });
  const tenant = await tenantWith(service);
  const patch = (...body) => ({ method: "PATCH", path: "/thing", body });
  for (const path of ["/nowhere/x", "/toString/call"])
    expect((await apiResult(tenant, patch({ op: "add", path, value: 1 }))).reason).toContain(path);

  const paused = await propose(
    tenant,
    patch({ op: "add", path: "/ports/-", value: 443 }, { op: "remove", path: "/owner/team" }),
  );
  expect(paused.proposal.diff).toEqual([
    { field: "ports", before: [22], after: [22, 443] },
    { field: "owner.team", before: "x" },
  ]);
  const { change_id } = await answer(tenant, paused);
  state.name = "theirs";
  await answer(tenant, (await undoOf(tenant, change_id)).approval);
  expect(state).toEqual({ name: "theirs", ports: [22], owner: { team: "x" } });
});

test("a deletion that only marks its record is not undone by making another", async () => {
  const intercept = ({ method }) =>
    method === "DELETE" && Object.assign(service.devices.get(1), { status: "offline" });
  const service = await startDevices({ intercept });
  const tenant = await tenantWith(service);
  const id = await make(tenant, { method: "DELETE", path: "/devices/1/" });
  expect(await tenant.ok("GET", `/changes/${id}`)).toMatchObject({ status: "unverified", can_undo: false });
});

test.each([
  ["a PUT", "PUT", (record) => record, ({ id, ...record }) => record],
  ["a PUT of all that was read", "PUT", (record) => record, (record) => record],
  ["a bare PATCH of a wrapped record", "PATCH", (data) => ({ data }), ({ status }) => ({ status })],
  ["a wrapped PATCH", "PATCH", (ticket) => ({ ticket }), ({ status }) => ({ ticket: { status } })],
])("%s is undone, whatever becomes of updated_at and version", async (_name, method, wrapped, bodyFor) => {
  const record = { id: 1, name: "R1", status: "active", updated_at: 1, version: 1 };
  const stamp = () =>
    Object.assign(record, { updated_at: record.updated_at + 1, version: record.version + 1 });
  const service = await startService(({ path, body }) => {
    if (body?.version && body.version !== record.version) return new Response(null, { status: 409 });
    if (body) Object.assign(stamp(), pick(body.ticket ?? body, ["name", "status"]));
    return path === "/things/1" ? wrapped(record) : undefined;
  });
  const tenant = await tenantWith(service);
  const paused = await propose(tenant, {
    method,
    path: "/things/1",
    body: bodyFor({ ...record, status: "offline" }),
  });
  expect(paused.proposal).toMatchObject({
    target: "thing #1, R1",
    can_undo: true,
    diff: [{ before: "active" }],
  });
  const { change_id } = await answer(tenant, paused);
  stamp();
  const { approval } = await undoOf(tenant, change_id);
  expect(approval.action_requests[0].proposal.diff).toMatchObject([{ before: "offline", after: "active" }]);
  expect([(await answer(tenant, approval)).change_status, record.status]).toEqual(["applied", "active"]);
});

test("a read that lags behind a reply is made again", async () => {
  const reads = [];
  const service = await startService(({ path, body }) => {
    if (body) reads.push({ on: false }, body);
    return path === "/thing" ? (body ?? reads.shift() ?? { on: false }) : undefined;
  });
  const tenant = await tenantWith(service);
  const paused = await propose(tenant, { method: "PATCH", path: "/thing", body: { on: true } });
  expect((await answer(tenant, paused)).change_status).toBe("applied");
});
