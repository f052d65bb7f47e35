// One of each thing that Signalbox stores, and the check that all of them are still there.

import { omit } from "es-toolkit";
import { expect } from "vitest";
import { starterFiles } from "../../src/modules/agents/contract/starter-files.ts";
import { newBoard, YAML } from "../boards/support.ts";
import { newWidget } from "../boards/widgets/support.ts";
import { add, wheel } from "../code/wheels.ts";
import { importOutput, version } from "../network/support.ts";
import { proposePlan } from "../services/plan-support.ts";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { OWN_CLIENT, signIn, startOAuthDesk } from "../support/mcp-oauth.ts";
import { call, script } from "../support/scripted-model.ts";
import { answer, propose } from "../support/service.ts";
import {
  connect,
  decide,
  newMember,
  operatorOf,
  PASSWORD,
  resultsOf,
  stranger,
  textsOf,
  tokenOf,
  withApproval,
} from "../support/tenant.ts";

/** The chart of 0.1.0 added its rows unasked, and now says so. */
const summed = (yaml) => yaml.replace("y: n }", "y: n, aggregate: sum }");

export const modelSettings = (url) => ({
  SIGNALBOX_MODEL_URL: url,
  SIGNALBOX_MODEL: "scripted",
  SIGNALBOX_MODEL_PRICE: "0.4,1.2",
});

async function storeThreads(owner) {
  await owner.sdk.threads.delete((await owner.turn("deleted")).thread);
  const { thread } = await owner.turn("one");
  const { checkpoint } = await owner.sdk.threads.getState(thread);
  await owner.turn("left", { thread });
  await owner.turn("right", { thread, checkpoint });
  // Not a write to a service, whose approval expires after a day.
  const note = call("save_note", { title: "Approved later", text: "It waited." });
  const waiting = await propose(owner, script(note, "Saved."), withApproval("all"));
  return { branched: thread, waiting: waiting.thread };
}

