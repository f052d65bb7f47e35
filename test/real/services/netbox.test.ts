import { countBy, range } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { newUser } from "../../cli/support.ts";
import { call, script } from "../../support/scripted-model.ts";
import { startService } from "../../support/service.ts";
import { resultsOf } from "../../support/tenant.ts";
import { callService, holdsToTheLaws, rowsOf, tenantOf } from "./laws.ts";
import { startNetbox } from "./netbox.ts";

const DEVICES = "/api/dcim/devices/";
const SITES = ["amsterdam", "zurich", "singapore"];
const IDS = range(1, 301);

let netbox;
let tenant;
const registration = (secret = netbox.token) => ({ url: netbox.url, auth: { secret } });
const get = (path, params, more) => callService(tenant, { path, params, ...more });
const graphql = (query, { variables, ...more } = {}) =>
  callService(tenant, { method: "POST", path: "/graphql/", body: { query, variables }, ...more });

beforeAll(async () => {
  netbox = await startNetbox();
  tenant = await tenantOf(registration());
});
afterAll(() => netbox?.dispose());

holdsToTheLaws(() => ({
  preset: "netbox",
  registration: registration(),
  read({ pick, between }) {
    const site = pick([undefined, ...SITES]);
    const paging = pick([
      {},
      { start: 0 },
      { limit: between(30, 200) },
      { limit: 0 },
      { start: 0, limit: 50 },
    ]);
    const filter = site ? `(filters: {site: {slug: {exact: "${site}"}}})` : "";
    const call = pick([
      { path: DEVICES, params: { site, ...paging } },
      { path: DEVICES, params: { site, ...paging, brief: true } },
      { method: "POST", path: "/graphql/", body: { query: `{ device_list${filter} { id } }` } },
    ]);
    return {
      args: { ...call, page_size: pick([-1, -1, undefined, between(1, 400)]) },
      keyOf: ({ id }) => Number(id),
      expected: IDS.filter((id) => !site || SITES[(id - 1) % 3] === site),
    };
  },
  writes: [
    { method: "PATCH", path: `${DEVICES}1/`, body: { serial: "changed" } },
    { method: "DELETE", path: `${DEVICES}2/` },
    { method: "POST", path: "/api/ipam/prefixes/1/available-ips/", body: {} },
  ],
  state: async () => [
    await netbox.api("GET", `${DEVICES}?id=1&id=2`),
    await netbox.api("GET", "/api/ipam/ip-addresses/?limit=1"),
  ],
}));

test("a v1 token works too, and one that a proxy drops is not taken for proven, though anyone may read", async () => {
  expect(tenant.service.auth.type).toBe("bearer");
  const old = await tenantOf(registration(netbox.v1Token));
  expect(old.service).toMatchObject({ preset: "netbox", auth: { type: "token" } });
  expect(await old.ok("GET", "/services/svc/status")).toMatchObject({ state: "ok" });

  await old.ok("PATCH", "/services/svc", {
    auth: { type: "header", header: "X-Ignored", secret: netbox.v1Token },
  });
  expect(await callService(old, { path: "/api/dcim/sites/" })).toMatchObject({ row_count: 3 });
  expect(await old.ok("GET", "/services/svc/status")).toMatchObject({ state: "unauthorized" });
});

test("a relative time needs a bound, and the error says so", async () => {
  expect((await get(DEVICES, { created: "now-1d" })).reason).toContain("created__gte");
  expect(await get(DEVICES, { created__lte: "now+1h" })).toMatchObject({ total: 300 });
});

