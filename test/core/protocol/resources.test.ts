import { beforeAll, describe, expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import { connect, decide, modelRequests, newTenant, resultsOf, textsOf } from "../../support/tenant.ts";

let tenant;
let sdk;

beforeAll(async () => {
  tenant = await newTenant();
  sdk = tenant.sdk;
});

describe("custom assistants", () => {
  const configured = (configurable) => ({ config: { configurable } });

  test("their config applies to their runs, and to later ones on a thread bound to them", async () => {
    const { assistant_id } = await sdk.assistants.create({
      graphId: "netops",
      ...configured({ instructions: "Be terse." }),
    });
    const questions = [script("one"), script("two"), script("three")];
    const { thread } = await tenant.turn(questions[0], { agent: assistant_id });
    expect((await sdk.threads.get(thread)).metadata).toMatchObject({ graph_id: "netops", assistant_id });
    await tenant.turn(questions[1], { thread, agent: "auto" });
    await tenant.turn(questions[2], { thread, agent: "netops" });
    const prompts = await Promise.all(
      questions.map(async (each) => (await modelRequests(each))[0].body.messages[0].content),
    );
    expect(prompts.map((prompt) => prompt.includes("Be terse."))).toEqual([true, true, false]);
  });

  test("an update is a new version, and an old one can be put back", async () => {
    const { assistant_id: id } = await sdk.assistants.create({
      graphId: "core",
      name: "first",
      metadata: { a: 1 },
    });
    const updated = await sdk.assistants.update(id, {
      metadata: { b: 2 },
      ...configured({ approval: "all" }),
    });
    expect(updated).toMatchObject({ name: "first", version: 2, metadata: { a: 1, b: 2 } });
    expect((await tenant.turn("/sql SELECT 1", { agent: id })).__interrupt__).toHaveLength(1);

    await sdk.assistants.setLatest(id, 1);
    expect((await tenant.turn("/sql SELECT 1", { agent: id })).__interrupt__).toBeUndefined();
    expect((await sdk.assistants.getVersions(id)).map(({ version }) => version)).toEqual([2, 1]);
    expect(await sdk.assistants.count({ metadata: { a: 1 } })).toBe(1);
    await sdk.assistants.delete(id);
    await expect(sdk.assistants.get(id)).rejects.toMatchObject({ status: 404 });
  });

  test("an agent's own assistant is described but cannot be changed", async () => {
    expect((await sdk.assistants.getGraph("core")).nodes.map(({ id }) => id)).toContain("tools");
    expect((await sdk.assistants.getSchemas("core")).config_schema.properties).toHaveProperty("approval");
    await expect(sdk.assistants.delete("core")).rejects.toMatchObject({ status: 403 });
    await expect(sdk.assistants.create({ graphId: "nobody" })).rejects.toMatchObject({ status: 404 });
  });
});

describe("the store", () => {
  const keysOf = async (prefix, options) =>
    (await sdk.store.searchItems(prefix, options)).items.map(({ key }) => key).sort();

  beforeAll(async () => {
    await sdk.store.putItem(["team", "notes"], "a/1", { n: 1, tag: { colour: "red" } });
    await sdk.store.putItem(["team", "notes", "old"], "b", { n: 10, text: "核心 Router" });
    await sdk.store.putItem(["team", "notes2"], "c", { n: "5" });
    await sdk.store.putItem(["50%_(off)", "notes"], "d", { path: "C:\\u0000" });
  });

  test("an item is overwritten, kept from other tenants, and deleted", async () => {
    const where = [["scratch"], "key"];
    await sdk.store.putItem(...where, { old: true });
    await sdk.store.putItem(...where, { list: [1, "二"] });
    expect((await sdk.store.getItem(...where)).value).toEqual({ list: [1, "二"] });
    expect((await (await newTenant({ sample_data: false })).sdk.store.searchItems([])).items).toEqual([]);
    await sdk.store.deleteItem(...where);
    expect((await tenant.request("GET", "/store/items?namespace=scratch&key=key")).status).toBe(404);
  });

  test.each([
    [["team", "notes"], {}, ["a/1", "b"]],
    [["team"], { filter: { tag: { colour: "red" } } }, ["a/1"]],
    [["team"], { filter: { n: { $gt: 1, $lte: 10 } } }, ["b"]],
    [["team"], { filter: { n: { $ne: 1 } } }, ["b", "c"]],
    [["team"], { filter: { n: { $in: [1, "5"] } } }, ["a/1", "c"]],
    [[], { query: "核心 router" }, ["b"]],
    [["50%_(off)"], {}, ["d"]],
  ])("a search under %j with %j", async (prefix, options, keys) => {
    expect(await keysOf(prefix, options)).toEqual(keys);
  });

  test.each([
    [
      { prefix: ["team"], maxDepth: 2 },
      [
        ["team", "notes"],
        ["team", "notes2"],
      ],
    ],
    [{ prefix: ["*", "notes"], suffix: ["old"] }, [["team", "notes", "old"]]],
    [{ prefix: ["50%_(off)"] }, [["50%_(off)", "notes"]]],
  ])("namespaces with %j", async (options, namespaces) => {
    expect(await sdk.store.listNamespaces(options)).toEqual({ namespaces });
  });

  test.each([{ value: { a: "\u0000" } }, { key: "\ud800" }, { namespace: ["a.b"] }, { ttl: 5 }])(
    "%j is refused",
    async (fields) => {
      const reply = await tenant.request("PUT", "/store/items", {
        namespace: ["a"],
        key: "k",
        value: {},
        ...fields,
      });
      expect(reply.status).toBe(422);
    },
  );
});

test("a copy has the history and the binding, goes its own way, and holds no approval", async () => {
  const { thread } = await tenant.turn("first", { agent: "netops" });
  await tenant.turn(script(call("drop_table", { table: "sample.sales" })), { thread, agent: "auto" });
  const copy = await sdk.threads.copy(thread);
  expect(copy).toMatchObject({ status: "idle", metadata: { graph_id: "netops", title: "first" } });
  const historyOf = async (id) => (await sdk.threads.getHistory(id)).map(({ values }) => values);
  expect(await historyOf(copy.thread_id)).toEqual(await historyOf(thread));

  const answer = await tenant.request(
    "POST",
    `/threads/${copy.thread_id}/runs/wait`,
    decide({ type: "approve" }),
  );
  expect(answer.status).toBe(409);
  const values = await tenant.turn("apart", { thread: copy.thread_id });
  expect([resultsOf(values)[0].status, textsOf(values).at(-1)]).toEqual(["error", "echo: apart"]);
  expect((await sdk.threads.get(thread)).status).toBe("interrupted");
});

test("a route that is not supported says so", async () => {
  const thread = await tenant.newThread();
  for (const attempt of [() => sdk.threads.prune([thread]), () => sdk.threads.patchState(thread, {})]) {
    await expect(attempt()).rejects.toMatchObject({
      status: 501,
      message: expect.stringContaining("does not support"),
    });
  }
});

test("a browser on another origin may call with a key, and never with a cookie", async () => {
  const origin = "http://localhost:3000";
  const asked = {
    origin,
    "access-control-request-method": "POST",
    "access-control-request-headers": "x-api-key,last-event-id",
  };
  const preflight = await connect(tenant.url).request("OPTIONS", "/threads", undefined, asked);
  expect(preflight.headers.get("access-control-allow-headers")).toBe("x-api-key,last-event-id");
  const { headers } = await tenant.request("POST", "/threads", {}, { origin });
  expect(headers.get("access-control-expose-headers")).toContain("content-location");
  expect([
    headers.get("access-control-allow-origin"),
    headers.get("access-control-allow-credentials"),
  ]).toEqual(["*", null]);
});
