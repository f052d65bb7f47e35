import { expect, test } from "vitest";
import { answer, propose, startDevices, startService, tenantWith } from "../support/service.ts";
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
    content: expect.stringMatching(/^\/api svc /),
    response_metadata: { call: { name: "api_request" } },
  });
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
])("%s has no undo", async (_name, args, intercept) => {
  const tenant = await tenantWith(await startDevices({ intercept }));
  expect(await tenant.ok("GET", `/changes/${await make(tenant, args)}`)).toMatchObject({
    status: "applied",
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
  [
    "PATCH",
    { context: { ntp: "a", dns: "b" } },
    { context: { ntp: "z" } },
    { field: "context.dns", before: "b" },
  ],
  [
    "PUT",
    { context: { ntp: "a", dns: "b" } },
    { context: { ntp: "z" } },
    { field: "context.dns", before: "b" },
  ],
  [
    "PATCH",
    { rules: [{ port: 22, source: "lan" }] },
    { rules: [{ port: 443 }] },
    { before: [{ port: 22, source: "lan" }] },
  ],
  ["PATCH", { context: { id: 7, vlan: 1 } }, { context: null }, { before: { id: 7, vlan: 1 } }],
  ["PUT", [{ id: 1 }, { id: 2 }], [{ id: 1 }], { before: [{ id: 1 }, { id: 2 }] }],
])(
  "a %s that replaces %j shows what is lost, and its undo brings that back",
  async (method, original, body, lost) => {
    let state = original;
    const service = await startService((request) => {
      if (request.method !== "GET") state = request.body;
      return request.path === "/thing" ? state : undefined;
    });
    const tenant = await tenantWith(service);
    const paused = await propose(tenant, { method, path: "/thing", body });
    expect(paused.proposal.diff).toContainEqual(expect.objectContaining(lost));
    const { change_id } = await answer(tenant, paused);
    await answer(tenant, (await tenant.ok("POST", `/changes/${change_id}/undo`)).approval);
    expect(state).toEqual(original);
  },
);

test("an undo warns when it would overwrite a later change", async () => {
  const service = await startDevices();
  const tenant = await tenantWith(service);
  const id = await make(tenant, { method: "PATCH", path: "/devices/1/", body: { site: 2 } });
  service.devices.get(1).site = 3;
  const { approval } = await tenant.ok("POST", `/changes/${id}/undo`);
  expect(approval.action_requests[0].proposal.unchecked).toEqual([
    expect.stringContaining("changed site since"),
  ]);
});