/** Gives the requests that read each thing back. None may list what a later version ships more of. */
async function storeTheRest(owner) {
  await add(owner, wheel("ours-1.0"));
  await owner.ok("POST", "/tables?name=sales.orders&filename=orders.csv", "city,total\n上海,12.5\nOslo,7\n");
  const [{ result_id }] = resultsOf(await owner.turn("/sql SELECT * FROM sales.orders"));
  const file = await owner.ok("POST", "/files?name=plan.txt", "Replace the spines in May.");
  const note = await owner.ok("POST", "/knowledge/notes", {
    title: "Peering",
    text: "We peer in Frankfurt.",
  });
  const board = await newBoard(owner, summed(YAML));
  const link = await owner.ok("POST", `${board.path}/links`, {});
  const widget = await newWidget(owner, "Gauge");
  await widget.publish();
  await owner.ok("POST", "/services", { name: "crm", url: owner.url, auth: { secret: "a-sealed-secret" } });
  await owner.ok("PATCH", "/me", { timezone: "Europe/Oslo" });
  await owner.ok("POST", "/connectors", { name: "office" });
  await owner.ok("PATCH", "/settings", { enable_api_write: true });
  const write = await propose(owner, '/api sample-inventory PATCH /devices/1 {"site": "moved"}');
  const { change_id } = await answer(owner, write);
  await answer(
    owner,
    await propose(owner, '/api sample-inventory PATCH /devices/2 {"site": "password=abcd"}'),
  );
  const step = { service: "sample-inventory", method: "DELETE", path: "/devices/3" };
  const { plan_id } = await answer(owner, await proposePlan(owner, step));
  await owner.ok("POST", "/packages", { files: starterFiles("agent", "ours") });
  await owner.ok("PUT", "/health-profiles/ours", {
    checks: [{ name: "Refunds", severity: "info", sql: "SELECT * FROM sales.orders WHERE total < 0" }],
  });
  await importOutput(owner, `EDGE1#show version\n${version("EDGE1")}`);
  const parser = await owner.ok("POST", "/parsers", {
    platform: "ours",
    command: "show clock",
    template: "Value TIME (\\S+)\n\nStart\n  ^$TIME -> Record\n",
  });
  const cron = await owner.sdk.crons.create("core", {
    schedule: "@daily",
    enabled: false,
    input: { messages: "hi" },
  });
  await owner.ok("POST", "/triggers", { name: "alerts", prompt: "Look into it." });
  await owner.ok("POST", "/webhooks", { url: "https://hooks.invalid/", runs: "named" });
  await owner.ok("POST", "/mcp-servers", {
    name: "desk",
    url: (await startTicketDesk()).url,
    token: MCP_TOKEN,
  });
  const { desk } = await startOAuthDesk(owner.url);
  await owner.ok("POST", "/mcp-servers", { name: "signed-in", url: desk.url, oauth: OWN_CLIENT });
  await signIn(owner, "signed-in");
  await owner.ok("POST", "/mcp-servers/signed-in/sign-in");
  const assistant = await owner.sdk.assistants.create({ graphId: "core", name: "Terse" });
  await owner.sdk.store.putItem(["notes"], "colour", { value: "green" });
  return [
    ["POST", "/sql", { sql: "SELECT * FROM sales.orders" }],
    ["POST", "/sql", { sql: "SELECT hostname, platform FROM netops.devices ORDER BY 1" }],
    ["POST", "/shared/board", { token: tokenOf(link) }],
    ...[
      `/results/${result_id}`,
      `/files/${file.id}`,
      `/knowledge/${note.id}`,
      "/knowledge/search?q=Frankfurt",
      board.path,
      widget.path,
      "/services/crm",
      "/connectors",
      "/me",
      `/runs/crons/${cron.cron_id}`,
      "/triggers",
      "/webhooks",
      "/mcp-servers",
      `/changes/${change_id}`,
      `/plans/${plan_id}`,
      "/packages/ours",
      "/python/packages",
      "/health-profiles/ours",
      "/network/snapshots",
      `/parsers/${parser.id}`,
      `/assistants/${assistant.assistant_id}`,
      "/store/items?namespace=notes&key=colour",
    ].map((path) => ["GET", path]),
  ];
}

/** Fills a new server's first tenant. What it gives is plain JSON, for `expectStoredThings`. */
export async function storeThings(server) {
  const owner = connect(server.url, server.ownerKey);
  const { email } = await newMember(owner);
  await owner.ok("DELETE", `/members/${(await newMember(owner)).userId}`);
  const threads = await storeThreads(owner);
  const requests = [
    ...(await storeTheRest(owner)),
    ["GET", `/threads/${threads.branched}/state`],
    ["POST", `/threads/${threads.branched}/history`, { limit: 100 }],
    ["GET", `/threads/${threads.waiting}/state`],
    ["POST", "/threads/search", {}],
    ...["/members", "/members/former", "/audit/verify", "/audit/events", "/credits", "/usage"].map((path) => [
      "GET",
      path,
    ]),
  ];
  const reads = [];
  for (const request of requests) {
    const reply = await owner.ok(...request);
    // Each query's result gets a new id.
    reads.push({ request, reply: request[1] === "/sql" ? omit(reply, ["result_id"]) : reply });
  }
  return { email, threads, reads, sealed: 8 };
}

/** A month's spend starts again at zero once the month in which it was stored is over. */
const withoutMonth = (reply) =>
  JSON.parse(JSON.stringify(reply, (key, value) => (key === "spent_this_month" ? undefined : value)));