test("a list shows the columns that matter, and its handle has them all", async () => {
  const page = await get(DEVICES);
  expect(page).toMatchObject({ cut: true, total: 300, row_count: 50 });
  const one = await get(DEVICES, { name: "sw050", last_updated__lte: "now+1h", cf_owner_team: "core" });
  expect(one.warnings).toBeUndefined();
  expect(one.data).toEqual([
    {
      id: 50,
      name: "sw050",
      "status.value": "offline",
      "site.name": "Zurich",
      "role.name": "Switch",
      "device_type.model": "C9300-48P",
      "platform.name": "Cisco IOS XE",
      "primary_ip.address": "10.20.0.50/24",
      serial: "SN00050",
      tags: "Critical",
      "custom_fields.owner_team": "core",
    },
  ]);
  expect(await rowsOf(tenant, one)).toMatchObject([{ "site.slug": "zurich", interface_count: 1 }]);
  expect((await get("/api/dcim/manufacturers/")).data[0]).toEqual({ id: 2, name: "Cisco", slug: "cisco" });
  expect((await get(DEVICES, { id: 1, fields: "name,interface_count" })).data).toEqual([
    { name: "rt001", interface_count: 1 },
  ]);
  expect(await get(`${DEVICES}50/`)).toMatchObject({
    complete: true,
    data: { name: "sw050", tags: [{ slug: "critical" }] },
  });
  for (const filter of ["site_name", "cf_owner"])
    expect((await get(DEVICES, { id: 1, [filter]: "core" })).warnings.join()).toContain(filter);
});

test("every row comes once, with no id to tell it by or no fixed order, and sound requests bring no warning", async () => {
  const all = (params) => get(DEVICES, params, { page_size: -1 });
  const statuses = async (result, column) => countBy(await rowsOf(tenant, result), (row) => row[column]);
  const ordered = await all({ ordering: "status", limit: 25 });
  const [rest, graph] = [
    await all({ fields: "status" }),
    await graphql("{ device_list { status } }", { page_size: -1 }),
  ];
  for (const result of [ordered, rest, graph])
    expect(result).toMatchObject({ complete: true, row_count: 300 });
  expect(new Set((await rowsOf(tenant, ordered)).map(({ id }) => id)).size).toBe(300);
  const expected = await statuses(ordered, "status.value");
  expect([await statuses(rest, "status.value"), await statuses(graph, "status")]).toEqual([
    expected,
    expected,
  ]);

  const picked = await get(DEVICES, {
    id: [1, 50],
    fields: ["id", "name", "serial"],
    ordering: ["-name", "status"],
  });
  expect(picked.data).toEqual([
    { id: 50, name: "sw050", serial: "SN00050" },
    { id: 1, name: "rt001", serial: "SN00001" },
  ]);
  const omitted = await get(DEVICES, { id: 1, omit: ["serial", "site"] });
  expect(omitted.result_columns).not.toMatch(/\b(serial|site)\b/);
  for (const result of [
    picked,
    omitted,
    await get(DEVICES, { cf_owner_team: "core", brief: true }),
    await get(DEVICES, { cf_owner_team: "core", fields: "id,name" }),
    await get("/api/ipam/prefixes/1/available-ips/", { limit: 5 }),
  ])
    expect([result.row_count > 0, result.warnings]).toEqual([true, undefined]);
});

test("what NetBox leaves out is never called complete", async () => {
  for (const params of [{ offset: 290 }, { start: 290 }])
    expect(await get(DEVICES, params, { page_size: -1 })).toMatchObject({ complete: false });
  expect(await get("/api/ipam/prefixes/1/available-ips/")).toMatchObject({ complete: false, row_count: 50 });
});

test("pages are followed behind a proxy that leaves NetBox's own host in `next`", async () => {
  const proxy = await startService(async ({ path, query, headers: { authorization, accept } }) => {
    if (path !== DEVICES) return undefined;
    return (
      await fetch(`${netbox.url}${path}?${new URLSearchParams(query)}`, {
        headers: { authorization, accept },
      })
    ).json();
  });
  const behind = await tenantOf({ ...registration(), url: proxy.url, preset: "netbox" });
  const all = await callService(behind, {
    path: DEVICES,
    params: { brief: true, limit: 1000 },
    page_size: -1,
  });
  expect(all).toMatchObject({ complete: true, row_count: 300 });
  expect(proxy.requests.filter(({ path }) => path === DEVICES).map(({ query }) => query.offset)).toEqual([
    undefined,
    "120",
    "240",
  ]);
});

