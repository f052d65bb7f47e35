import { isPlainObject, mapValues, omit } from "es-toolkit";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { applyPlan, proposePlan, refusalOf } from "../../services/plan-support.ts";
import { answer, apiResult, propose } from "../../support/service.ts";
import { startKubernetes } from "./kubernetes.ts";
import { holdsToTheWriteLaws, undoOf, writingTenantOf } from "./write-laws.ts";

const CORE = "/api/v1/namespaces/writes";
const DEPLOYMENTS = "/apis/apps/v1/namespaces/writes/deployments";
const WIDGETS = "/apis/example.com/v1/namespaces/writes/widgets";
const MERGE = { "content-type": "application/merge-patch+json" };
const STRATEGIC = { "content-type": "application/strategic-merge-patch+json" };

let cluster;
let tenant;
let serial = 0;
const registration = () => ({ url: cluster.plainUrl, auth: { secret: cluster.token } });
const read = (path) =>
  cluster.api("GET", path).catch((error) => (/: 404/.test(error) ? undefined : Promise.reject(error)));
const inPod = (spec) => ({ spec: { template: { spec } } });
const podOf = async (path) => (await read(path)).spec.template.spec;
const make = async (args) => answer(tenant, await propose(tenant, args));

const deployment = (name) => ({
  apiVersion: "apps/v1",
  kind: "Deployment",
  metadata: { name },
  spec: {
    replicas: 2,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { app: name } },
      spec: {
        containers: [
          {
            name: "web",
            image: "web:1",
            env: [
              { name: "A", value: "1" },
              { name: "B", value: "2" },
            ],
          },
          { name: "sidecar", image: "proxy:1" },
        ],
      },
    },
  },
});

async function newDeployment(name = `app-${++serial}`) {
  await cluster.api("POST", DEPLOYMENTS, deployment(name));
  return `${DEPLOYMENTS}/${name}`;
}

beforeAll(async () => {
  cluster = await startKubernetes();
  await cluster.api("POST", "/api/v1/namespaces", { metadata: { name: "writes" } });
  const schema = { openAPIV3Schema: { type: "object", "x-kubernetes-preserve-unknown-fields": true } };
  await cluster.api("POST", "/apis/apiextensions.k8s.io/v1/customresourcedefinitions", {
    metadata: { name: "widgets.example.com" },
    spec: {
      group: "example.com",
      scope: "Namespaced",
      names: { plural: "widgets", kind: "Widget" },
      versions: [{ name: "v1", served: true, storage: true, schema }],
    },
  });
  await vi.waitUntil(async () => JSON.stringify(await read("/openapi/v2")).includes("/widgets/"), 60_000);
  const spec = {
    size: 1,
    parts: [
      { name: "a", weight: 1 },
      { name: "b", weight: 2 },
    ],
  };
  await cluster.api("POST", WIDGETS, {
    apiVersion: "example.com/v1",
    kind: "Widget",
    metadata: { name: "w" },
    spec,
  });
  await cluster.api("POST", `${CORE}/configmaps`, { metadata: { name: "settings" }, data: { mode: "a" } });
  await newDeployment("shared");
  tenant = await writingTenantOf(registration());
});
afterAll(() => cluster?.dispose());

function byName(value) {
  if (isPlainObject(value)) return mapValues(value, byName);
  if (!Array.isArray(value) || !value[0]?.name) return value;
  return Object.fromEntries(value.map((item) => [item.name, "value" in item ? item.value : byName(item)]));
}