/** The server must have the old master secret as its previous one, so that resealing proves that it opens. */
export async function expectStoredThings(server, { email, threads, reads, sealed = 3 }) {
  const owner = connect(server.url, server.ownerKey);
  for (const { request, reply } of reads) {
    const { body } = await owner.request(...request);
    expect
      .soft({ body }, request.slice(0, 2).join(" "))
      .toMatchObject({ body: reply.yaml ? { ...reply, yaml: summed(reply.yaml) } : withoutMonth(reply) });
  }
  const holding = async (query) =>
    (await owner.ok("POST", "/threads/search", { query })).map(({ thread_id }) => thread_id);
  expect([await holding("ECHO: right"), await holding("echo: left")]).toEqual([[threads.branched], []]);
  const states = "SELECT state, count(*) FROM netops.topology_links WHERE source = 'sample' GROUP BY 1";
  expect((await owner.ok("POST", "/sql", { sql: states })).rows).toEqual([["up", 7]]);
  const sql =
    "SELECT count(*) > 0 FROM netops.devices a JOIN netops.devices b ON a.hostname = lower(b.hostname) WHERE a.hostname GLOB '*[A-Z]*'";
  expect((await owner.ok("POST", "/sql", { sql })).rows).toEqual([[1]]);
  expect(await operatorOf(server).ok("POST", "/operator/reseal")).toEqual({
    resealed: sealed,
    unreadable: [],
  });
  await stranger(server.url).ok("POST", "/auth/sign-in", { email, password: PASSWORD });

  const { user_id } = (await owner.ok("GET", "/members")).items.find((member) => member.email === email);
  await owner.ok("DELETE", `/members/${user_id}`);
  expect((await owner.ok("GET", "/members/former")).items.at(-1)).toMatchObject({ user_id, email });
  expect((await stranger(server.url).ok("GET", "/auth/options")).sign_up).toBe(false);

  const before = await owner.ok("GET", "/credits");
  const approved = await owner.ok(
    "POST",
    `/threads/${threads.waiting}/runs/wait`,
    decide({ type: "approve" }),
  );
  expect(resultsOf(approved)).toMatchObject([{ status: "success" }]);
  const goneOn = textsOf(await owner.turn("more", { thread: threads.branched }));
  expect(goneOn).toEqual(["one", "echo: one", "right", "echo: right", "more", "echo: more"]);
  const { messages } = (await owner.sdk.threads.getState(threads.branched)).values;
  expect(messages.at(-2).response_metadata.context).toMatchObject({
    services: ["crm", "sample-inventory"],
    tables: expect.arrayContaining(["sales.orders"]),
  });
  const [asked] = (await owner.turn("Is the peering in Frankfurt up?")).messages;
  expect(asked.response_metadata.context.notes).toMatchObject([{ title: "Peering" }]);
  expect((await owner.ok("GET", "/credits")).balance).toBeLessThan(before.balance);
  await expectDeletion(owner, threads, reads);
  expect(await owner.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
}

/** Deleting the stored threads erases the runs that only read, and takes their handles. */
async function expectDeletion(owner, { branched, waiting }, reads) {
  const idOf = async (query) =>
    (await owner.sdk.threads.search()).find(({ metadata }) => metadata.title.includes(query)).thread_id;
  const changing = [waiting, await idOf("PATCH")];
  const recordsOf = async (ids) =>
    (await Promise.all(ids.map((thread_id) => owner.audit({ thread_id }))))
      .flat()
      .filter(({ run_id }) => run_id);
  const reading = [branched, await idOf("sales.orders")];
  const [whole, before] = [await recordsOf(changing), await recordsOf(reading)];
  for (const id of [...changing, ...reading]) await owner.sdk.threads.delete(id);

  expect(await recordsOf(changing)).toEqual(whole);
  const erased = await recordsOf(reading);
  expect(erased.filter(({ payload }) => !payload.erased)).toEqual([]);
  expect(JSON.stringify(erased)).not.toMatch(/echo|left|right|orders/);
  // Where an id was weak, a guess at the text must get a second one right too.
  const weak = before.filter(({ id, event_type }) => id[14] === "7" && event_type === "user_input_received");
  for (const { seq } of weak) expect(erased.find((event) => event.seq === seq).hash).toBe("");
  const handle = reads.find(({ request }) => request[1].startsWith("/results/"));
  expect((await owner.request(...handle.request)).status).toBe(404);
}
