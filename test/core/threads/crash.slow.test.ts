import { globSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { starterFiles } from "../../../src/modules/agents/contract/starter-files.ts";
import { createClient } from "../../../src/shared/client.ts";
import { call, script, words } from "../../support/scripted-model.ts";
import { startServer } from "../../support/server.ts";
import {
  ask,
  attach,
  connect,
  decide,
  modelRequests,
  newMember,
  resultsOf,
  shared,
  textsOf,
  typesOf,
} from "../../support/tenant.ts";

let server;
let owner;

beforeAll(async () => {
  server = await startServer({
    env: { SIGNALBOX_MODEL_URL: shared().modelUrl, SIGNALBOX_MODEL: "scripted" },
  });
  owner = connect(server.url, server.ownerKey);
});
afterAll(() => server.dispose());

test("kill -9 loses nothing that was acknowledged, and each run goes on under its own id", async () => {
  await owner.ok("POST", "/packages", { files: starterFiles("agent", "installed") });
  const finished = await owner.turn("before the crash");
  const paused = await owner.turn(script(call("drop_table", { table: "sample.sales" }), "dropped"));

  const slow = { words: 60, delayMs: 60 };
  const watchedQuestion = script(call("execute_sql", { sql: "SELECT 1" }), slow);
  const watched = await owner.newThread();
  const events = [];
  const watching = (async () => {
    const body = { assistant_id: "core", ...ask(watchedQuestion), stream_mode: "messages-tuple" };
    for await (const event of createClient(server.url, server.ownerKey).streamRun(watched, body))
      events.push(event);
  })();
  const textAfter = (start) =>
    events
      .slice(start)
      .map(({ event, data }) => (event === "messages" && data[0].type === "ai" ? data[0].content : ""))
      .join("");
  await expect.poll(() => textAfter(0), { interval: 10 }).toContain("w2");

  const unwatchedQuestion = script(slow);
  const unwatched = await owner.newThread();
  const first = await owner.sdk.runs.create(unwatched, "installed", ask(unwatchedQuestion));
  const queued = await owner.sdk.runs.create(unwatched, "netops", ask("queued"));
  await server.crash();
  const sentBeforeCrash = (await modelRequests(unwatchedQuestion)).length;
  await server.start();

  // Nobody asks about this thread, so only its alarm can have woken it.
  await expect.poll(async () => (await modelRequests(unwatchedQuestion)).length).toBe(sentBeforeCrash + 1);
  expect(textsOf(await owner.sdk.runs.join(unwatched, queued.run_id))).toEqual([
    unwatchedQuestion,
    words(60),
    "queued",
    "echo: queued",
  ]);
  expect((await owner.sdk.runs.get(unwatched, first.run_id)).status).toBe("success");

  await watching;
  const starts = events.filter(({ event }) => event === "metadata");
  const { run_id } = starts[0].data;
  expect(starts.map(({ data }) => [data.run_id, data.attempt])).toEqual([
    [run_id, 1],
    [run_id, 2],
  ]);
  expect(textAfter(events.indexOf(starts[1]))).toBe(words(60));
  expect(events.at(-1).data).toEqual({ run_id, status: "success" });
  expect(typesOf((await owner.sdk.threads.getState(watched)).values)).toEqual(["human", "ai", "tool", "ai"]);
  const types = (await owner.audit({ run_id })).map(({ event_type }) => event_type);
  for (const once of ["user_input_received", "tool_call", "assistant_output_final"]) {
    expect(types.filter((type) => type === once)).toHaveLength(1);
  }

  expect(textsOf((await owner.sdk.threads.get(finished.thread)).values)).toEqual(textsOf(finished));
  const resumed = await owner.sdk.runs.wait(paused.thread, "core", decide({ type: "approve" }));
  expect(resultsOf(resumed)).toMatchObject([{ status: "success", dropped: "sample.sales" }]);
});

test("kill -9 among twelve clients leaves each change with its one audit event", async () => {
  const listed = async (path) => {
    const items = [];
    for (let next = ""; next !== null; ) {
      const page = await owner.ok("GET", `${path}${next && `&cursor=${next}`}`);
      items.push(...page.items);
      ({ next } = page);
    }
    return items;
  };
  let acknowledged = 0;
  async function change(client) {
    for (;;) {
      if (client < 10) await owner.ok("POST", "/knowledge/notes", { title: "A note", text: "Its text" });
      else {
        const { id } = await owner.ok("POST", "/triggers", { name: "A trigger", prompt: "Look" });
        await owner.ok("DELETE", `/triggers/${id}`);
      }
      acknowledged++;
    }
  }
  const clients = Promise.allSettled(Array.from({ length: 12 }, (_, client) => change(client)));
  await expect.poll(() => acknowledged, { interval: 5 }).toBeGreaterThan(100);
  await server.crash();
  for (const { reason } of await clients) expect(reason).toBeInstanceOf(TypeError);
  await server.start();

  const idsOf = (items) => items.map(({ id }) => id).sort();
  const changes = async (type) =>
    (await listed(`/audit/events?event_type=${type}`)).map(({ payload }) => payload);
  expect(idsOf(await changes("knowledge_changed"))).toEqual(idsOf(await listed("/knowledge?kind=note")));
  const triggers = await listed("/triggers");
  const { created, deleted } = Object.groupBy(await changes("trigger_changed"), ({ action }) => action);
  expect(idsOf(created)).toEqual(idsOf([...deleted, ...triggers]));
  expect((await owner.ok("GET", "/audit/verify")).ok).toBe(true);
});

/** Runs SQL in each of a stopped server's objects of one kind that has the table. */
function editObjects(kind, table, statements) {
  let edited = 0;
  for (const path of globSync(`${server.data}/storage/do/*${kind}*/*.sqlite`)) {
    const db = new DatabaseSync(path);
    if (db.prepare("SELECT 1 FROM sqlite_master WHERE name = ?").get(table) && ++edited) db.exec(statements);
    db.close();
  }
  expect(edited).toBeGreaterThan(0);
}

test("a stateless run's thread removes itself, and leaves its audit text and its handle", async () => {
  const { headers, body } = await owner.request("POST", "/runs/wait", ask("/sql SELECT 'stateless'"));
  const [, , thread] = headers.get("content-location").split("/");
  await server.stop();
  editObjects("Thread", "state", "UPDATE state SET expiresAt = 1 WHERE expiresAt IS NOT NULL");
  await server.start();
  // Any change makes it set its alarm anew.
  await owner.request("PATCH", `/threads/${thread}`, { metadata: { graph_id: "core" } });
  await expect.poll(async () => (await owner.request("GET", `/threads/${thread}`)).status).toBe(404);

  // Nor can someone else erase it, by taking the thread's id.
  const member = await newMember(owner);
  await member.sdk.threads.delete(await member.newThread({ threadId: thread }));
  expect((await owner.audit({ thread_id: thread }))[0].payload.text).toBe("/sql SELECT 'stateless'");
  expect((await owner.ok("GET", `/results/${resultsOf(body)[0].result_id}`)).items).toEqual([["stateless"]]);
});

test("threads and copies from before their files were indexed are read once, and keep their files", async () => {
  const member = await newMember(owner);
  const [copied, alone] = await Promise.all([1, 2].map(() => owner.ok("POST", "/files?name=a.txt", "text")));
  const { thread } = await owner.turn(attach(copied, "read it"));
  await owner.ok("PUT", `/threads/${thread}/share`);
  const copy = await member.sdk.threads.copy(thread);
  await owner.turn(attach(alone, "and this"), { thread });
  await owner.audit({});
  await server.stop();
  // As the migration leaves a tenant of release 0.1.0.
  editObjects(
    "Tenant",
    "thread_items",
    "DELETE FROM thread_items; INSERT INTO unindexed_threads (id) SELECT id FROM threads",
  );
  await server.start();

  const statuses = (user) =>
    Promise.all([copied, alone].map(async ({ id }) => (await user.request("GET", `/files/${id}`)).status));
  expect(await statuses(member)).toEqual([200, 200]);
  await owner.sdk.threads.delete(thread);
  expect([await statuses(owner), await statuses(member)]).toEqual([
    [200, 404],
    [200, 404],
  ]);
  await member.sdk.threads.delete(copy.thread_id);
  expect(await statuses(owner)).toEqual([404, 404]);
});

// It takes eleven minutes, so it runs only with LONG_TESTS=1.
test.runIf(process.env.LONG_TESTS)(
  "a run outlives its client by more than ten minutes",
  { timeout: 800_000 },
  async () => {
    const question = script({ words: 650, delayMs: 1000 });
    const thread = await owner.newThread();
    await owner.startAndLeave(thread, question);
    await new Promise((resolve) => setTimeout(resolve, 670_000));
    expect(await modelRequests(question)).toMatchObject([{ aborted: false }]);
    expect(textsOf((await owner.sdk.threads.getState(thread)).values).at(-1)).toBe(words(650));
  },
);
