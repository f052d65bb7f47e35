import { mapValues, omitBy, pick as only } from "es-toolkit";
import { afterAll, beforeAll, expect, test } from "vitest";
import { applyPlan, handleOf, proposePlan, refusalOf } from "../../services/plan-support.ts";
import { answer, apiResult, propose } from "../../support/service.ts";
import { startNetbox } from "./netbox.ts";
import { holdsToTheWriteLaws, undoOf, writingTenantOf } from "./write-laws.ts";

const DEVICES = "/api/dcim/devices/";
const SITES = "/api/dcim/sites/";
const DERIVED =
  /^(id|url|display|display_url|created|last_updated|config_context|primary_ip|family)$|_count$|^_/;

let netbox;
let tenant;
let serial = 0;
const registration = () => ({ url: netbox.url, auth: { secret: netbox.token } });

beforeAll(async () => {
  netbox = await startNetbox();
  for (const [name, type] of [
    ["rank", "integer"],
    ["audited", "boolean"],
    ["extra", "json"],
    ["backup_site", "object"],
  ]) {
    const related = type === "object" && { related_object_type: "dcim.site" };
    await netbox.api("POST", "/api/extras/custom-fields/", {
      name,
      type,
      object_types: ["dcim.device"],
      ...related,
    });
  }
  for (const name of ["Lab", "Audit"])
    await netbox.api("POST", "/api/extras/tags/", { name, slug: name.toLowerCase() });
  await netbox.api("POST", "/api/tenancy/tenants/", { name: "Shop", slug: "shop" });
  tenant = await writingTenantOf(registration());
});
afterAll(() => netbox?.dispose());

function plain(value) {
  if (Array.isArray(value)) return value.map(plain).sort((a, b) => a - b);
  return value?.url ? value.id : value?.label ? value.value : value;
}

async function stateOf(list, query) {
  const [record] = (await netbox.api("GET", `${list}?${query}`)).results;
  const fields = record && omitBy(record, (_, field) => DERIVED.test(field));
  return fields && { ...mapValues(fields, plain), custom_fields: mapValues(fields.custom_fields, plain) };
}

holdsToTheWriteLaws(() => ({
  registration: registration(),
  async write({ pick, between }) {
    const word = () => pick(["", "Zürich 机房", " padded ", "two\nlines", `v${between(1, 99)}`]);
    const site = () => pick([between(1, 3), { slug: "zurich" }, { name: "Singapore" }]);
    const tags = () => pick([[], [1], [{ name: "Lab" }, { slug: "critical" }], [3, 2]]);
    const fields = () =>
      pick([
        { status: pick(["active", "offline", "planned"]) },
        { description: word() },
        { comments: word(), serial: `SN${between(1, 99)}` },
        { site: site() },
        { tenant: pick([null, 1, { name: "Shop" }]) },
        { platform: pick([null, { name: "Juniper Junos" }]), device_type: 1 },
        { airflow: pick(["passive", "front-to-rear"]) },
        { tags: tags() },
        pick([{ add_tags: [{ name: "Audit" }] }, { remove_tags: [1] }]),
        { custom_fields: { owner_team: pick([null, "core", "edge"]) } },
        { custom_fields: { rank: pick([null, between(0, 9)]), audited: pick([true, false]) } },
        {
          custom_fields: {
            extra: pick([null, { a: between(1, 9) }, { b: [1] }]),
            backup_site: pick([null, 2]),
          },
        },
        { local_context_data: pick([null, { ntp: word() || "x" }, { dns: { a: 1 } }]) },
      ]);
    const [id, name] = [between(1, 4) * 2 - 1, `made-${++serial}`];
    const path = `${DEVICES}${id}/`;
    const state = () => stateOf(DEVICES, `id=${id}`);
    const disturb = () => netbox.api("PATCH", path, { asset_tag: `theirs-${++serial}` });
    const device = {
      name,
      site: site(),
      role: { slug: "router" },
      device_type: { model: "MX204" },
      status: "planned",
    };
    const newSite = { name, slug: name, status: "planned", description: word(), tags: tags() };
    return pick([
      () => ({ args: { method: "PATCH", path, body: fields() }, state, disturb }),
      () => ({ args: { method: "PATCH", path, body: fields() }, state, disturb }),
      () => ({
        args: { method: "PATCH", path, body: { custom_fields: { rank: between(10, 99) }, site: site() } },
        state,
        disturb,
      }),
      async () => {
        const body = { ...only(await state(), ["site", "role", "device_type"]), ...fields() };
        return { args: { method: "PUT", path, body }, state, disturb };
      },
      () => ({
        args: {
          method: "PATCH",
          path: DEVICES,
          body: [
            { id, ...fields() },
            { id: 9, ...fields() },
          ],
        },
        state: async () => ({ [id]: await state(), 9: await stateOf(DEVICES, "id=9") }),
      }),
      () => ({
        args: { method: "POST", path: DEVICES, body: device },
        state: () => stateOf(DEVICES, `name=${name}`),
      }),
      () => ({
        args: { method: "POST", path: SITES, body: newSite },
        state: () => stateOf(SITES, `name=${name}`),
      }),
      async () => {
        const made = await netbox.api("POST", DEVICES, {
          ...device,
          custom_fields: { rank: 1 },
          tags: tags(),
        });
        return {
          args: { method: "DELETE", path: `${DEVICES}${made.id}/` },
          state: () => stateOf(DEVICES, `name=${name}`),
        };
      },
    ])();
  },
}));