async function stateAt(path) {
  const object = await read(path);
  const metadata =
    object &&
    omit(object.metadata, ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields"]);
  return object && byName({ ...omit(object, ["status", "apiVersion", "kind"]), metadata });
}

holdsToTheWriteLaws(() => ({
  registration: registration(),
  async write({ pick, between }) {
    const word = () => pick(["red", "Zürich 机房", "a/b~c", "1", `v${between(1, 99)}`]);
    const tag = () => `v${between(1, 99)}`;
    const [app, settings, widget] = [`${DEPLOYMENTS}/shared`, `${CORE}/configmaps/settings`, `${WIDGETS}/w`];
    const name = `made-${++serial}`;
    const patch = (path, body, at = path) => [{ method: "PATCH", path, body }, at];
    const container = (fields) =>
      patch(app, inPod({ containers: [{ name: pick(["web", "sidecar"]), ...fields }] }));
    const [args, path] = await pick([
      () => patch(app, { spec: { replicas: between(0, 9) } }),
      () => patch(`${app}/scale`, { spec: { replicas: between(1, 9) } }, app),
      () => container({ image: `image:${tag()}` }),
      () => container({ env: [{ name: pick(["A", "B", "C", "D"]), value: word() }] }),
      () => container({ env: [{ name: pick(["A", "C", "D"]), $patch: "delete" }] }),
      () => container({ resources: { limits: { cpu: pick(["0.5", "250m", "2"]) } }, args: [word(), word()] }),
      () =>
        patch(
          app,
          inPod({ containers: [{ name: "extra", ...pick([{ image: "x:1" }, { $patch: "delete" }]) }] }),
        ),
      () =>
        patch(app, { metadata: { labels: { [pick(["team", "example.com/tier"])]: pick([tag(), null]) } } }),
      () =>
        patch(app, [
          { op: "replace", path: "/spec/template/spec/containers/0/image", value: `json:${tag()}` },
        ]),
      () =>
        patch(settings, {
          data: { [pick(["mode", "app.ini"])]: pick([word(), `a=1\nb=${word()}\n`, null]) },
        }),
      () =>
        patch(widget, {
          spec: pick([
            { size: between(1, 9) },
            { parts: [{ name: pick(["a", "c"]), weight: between(1, 9) }] },
          ]),
        }),
      async () => [
        { method: "PUT", path: settings, body: { ...(await read(settings)), data: { only: word() } } },
        settings,
      ],
      () => [{ method: "POST", path: DEPLOYMENTS, body: deployment(name) }, `${DEPLOYMENTS}/${name}`],
      () => [
        { method: "POST", path: `${CORE}/configmaps`, body: { metadata: { name }, data: { k: word() } } },
        `${CORE}/configmaps/${name}`,
      ],
      async () => [{ method: "DELETE", path: await newDeployment(name) }, `${DEPLOYMENTS}/${name}`],
    ])();
    async function disturb() {
      const theirs = { metadata: { annotations: { theirs: tag() } } };
      const isApp = path === app;
      const body = isApp
        ? { ...theirs, ...inPod({ containers: [{ name: "web", workingDir: `/${tag()}` }] }) }
        : theirs;
      if (args.method === "PATCH") await cluster.api("PATCH", path, body, isApp ? STRATEGIC : MERGE);
    }
    return { args, state: () => stateAt(path), disturb };
  },
}));

test("a change of replicas or of one image is one change, and keeps the rest", async () => {
  const path = await newDeployment("web");
  const scale = await propose(tenant, { method: "PATCH", path, body: { spec: { replicas: 5 } } });
  expect(scale.proposal).toMatchObject({ target: "deployment writes/web", can_undo: true, unchecked: [] });
  expect(scale.proposal.diff).toEqual([{ field: "spec.replicas", before: 2, after: 5 }]);
  const before = await podOf(path);
  const release = await make({
    method: "PATCH",
    path,
    body: inPod({ containers: [{ name: "web", image: "web:2" }] }),
  });
  expect((await tenant.ok("GET", `/changes/${release.change_id}`)).diff).toEqual([
    { field: "spec.template.spec.containers.web.image", before: "web:1", after: "web:2" },
  ]);
  before.containers[0].image = "web:2";
  expect(await podOf(path)).toEqual(before);

  await cluster.api("PATCH", `${path}/status`, { status: { replicas: 1 } }, MERGE);
  const { change_id, change_status } = await answer(tenant, scale);
  expect(change_status).toBe("applied");
  await cluster.api("PATCH", path, inPod({ containers: [{ name: "web", image: "web:3" }] }), STRATEGIC);
  await answer(tenant, (await undoOf(tenant, change_id)).approval);
  expect([(await read(path)).spec.replicas, (await podOf(path)).containers[0].image]).toEqual([2, "web:3"]);
  expect((await undoOf(tenant, release.change_id)).reason).toMatch(/web\.image changed again/);
});

test("an undo keeps a list's order, and a new order is shown", async () => {
  const path = await newDeployment();
  const before = await podOf(path);
  const swap = [
    {
      op: "move",
      from: "/spec/template/spec/containers/0/env/1",
      path: "/spec/template/spec/containers/0/env/0",
    },
  ];
  const removal = inPod({ containers: [{ name: "web", env: [{ name: "A", $patch: "delete" }] }] });
  for (const [body, field] of [
    [swap, "(order)"],
    [removal, "A"],
  ]) {
    const paused = await propose(tenant, { method: "PATCH", path, body });
    expect(paused.proposal.diff).toMatchObject([{ field: `spec.template.spec.containers.web.env.${field}` }]);
    await answer(tenant, (await undoOf(tenant, (await answer(tenant, paused)).change_id)).approval);
    expect(await podOf(path)).toEqual(before);
  }
});

test("what the server would refuse or drop is refused before the review", async () => {
  const path = await newDeployment();
  for (const [args, cause] of [
    [{ body: { spec: { replicas: -1 } } }, /greater than or equal to 0/],
    [{ body: { spec: { replica: 3 } } }, /unknown field "spec.replica"/],
    [{ body: { spec: { replicas: 3 } }, params: { dryRun: "All" } }, /Leave out dryRun/],
    [{ method: "POST", path: DEPLOYMENTS, body: deployment("shared") }, /already exists/],
  ])
    expect((await apiResult(tenant, { method: "PATCH", path, ...args })).reason).toMatch(cause);
});

test("an object that was made anew is not the one that was approved", async () => {
  const path = await newDeployment("twice");
  const paused = await propose(tenant, { method: "DELETE", path, params: { gracePeriodSeconds: 0 } });
  await cluster.api("DELETE", path);
  await newDeployment("twice");
  expect((await answer(tenant, paused)).reason).toMatch(/has changed.*\(uid\)/);
});

test("a deletion that a finalizer holds up is unverified, and one by a selector lists its objects", async () => {
  const add = (name, more) => cluster.api("POST", `${CORE}/configmaps`, { metadata: { name, ...more } });
  await add("held", { finalizers: ["example.com/hold"] });
  expect(await make({ method: "DELETE", path: `${CORE}/configmaps/held` })).toMatchObject({
    status: "success",
    change_status: "unverified",
    reason: expect.stringContaining("marked for deletion"),
  });
  for (const name of ["old-1", "old-2"]) await add(name, { labels: { old: "yes" } });
  const paused = await propose(tenant, {
    method: "DELETE",
    path: `${CORE}/configmaps`,
    params: { labelSelector: "old=yes" },
  });
  expect(paused.proposal).toMatchObject({ target: "batch of 2 configmaps: old-1, old-2", can_undo: false });
  expect((await answer(tenant, paused)).change_status).toBe("applied");
});

test("what the server allocates or generates is not promised", async () => {
  const spec = { type: "NodePort", ports: [{ port: 80 }] };
  const paused = await propose(tenant, {
    method: "POST",
    path: `${CORE}/services`,
    body: { metadata: { generateName: "s-" }, spec },
  });
  expect(JSON.stringify(paused.proposal.diff)).not.toMatch(/clusterIP|nodePort|metadata\.name"/);
  const { change_id, change_status } = await answer(tenant, paused);
  expect(change_status).toBe("applied");
  await answer(tenant, (await undoOf(tenant, change_id)).approval);
  expect((await read(`${CORE}/services`)).items).toEqual([]);
});

test("secrets are changed and put back, and shown nowhere", async () => {
  const [old, fresh] = ["made-up-old-4471", "made-up-new-4472"];
  const [secret, app] = [`${CORE}/secrets/login`, await newDeployment()];
  await cluster.api("POST", `${CORE}/secrets`, { metadata: { name: "login" }, stringData: { word: old } });
  const withPassword = (value) =>
    inPod({ containers: [{ name: "web", env: [{ name: "DB_PASSWORD", value }] }] });
  await cluster.api("PATCH", app, withPassword(old), STRATEGIC);
  const shown = [];
  for (const args of [
    { method: "PATCH", path: secret, body: { stringData: { word: fresh } } },
    { method: "PATCH", path: app, body: withPassword(fresh) },
    { method: "DELETE", path: secret },
  ]) {
    const before = await stateAt(args.path);
    const paused = await proposePlan(tenant, args);
    const { plan_id } = await applyPlan(tenant, paused);
    const undo = await tenant.ok("POST", `/plans/${plan_id}/undo`);
    const undone = await applyPlan(tenant, undo);
    expect(await stateAt(args.path)).toEqual(before);
    shown.push(
      paused,
      undo,
      await tenant.ok("GET", `/plans/${plan_id}`),
      await tenant.ok("GET", `/plans/${undone.plan_id}`),
    );
  }
  for (const { id } of (await tenant.ok("GET", "/changes?limit=6")).items)
    shown.push(await tenant.ok("GET", `/changes/${id}`));
  shown.push(await tenant.audit({}));
  for (const value of [old, fresh, btoa(old), btoa(fresh)])
    expect(JSON.stringify(shown)).not.toContain(value);
});

test("a plan makes a namespace and things in it, checking those just before they are sent", async () => {
  const maps = "/api/v1/namespaces/fresh/configmaps";
  const steps = [
    { method: "POST", path: "/api/v1/namespaces", body: { metadata: { name: "fresh" } } },
    { method: "POST", path: maps, body: { metadata: { name: "c" }, data: { a: "1" } } },
    { method: "PATCH", path: `${maps}/c`, body: { data: { a: "2" } } },
  ];
  expect((await refusalOf(tenant, ...steps.slice(1))).reason).toMatch(/dry run failed.*Write 1.*fresh/s);
  const paused = await proposePlan(tenant, ...steps);
  expect((await tenant.ok("GET", `/plans/${paused.proposal.id}`)).items).toMatchObject([
    { target: "namespace fresh", deferred: false },
    { target: "configmap fresh/c", deferred: true, needs: [1] },
    { target: "configmap fresh/c", deferred: true, needs: [1, 2] },
  ]);
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 3 });
  expect((await read(`${maps}/c`)).data).toEqual({ a: "2" });
  // No controller runs here to empty the namespace.
  expect(await applyPlan(tenant, await tenant.ok("POST", `/plans/${paused.proposal.id}/undo`))).toMatchObject(
    {
      applied: 2,
      unverified: 1,
    },
  );
});

