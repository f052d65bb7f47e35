import { readFileSync } from "node:fs";
import { range } from "es-toolkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { attempt } from "../../../eval/attempt.ts";
import { notReadyTask } from "../../../eval/tasks/kubernetes.ts";
import { newTeam } from "../../../eval/team.ts";
import { failure, newOwner, writeFiles } from "../../cli/support.ts";
import { chat, describeInBrowser, openApp } from "../../support/browser.ts";
import { runConnector } from "../../support/connector.ts";
import { call, script } from "../../support/scripted-model.ts";
import { shared } from "../../support/tenant.ts";
import { DATABASE_PASSWORD } from "./kubernetes/seed.ts";
import { startKubernetes } from "./kubernetes.ts";
import { callService, holdsToTheLaws, rowsOf, tenantOf } from "./laws.ts";

const SHOP = "/api/v1/namespaces/shop";
const WEB = "/apis/apps/v1/namespaces/shop/deployments/web";
const DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

let cluster;
let tenant;
const registration = (secret = cluster.token) => ({ url: cluster.plainUrl, auth: { secret } });
const get = (path, params, more) => callService(tenant, { path, params, ...more });

beforeAll(async () => {
  cluster = await startKubernetes();
  tenant = await tenantOf(registration());
});
afterAll(() => cluster?.dispose());

holdsToTheLaws(() => ({
  preset: "kubernetes",
  registration: registration(),
  async read({ pick, between }) {
    const path = pick([
      `${SHOP}/pods`,
      "/api/v1/pods",
      `${SHOP}/events`,
      "/apis/rbac.authorization.k8s.io/v1/clusterroles",
    ]);
    const params = pick([{}, {}, { labelSelector: "app=web" }]);
    const { items } = await cluster.api("GET", `${path}?${new URLSearchParams(params)}`);
    return {
      args: {
        path,
        params: { ...params, ...pick([{}, { limit: between(3, 40) }]) },
        page_size: pick([-1, -1, undefined, between(1, 40)]),
      },
      keyOf: (row) => row["metadata.uid"],
      expected: items.map(({ metadata }) => metadata.uid),
    };
  },
  writes: [
    { method: "PATCH", path: WEB, body: { spec: { replicas: 1 } } },
    { method: "DELETE", path: `${SHOP}/pods` },
    { method: "POST", path: `${SHOP}/configmaps`, body: { metadata: { name: "new" } } },
    { method: "POST", path: `${SHOP}/pods/web-1/eviction`, body: { metadata: { name: "web-1" } } },
  ],
  state: async () => [
    await cluster.api("GET", WEB),
    (await cluster.api("GET", `${SHOP}/pods`)).items,
    (await cluster.api("GET", `${SHOP}/configmaps`)).items,
  ],
}));

test("every selector in a list applies", async () => {
  const namesBy = async (params) =>
    (await callService(tenant, { path: `${SHOP}/pods`, params })).data.map(({ name }) => name);
  const fieldSelector = ["metadata.namespace=shop", "metadata.name=web-1"];
  expect(await namesBy({ fieldSelector })).toEqual(["web-1"]);
  expect(await namesBy({ labelSelector: ["app=web", "app!=web"] })).toEqual([]);
});

test("its own description is found, custom kinds included, and a token with few rights is proven", async () => {
  expect(tenant.service).toMatchObject({
    description: { title: "Kubernetes", source: "found" },
    auth: { type: "bearer" },
  });
  expect(await tenant.ok("GET", "/services/svc/reference?q=list+backups")).toContain("/apis/example.com/v1/");
  expect(await tenant.ok("GET", "/services/svc/reference?q=watch+or+exec+pods")).not.toMatch(
    /\/watch\/|\/exec/,
  );
  const viewer = await tenantOf(registration(cluster.viewerToken));
  expect(await viewer.ok("GET", "/services/svc/status")).toMatchObject({ state: "ok" });
  expect((await callService(viewer, { path: `${SHOP}/secrets` })).reason).toContain("cannot list resource");
  const canI = { spec: { resourceAttributes: { namespace: "shop", verb: "list", resource: "pods" } } };
  const path = "/apis/authorization.k8s.io/v1/selfsubjectaccessreviews";
  expect((await callService(viewer, { method: "POST", path, body: canI })).data.status.allowed).toBe(true);
});