test("one custom field is one change, which is put back", async () => {
  const path = `${DEVICES}20/`;
  await netbox.api("PATCH", path, { custom_fields: { rank: 3 } });
  const body = { custom_fields: { owner_team: "edge" }, site: { slug: "amsterdam" } };
  const paused = await propose(tenant, { method: "PATCH", path, body });
  expect(paused.proposal).toMatchObject({ target: "device #20, sw020", can_undo: true });
  expect(paused.proposal.diff).toEqual([
    { field: "site", before: 2, after: 1, in_words: { before: "Zurich", after: "Amsterdam" } },
    { field: "custom_fields.owner_team", before: "core", after: "edge" },
  ]);
  const { change_id } = await answer(tenant, paused);
  await netbox.api("PATCH", path, { custom_fields: { rank: 4 } });
  await answer(tenant, (await undoOf(tenant, change_id)).approval);
  expect((await netbox.api("GET", path)).custom_fields).toMatchObject({ owner_team: "core", rank: 4 });
});

test("what NetBox would ignore or cannot find is refused, and its own refusal is given", async () => {
  const patch = (body) => ({ method: "PATCH", path: `${DEVICES}21/`, body });
  for (const [body, cause] of [
    [{ owner_team: "x" }, /would ignore owner_team/],
    [{ custom_fields: { owner: "x" } }, /no custom field owner/],
    [{ site: { name: "zurich" } }, /no records in .*sites.* match \{"name":"zurich"\}/],
    [{ site: 99 }, /no records/],
  ])
    expect((await apiResult(tenant, patch(body))).reason).toMatch(cause);
  const { change_id } = await answer(tenant, await propose(tenant, patch({ name: "sw024" })));
  expect(await tenant.ok("GET", `/changes/${change_id}`)).toMatchObject({
    status: "failed",
    reason: expect.stringContaining("must be unique"),
  });
});

test("a deletion that takes other records with it says so, and has no undo", async () => {
  const { proposal } = await propose(tenant, { method: "DELETE", path: `${DEVICES}22/` });
  expect(proposal).toMatchObject({
    can_undo: false,
    undo_note: expect.stringContaining("interface_count 1"),
  });
});

test("a table's devices go in with their new site and an interface each, and one undo takes them out", async () => {
  const rows = (site) => `/sql SELECT 'new-1' AS host, 'Oslo' AS site UNION ALL SELECT 'new-2', '${site}'`;
  const stepsFor = (for_each) => [
    { method: "POST", path: SITES, body: { name: "Oslo", slug: "oslo" } },
    {
      id: "d",
      method: "POST",
      path: DEVICES,
      body: {
        name: "{{host}}",
        site: { name: "{{site}}" },
        role: { slug: "router" },
        device_type: { model: "MX204" },
      },
      for_each,
    },
    {
      method: "POST",
      path: "/api/dcim/interfaces/",
      body: { device: "{{steps.d.id}}", name: "eth0", type: "virtual" },
      for_each,
    },
  ];
  const misspelt = await refusalOf(tenant, ...stepsFor(await handleOf(tenant, rows("Zuerich"))));
  expect(misspelt.reason).toMatch(/Write 3 \(step d, row 2\): site: no records/);

  const paused = await proposePlan(tenant, ...stepsFor(await handleOf(tenant, rows("Zurich"))));
  expect(paused.proposal.plan.groups).toMatchObject([
    { text: "Create site Oslo" },
    { text: "Create 2 devices", deferred: 1, can_undo: true },
    { text: "Create 2 interfaces", deferred: 2 },
  ]);
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 5 });
  const found = () => netbox.api("GET", `${DEVICES}?name__isw=new-`);
  expect((await found()).results).toMatchObject([
    { site: { name: "Oslo" }, interface_count: 1 },
    { site: { name: "Zurich" }, interface_count: 1 },
  ]);
  expect(await applyPlan(tenant, await tenant.ok("POST", `/plans/${paused.proposal.id}/undo`))).toMatchObject(
    { applied: 5 },
  );
  expect([(await found()).count, await stateOf(SITES, "slug=oslo")]).toEqual([0, undefined]);
});