test("a write that is checked later is held to the review, and shown as sent if an earlier one meets it", async () => {
  const path = await newDeployment();
  const web = (fields) => ({
    method: "PATCH",
    path,
    body: inPod({ containers: [{ name: "web", ...fields }] }),
  });
  const config = { method: "POST", path: `${CORE}/configmaps`, body: { metadata: { name: "later" } } };
  const stale = await proposePlan(
    tenant,
    config,
    web({ image: "web:1", envFrom: [{ configMapRef: { name: "later" } }] }),
  );
  await cluster.api("PATCH", path, web({ image: "web:9" }).body, STRATEGIC);
  expect((await applyPlan(tenant, stale)).reason).toMatch(/has changed.*web\.image/);

  const twice = await proposePlan(tenant, web({ image: "web:2" }), web({ image: "web:9" }));
  expect((await tenant.ok("GET", `/plans/${twice.proposal.id}`)).items[1]).toMatchObject({
    diff: [{ field: "spec.template.spec.containers", after: [{ name: "web", image: "web:9" }] }],
    unchecked: [expect.stringContaining("shows what is sent")],
  });
  expect(await applyPlan(tenant, twice)).toMatchObject({ applied: 2 });

  const patch = (spec) => ({ method: "PATCH", path, body: { spec } });
  const selector = { matchLabels: { app: null, other: "x" } };
  for (const [spec, cause] of [
    [{ selector }, /is immutable/],
    [{ replicaz: 1 }, /unknown field/],
  ])
    expect((await refusalOf(tenant, patch({ replicas: 0 }), patch(spec))).reason).toMatch(cause);
});

test("undoing a creation spares an object that was replaced or added to", async () => {
  const path = `${CORE}/configmaps/ours`;
  const body = { metadata: { name: "ours" }, data: { a: "1" } };
  const { change_id } = await make({ method: "POST", path: `${CORE}/configmaps`, body });
  await cluster.api("PATCH", path, { data: { theirs: "2" } }, MERGE);
  expect((await undoOf(tenant, change_id)).reason).toContain("keys changed again");
  await cluster.api("DELETE", path);
  await cluster.api("POST", `${CORE}/configmaps`, body);
  expect((await undoOf(tenant, change_id)).reason).toContain("uid changed again");
});