test("a list is as short as kubectl's, with whole objects behind the handle", async () => {
  const pods = await get(`${SHOP}/pods`);
  expect(pods).toMatchObject({ complete: true, row_count: 30, data: { length: 30 } });
  expect([pods.truncated, pods.warnings]).toEqual([undefined, undefined]);
  expect(JSON.stringify(pods.data).length / 30).toBeLessThan(110);
  expect(pods.data[0]).toEqual({
    name: "checkout-1",
    ready: "0/1",
    status: "CrashLoopBackOff",
    restarts: expect.stringMatching(/^7 /),
    age: expect.any(String),
    node: "node-1",
  });
  const [row] = await rowsOf(tenant, pods);
  expect(row).toMatchObject({
    status: "CrashLoopBackOff",
    "status.phase": "Running",
    "metadata.labels": '{"app":"checkout"}',
  });
  expect(JSON.parse(row["spec.containers"])).toEqual(
    (await cluster.api("GET", `${SHOP}/pods/checkout-1`)).spec.containers,
  );
  expect(row).not.toHaveProperty(["metadata.managedFields"]);

  expect(await get(`${SHOP}/pods`, {}, { page_size: 7 })).toMatchObject({
    cut: true,
    row_count: 7,
    total: 30,
  });
  expect(await get(`${SHOP}/pods`, { limit: 7, resourceVersion: "" }, { page_size: -1 })).toMatchObject({
    complete: true,
    row_count: 30,
  });
  expect((await get("/apis/example.com/v1/backups")).data).toEqual([
    { namespace: "shop", name: "nightly", schedule: "0 3 * * *" },
  ]);
  expect(await get(`${SHOP}/services`)).toMatchObject({ complete: true, row_count: 0 });
  expect(await get("/apis/apps/v1")).toMatchObject({
    complete: true,
    data: expect.arrayContaining([expect.objectContaining({ name: "deployments" })]),
  });
});

test("a kind that was added after registering can be read", async () => {
  const { spec } = await cluster.api("GET", `${DEFINITIONS}/backups.example.com`);
  await cluster.api("POST", DEFINITIONS, {
    metadata: { name: "backups.late.example" },
    spec: { ...spec, group: "late.example" },
  });
  await expect
    .poll(() => get("/apis/late.example/v1/backups"))
    .toMatchObject({ complete: true, row_count: 0 });
});

test("one object is that object, less its managedFields", async () => {
  const {
    metadata: { managedFields, ...metadata },
    ...rest
  } = await cluster.api("GET", WEB);
  expect(managedFields).not.toEqual([]);
  const result = await get(WEB);
  expect(result.complete).toBe(true);
  expect(result.data).toEqual({ ...rest, metadata });
});

test.each([`${SHOP}/events`, "/apis/events.k8s.io/v1/events"])("%s has the newest first", async (path) => {
  const { data } = await get(path);
  const ofPod = data.filter(({ object }) => object === "pod/checkout-1");
  expect(ofPod.map(({ reason }) => reason)).toEqual(["BackOff", "Started", "Pulled", "Scheduled"]);
  expect(ofPod[0]).toMatchObject({
    time: expect.stringMatching(/^\d{4}-/),
    count: 7,
    message: expect.stringContaining("Back-off"),
  });
});