test("GraphQL gives rows past NetBox's silent cap, and its errors as errors", async () => {
  const first = await graphql("{ device_list { id name site { name } } }");
  expect(first).toMatchObject({ cut: true, row_count: 120, result_columns: "id, name, site.name" });
  expect(first.warnings).toBeUndefined();
  const query = "query Some($page: OffsetPaginationInput) { all: device_list(pagination: $page) { id } }";
  const all = { complete: true, row_count: 300 };
  expect(
    await graphql(query, { variables: { page: { limit: 70 } }, path: "/graphql", page_size: -1 }),
  ).toMatchObject(all);
  expect(await get("/graphql/", { query: "{ device_list { id } }" }, { page_size: -1 })).toMatchObject(all);
  expect(await graphql("{ device_list(pagination: {offset: 290}) { id } }")).toMatchObject({
    cut: true,
    row_count: 10,
  });

  // Each role has 150 devices, of which NetBox gives 120.
  for (const nested of [
    "{ device_role_list { id devices { id } } }",
    "{ site_list { id } device_list { id } }",
  ])
    expect(await graphql(nested, { page_size: -1 })).toMatchObject({
      complete: false,
      incomplete_because: expect.stringContaining("120"),
    });
  expect(await graphql("{ device(id: 1) { name interfaces { name } } }")).toMatchObject({
    complete: true,
    data: { device: { name: "rt001", interfaces: [{ name: "mgmt0" }] } },
  });
  expect(await graphql("{ device_list { nam } }")).toMatchObject({
    status: "error",
    reason: expect.stringContaining("Did you mean"),
  });
});

test("netops sync brings in every named device, and a second changes nothing", async () => {
  const { json } = newUser({ SIGNALBOX_URL: tenant.url, SIGNALBOX_TOKEN: tenant.key });
  expect(await json(["netops", "sync"])).toMatchObject({
    devices: 299,
    added: 299,
    skipped: [{ name: "Device 300" }],
  });
  const sql =
    "SELECT hostname, ip_address, platform, vendor, model, site, role, status, serial FROM netops.devices WHERE hostname IN ('sw050', 'rt299') ORDER BY 1";
  expect((await tenant.ok("POST", "/sql", { sql })).rows).toEqual([
    ["rt299", null, "juniper_junos", "Juniper", "MX204", "zurich", "router", "active", "SN00299"],
    ["sw050", "10.20.0.50", "cisco_ios", "Cisco", "C9300-48P", "zurich", "switch", "offline", "SN00050"],
  ]);
  expect(await json(["netops", "sync"])).toMatchObject({ added: 0, removed: [], cleared: [] });
});

test("compare the database's device list with NetBox's", async () => {
  const team = await tenantOf(registration());
  const rows = range(2, 300).map((id) => {
    const name = `${id % 2 ? "RT" : "SW"}${String(id).padStart(3, "0")}`;
    return [name, id <= 150 ? `10.20.0.${id}` : "", id === 280 ? "zurich" : SITES[(id - 1) % 3]];
  });
  const csv = [["hostname", "ip_address", "site"], ...rows, ["fw001", "10.9.9.9", "zurich"]].join("\n");
  await team.ok("POST", "/tables?name=netops.devices", csv.replace("10.20.0.7,", "10.20.9.7,"));

  const { thread } = await team.turn("compare the database's device list with NetBox's", { agent: "auto" });
  const step = async (...calls) =>
    resultsOf(await team.turn(script(...calls, "done"), { thread, agent: "auto" }));
  const [ours, theirs] = await step(
    call("execute_sql", { sql: "SELECT hostname, ip_address, site FROM netops.devices" }),
    call("api_request", { service: "svc", path: DEVICES, page_size: -1 }),
  );
  const args = {
    left: ours.result_id,
    right: theirs.result_id,
    key: { left: "hostname", right: "name" },
    fields: ["site", { left: "ip_address", right: "primary_ip" }],
  };
  const compared = (await step(call("compare_results", args))).at(-1);
  expect(compared).toMatchObject({
    complete: true,
    counts: { same: 296, differing: 2, only_left: 1, only_right: 1, without_key: 1 },
  });
  expect(compared.rows).toContainEqual(["RT007", "differs", "ip_address", "10.20.9.7", "10.20.0.7/24"]);
  expect(compared.rows).toContainEqual(["SW280", "differs", "site", "zurich", "amsterdam"]);
});