const post = (path, body) => ({ method: "POST", path, body });
const undoPlan = async ({ proposal }) =>
  applyPlan(tenant, await tenant.ok("POST", `/plans/${proposal.id}/undo`));
const bareDevice = (name, more) => ({ name, site: 1, role: 1, device_type: 1, ...more });
const addPort = (device) =>
  netbox.api("POST", "/api/dcim/interfaces/", { device, name: "e0", type: "1000base-t" });

test("values as a spreadsheet has them are predicted as NetBox stores them", async () => {
  const for_each = await handleOf(tenant, "/sql SELECT NULL AS blank, 12 AS team, 'yes' AS audited");
  const custom_fields = {
    owner_team: "{{team}}",
    audited: "{{audited}}",
    backup_site: { name: "Singapore" },
  };
  const device = bareDevice("sheet", { tenant: { name: "{{blank}}" }, status: "{{blank}}", custom_fields });
  const paused = await proposePlan(
    tenant,
    post("/api/ipam/ip-addresses/", { address: "10.9.0.1" }),
    post("/api/ipam/ip-addresses/", { address: "2001:0DB8:0000::0001/64" }),
    post("/api/dcim/mac-addresses/", { mac_address: "aabb.ccdd.eeff" }),
    { ...post(DEVICES, device), for_each },
    { method: "PATCH", path: `${DEVICES}31/`, body: { custom_fields }, for_each },
  );
  expect(paused.proposal.unchecked).toEqual([expect.stringContaining("no dry run")]);
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 5 });
  expect(await stateOf(DEVICES, "name=sheet")).toMatchObject({
    tenant: null,
    status: "active",
    custom_fields: { owner_team: "12", audited: true, backup_site: 3 },
  });
  expect(await undoPlan(paused)).toMatchObject({ applied: 5 });
});

test("what others have attached since is not deleted, by a write or by an undo", async () => {
  const { change_id } = await answer(tenant, await propose(tenant, post(DEVICES, bareDevice("bare"))));
  const [{ id }] = (await netbox.api("GET", `${DEVICES}?name=bare`)).results;
  const deletion = await propose(tenant, { method: "DELETE", path: `${DEVICES}${id}/` });
  await addPort(id);
  expect((await answer(tenant, deletion)).reason).toContain("could no longer be undone");
  expect((await undoOf(tenant, change_id)).reason).toContain("interface_count changed again");
});

test("a plan's own tags are no drift, and a deleted cable comes back", async () => {
  const ends = await Promise.all(
    [201, 202].map(async (id) => [{ object_type: "dcim.interface", object_id: (await addPort(id)).id }]),
  );
  const cable = await netbox.api("POST", "/api/dcim/cables/", {
    a_terminations: ends[0],
    b_terminations: ends[1],
  });
  const tagWith = (name) => ({ method: "PATCH", path: `${DEVICES}33/`, body: { add_tags: [{ name }] } });
  const paused = await proposePlan(
    tenant,
    post("/api/extras/tags/", { name: "T1", slug: "t1" }),
    tagWith("T1"),
    tagWith("Critical"),
    { method: "DELETE", path: `/api/dcim/cables/${cable.id}/` },
  );
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 4 });
  expect(await undoPlan(paused)).toMatchObject({ applied: 4 });
  expect([
    (await stateOf(DEVICES, "id=33")).tags,
    (await netbox.api("GET", "/api/dcim/cables/")).count,
  ]).toEqual([[], 1]);
});

test("an undo moves a device back to the site that it makes again", async () => {
  const site = await netbox.api("POST", SITES, { name: "Old", slug: "old" });
  const { id } = await netbox.api("POST", DEVICES, bareDevice("moved", { site: site.id }));
  const paused = await proposePlan(
    tenant,
    { method: "PATCH", path: `${DEVICES}${id}/`, body: { site: 1 } },
    { method: "DELETE", path: `${SITES}${site.id}/` },
  );
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 2 });
  expect(await undoPlan(paused)).toMatchObject({ applied: 2 });
  expect((await netbox.api("GET", `${DEVICES}${id}/`)).site.name).toBe("Old");
});