test("a log is its tail unless more is asked for, and says so", async () => {
  const log = (pod, params, more) => get(`${SHOP}/pods/${pod}/log`, params, more);
  const lines = (from) => range(from, 1001).map((number) => `GET /cart 200 request=${number}`);
  expect(await log("web-1")).toMatchObject({
    cut: true,
    incomplete_because: expect.stringContaining("last 200 lines"),
    data: lines(801).join("\n"),
  });
  const whole = await log("web-1", {}, { page_size: -1 });
  expect(whole).toMatchObject({
    complete: true,
    truncated: expect.stringContaining("read_result"),
    data: expect.stringMatching(/^[^\n]*=1\n.*Of 1,000 lines.*=1000$/s),
  });
  expect((await rowsOf(tenant, whole)).map(({ value }) => value)).toEqual(lines(1));
  expect(await log("web-1", { limitBytes: 50 })).toMatchObject({ cut: true });

  const recent = await log("web-1", { sinceTime: "now-15m" });
  expect(cluster.asked.at(-1)).toMatch(/log\?sinceSeconds=900$/);
  expect(recent).toMatchObject({ complete: true, data: expect.stringMatching(/=1000$/) });
  expect((await log("web-2")).data).toBe('{"level":"info","message":"started"}');
  expect(await log("checkout-1")).toMatchObject({
    complete: true,
    data: expect.stringContaining("password=[redacted]\nfatal"),
  });
});

test.each([`${SHOP}/secrets`, "/api/v1/secrets", `${SHOP}/secrets/orders-db`, `${SHOP}/%73ecrets/`])(
  "%s shows no value",
  async (path) => {
    const result = await get(path);
    const everything = JSON.stringify([result, await rowsOf(tenant, result)]);
    expect(everything).toMatch(/orders-db.*dsn\\*":\\*"\[redacted\]/);
    for (const form of [DATABASE_PASSWORD, btoa(DATABASE_PASSWORD)]) expect(everything).not.toContain(form);
  },
);

test("a list too large for one reply comes in smaller pages, and a Secret's keys are counted", async () => {
  const path = "/api/v1/namespaces/default/secrets";
  onTestFinished(() => cluster.api("DELETE", path));
  for (const number of range(60))
    await cluster.api("POST", path, {
      metadata: { name: `release-${number}` },
      stringData: { release: "x".repeat(300_000) },
    });
  const first = await get(path);
  expect(first).toMatchObject({
    cut: true,
    total: 60,
    incomplete_because: expect.stringContaining("page_size -1"),
  });
  expect(first.data[0]).toMatchObject({ type: "Opaque", data: 1 });
  expect(await get(path, {}, { page_size: -1 })).toMatchObject({ complete: true, row_count: 60 });
});

test("watching and tunnels are refused even with writes unlocked, and objects with those names are not", async () => {
  const unlocked = await tenantOf(registration());
  await unlocked.ok("PATCH", "/settings", { enable_api_write: true });
  const before = cluster.asked.length;
  for (const args of [
    { path: `${SHOP}/pods`, params: { watch: true } },
    { path: "/api/v1/watch/pods" },
    { path: `${SHOP}/pods/web-1/log?follow=1` },
    { path: `${SHOP}/pods/web-1%2Fexec` },
    ...["GET", "POST", "PUT", "DELETE"].map((method) => ({ method, path: `${SHOP}/pods/web-1/proxy/x` })),
  ])
    expect((await callService(unlocked, args)).reason, JSON.stringify(args)).toMatch(
      /^Signalbox (does not|sends no)/,
    );
  expect(cluster.asked.slice(before)).toEqual([]);
  for (const name of ["proxy", "exec", "watch"])
    expect((await get(`/api/v1/namespaces/proxy/pods/${name}`)).data.metadata.name).toBe(name);
});

test("a kubeconfig with a private authority leads, by the commands that are printed, to a connector", async () => {
  const owner = await newOwner({ private_network: true });
  const config = (authority) =>
    JSON.stringify({
      "current-context": "shop",
      contexts: [{ name: "shop", context: { cluster: "shop", user: "viewer" } }],
      clusters: [{ name: "shop", cluster: { server: cluster.url, ...authority } }],
      users: [{ name: "viewer", user: { token: cluster.viewerToken } }],
    });
  const ca = readFileSync(cluster.caFile, "utf8");
  writeFiles(owner.home, {
    embedded: config({ "certificate-authority-data": btoa(ca) }),
    linked: config({ "certificate-authority": cluster.caFile }),
  });
  expect(await owner.run(["registry", "register", "--kubeconfig", "embedded"])).toMatchObject(
    failure(1, "base64 -d > cluster-ca.pem"),
  );

  const { stderr } = await owner.run(["registry", "register", "--kubeconfig", "linked", "--replace"]);
  expect(stderr).not.toContain(cluster.viewerToken);
  const [add, connect, register] = stderr
    .match(/(?<=^ +signalbox )[^>#\n]+/gm)
    .map((line) => line.trim().split(" "));
  const token = (await owner.run(add)).stdout.trim();
  await runConnector(connect[2], token, connect.slice(5));
  expect(await owner.run(register)).toMatchObject({
    ...failure(0, "registry set kubernetes --token-stdin"),
    stdout: expect.stringMatching(/^Registered kubernetes at https:\S+ via cluster: \d{3} operations/),
  });
  expect((await owner.run(["/api kubernetes /api/v1/namespaces/shop/pods"])).stdout).toContain(
    "CrashLoopBackOff",
  );

  await owner.run(["registry", "set", "kubernetes", "--readonly", "off"]);
  await owner.run(["registry", "set", "kubernetes", "--token-stdin"], { input: cluster.token });
  expect(await owner.tenant.ok("GET", "/services/kubernetes")).toMatchObject({
    readonly: false,
    via: "cluster",
    preset: "kubernetes",
  });
  expect((await owner.run(["/api kubernetes /api/v1/namespaces/shop/secrets"])).stdout).toContain(
    "orders-db",
  );
});

test("the evaluation's question is passed only by reading the log", async () => {
  const team = await newTeam(shared());
  onTestFinished(() => Promise.all(team.cleanups.map((stop) => stop())));
  await notReadyTask.setUp(team);
  async function missedWith(...paths) {
    const messages = [script(...paths.map((path) => call("api_request", { service: "kubernetes", path })))];
    return (await attempt(team, { ...notReadyTask, agent: "infra", messages })).missed;
  }
  expect(await missedWith(`${SHOP}/pods`, `${SHOP}/events`)).toEqual([
    "names the host that the pod cannot resolve",
  ]);
  expect(await missedWith(`${SHOP}/pods/checkout-1/log`)).toEqual([]);
});

test("the CLI prints a list's main columns, and a log as text", async () => {
  const { tenant, run } = await newOwner({ private_network: true, sample_data: false });
  await tenant.ok("POST", "/services", { name: "svc", ...registration() });
  const pods = await run([`/api svc ${SHOP}/pods`]);
  expect(pods.stdout).toMatch(/^name +ready +status +restarts/i);
  expect(pods.stdout).not.toContain("spec.containers");
  expect((await run([`/api svc ${SHOP}/pods`, "--json"])).stdout).toContain("spec.containers");
  expect((await run([`/api svc ${SHOP}/pods/checkout-1/log`])).stdout).not.toContain('"result_id"');
});

describeInBrowser("in the chat", () => {
  test("a list shows its main columns, and the rest when asked", async () => {
    const page = await openApp(tenant);
    await chat(page, `/api svc ${SHOP}/pods`);
    const header = (name) => page.getByRole("columnheader", { name });
    await header("restarts").waitFor();
    expect(await header("spec.containers").count()).toBe(0);
    await page.getByRole("button", { name: /^All \d+ columns$/ }).click();
    await header("spec.containers").waitFor();
  });
});
