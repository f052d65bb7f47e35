import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { hashAfter } from "../../../src/core/tenants/audit-chain.ts";
import { findPostgres, startPostgres } from "../../support/postgres.ts";
import { startServer } from "../../support/server.ts";
import {
  attach,
  connect,
  newMember,
  newTenant,
  operatorOf,
  PASSWORD,
  resultsOf,
  shared,
  textsOf,
} from "../../support/tenant.ts";

test("a NUL or half a surrogate pair reaches the audit log, and stays as it was in the thread", async () => {
  const tenant = await newTenant({ sample_data: false });
  const text = "a\u0000b\ud800c";
  const values = await tenant.turn(text);
  expect(values.messages[0].content).toBe(text);
  expect((await tenant.audit({ run_id: values.runId }))[0].payload.text).toBe("a\ufffdb\ufffdc");

  const { runId } = await tenant.turn('/tool list_agents {"a\\u0000": "b"}');
  expect((await tenant.audit({ run_id: runId, event_type: "tool_call" }))[0].payload.args).toEqual({
    "a\ufffd": "b",
  });
});

test("credentials are kept out of the audit log", async () => {
  const tenant = await newTenant({ sample_data: false });
  const { thread } = await tenant.turn(
    `my key is ${tenant.key}, password=hunter2222, and postgres://app:s3cret@db/x`,
  );
  await tenant.turn('/tool list_agents {"api_key": "abcd-1234"}', { thread });
  const logged = JSON.stringify(await tenant.audit({ thread_id: thread }));
  expect(logged).toContain("my key is [redacted]");
  for (const secret of [tenant.key, "hunter2222", "s3cret", "abcd-1234"])
    expect(logged).not.toContain(secret);
});

const initdb = findPostgres();

describe.runIf(initdb)("on a PostgreSQL server", () => {
  let postgres;
  let server;
  let owner;

  beforeAll(async () => {
    postgres = await startPostgres(initdb);
    server = await startServer({
      env: {
        SIGNALBOX_DATABASE_URL: postgres.url,
        SIGNALBOX_MODEL_URL: shared().modelUrl,
        SIGNALBOX_MODEL_PRICE: "0.4,1.2",
      },
    });
    owner = connect(server.url, server.ownerKey);
  });

  afterAll(async () => {
    await server?.dispose();
    postgres?.dispose();
  });

  const typesIn = async (runId) =>
    (await postgres.query("SELECT event_type FROM audit_events WHERE run_id = $1 ORDER BY seq", [runId])).map(
      (row) => row.event_type,
    );
  const A_TURN = ["user_input_received", "agent_routed", "model_call", "assistant_output_final"];

  test("records arrive by themselves", async () => {
    const { runId } = await owner.turn("hello");
    await expect.poll(() => typesIn(runId)).toEqual(A_TURN);
    expect(resultsOf(await owner.turn("/sql SELECT count(*) FROM netops.devices"))[0].rows).toEqual([[6]]);
  });

  // With LONG_TESTS=1 the outage lasts five minutes.
  const outageMs = process.env.LONG_TESTS ? 5 * 60_000 : 0;

  test("while it is down chat goes on, and afterwards every record is there once", {
    timeout: outageMs + 120_000,
  }, async () => {
    const { browser } = await newMember(owner);
    postgres.stop();
    const chats = [];
    for (
      const until = Date.now() + outageMs;
      chats.length < 2 || Date.now() < until;
      await sleep(outageMs / 20)
    ) {
      chats.push(await (chats.length % 2 ? owner : browser).turn("still there?"));
      expect(textsOf(chats.at(-1)).at(-1)).toBe("echo: still there?");
    }
    expect(resultsOf(await owner.turn("/sql SELECT 1"))[0].reason).toContain("database cannot be reached");
    expect((await owner.request("GET", "/audit/events")).body.error).toBe("database_unavailable");

    postgres.start();
    for (const { runId } of chats) {
      await expect.poll(() => typesIn(runId)).toEqual(A_TURN);
      expect(await owner.usage(runId)).toHaveLength(1);
    }
    const [{ books }] = await postgres.query(
      "SELECT (SELECT sum(amount) FROM credit_grants) - (SELECT sum(credits) FROM usage_record) AS books",
    );
    expect(Number(books)).toBeLessThan(10_000);
    expect((await owner.ok("GET", "/credits")).balance).toBe(Number(books));
    expect((await owner.ok("GET", "/audit/verify")).ok).toBe(true);
  });

  test("changes that Postgres commits after kill -9 get their events, with no request to prompt them", async () => {
    const member = await newMember(owner);
    await postgres.query(`
      CREATE FUNCTION linger() RETURNS trigger AS 'BEGIN PERFORM pg_sleep(4); RETURN NULL; END' LANGUAGE plpgsql;
      CREATE CONSTRAINT TRIGGER slow_commit AFTER INSERT ON audit_outbox INITIALLY DEFERRED
        FOR EACH ROW EXECUTE FUNCTION linger()`);
    const untilCommitting = (count) =>
      expect
        .poll(() => postgres.query("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"))
        .toHaveLength(count);
    const password = { password: "a new horse battery", current_password: PASSWORD };
    const changing = member.request("PUT", "/me/credentials", password).catch(() => "cut");
    await untilCommitting(1);
    const adding = owner.request("POST", "/knowledge/notes", { title: "Slow", text: "x" }).catch(() => "cut");
    await untilCommitting(2);
    await server.crash();
    expect([await changing, await adding]).toEqual(["cut", "cut"]);
    await postgres.query("DROP TRIGGER slow_commit ON audit_outbox");
    // A row that Signalbox did not write stands for no event.
    await postgres.query("INSERT INTO audit_outbox SELECT id, gen_random_uuid() FROM tenants");
    await server.start();

    const titles =
      "SELECT payload ->> 'title' AS title FROM audit_events WHERE event_type = 'knowledge_changed'";
    await expect.poll(() => postgres.query(titles)).toEqual([{ title: "Slow" }]);
    await expect.poll(() => postgres.query("SELECT FROM audit_outbox")).toEqual([]);
    expect(await owner.audit({ event_type: "credentials_changed" })).toMatchObject([
      { user_id: member.userId },
    ]);
    expect((await member.browser.request("GET", "/me")).status).toBe(401);
    expect((await owner.ok("GET", "/audit/verify")).ok).toBe(true);
  });

  test("a change that is refused, or matches no row, has no event", async () => {
    const tenant = await newTenant({ sample_data: false }, server);
    const { id } = await tenant.ok("POST", "/knowledge/notes", { title: "A note", text: "x" });
    const race = async (...request) =>
      (await Promise.all([1, 2, 3, 4].map(() => tenant.request(...request)))).filter(
        ({ status }) => status < 300,
      );
    expect(await race("PATCH", `/knowledge/${id}`, { text: "y", revision: 1 })).toHaveLength(1);
    expect(await race("DELETE", `/knowledge/${id}`)).toHaveLength(1);
    expect(await race("POST", "/connectors", { name: "lab" })).toHaveLength(1);
    const events = await tenant.audit([
      ["order", "asc"],
      ["event_type", "knowledge_changed"],
      ["event_type", "connector_changed"],
    ]);
    expect(events.map(({ payload }) => payload.action)).toEqual(["added", "changed", "deleted", "added"]);
  });

  test.each([
    [
      "edited",
      3,
      "UPDATE audit_events SET payload = payload || '{\"x\": 1}' WHERE seq = 3 AND tenant_id = $1",
    ],
    ["edited", 4, "UPDATE audit_events SET user_id = 'someone else' WHERE seq = 4 AND tenant_id = $1"],
    ["edited", 1, "UPDATE audit_events SET timestamp = timestamp + '1 ms' WHERE seq = 1 AND tenant_id = $1"],
    ["removed", 2, "DELETE FROM audit_events WHERE seq = 2 AND tenant_id = $1"],
    ["cut_off", 5, "DELETE FROM audit_events WHERE seq >= 5 AND tenant_id = $1"],
    ["cut_off", 1, "DELETE FROM audit_events WHERE tenant_id = $1"],
    [
      "added",
      99,
      "INSERT INTO audit_events (id, tenant_id, seq, timestamp, event_type, payload, hash) VALUES (gen_random_uuid(), $1, 99, now(), 'x', '{}', '')",
    ],
  ])("verifying finds what was %s at event %i", async (kind, seq, tampering) => {
    const tenant = await newTenant({ sample_data: false }, server);
    await tenant.turn(
      '/tool list_agents {"z": 1e21, "a": [0.1, -0, "\\u0000\\ud800好"], "__proto__": {"toJSON": 1}}',
    );
    const events = await tenant.audit({});
    expect(await tenant.ok("GET", "/audit/verify")).toEqual({
      ok: true,
      events: events.length,
      head: events[0].hash,
    });
    await postgres.query(tampering, [tenant.id]);
    expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: false, problem: { kind, seq } });
  });

  test("verifying finds an edit whose hash was made anew", async () => {
    const tenant = await newTenant({ sample_data: false }, server);
    const [{ hash, ...last }, before] = await tenant.audit({});
    await postgres.query("UPDATE audit_events SET payload = '{}', hash = $2 WHERE id = $1", [
      last.id,
      hashAfter(before.hash, { ...last, payload: {} }),
    ]);
    expect((await tenant.ok("GET", "/audit/verify")).problem.message).toContain("made anew");
  });

  /** A tenant with a deleted thread and another, and the numbers of their questions' events. */
  async function withDeletedThread(beforeDeleting = async () => {}) {
    const tenant = await newTenant({ sample_data: false }, server);
    const { thread } = await tenant.turn("yes");
    await tenant.turn("stays");
    const [whole, erased] = (await tenant.audit({ event_type: "user_input_received" })).map(({ seq }) => seq);
    const edit = (seq, set) =>
      postgres.query(`UPDATE audit_events SET ${set} WHERE tenant_id = $1 AND seq = $2`, [tenant.id, seq]);
    await beforeDeleting({ edit, erased, tenant });
    await tenant.sdk.threads.delete(thread);
    return {
      tenant,
      edit,
      whole,
      erased,
      problem: async () => (await tenant.ok("GET", "/audit/verify")).problem,
    };
  }

  test("an erasure gives no cover to edit an event, or to blank one", async () => {
    const { tenant, edit, whole, erased, problem } = await withDeletedThread();
    const events = await tenant.audit({ order: "asc" });
    const { hash, ...before } = events[erased - 2];
    const forged = hashAfter(events[erased - 3].hash, { ...before, user_id: "another" });
    for (const [seq, set, found] of [
      [erased, "user_id = 'another'", erased],
      [erased, `payload = payload || '{"text": "no"}'`, erased],
      [erased, "hash = 'another'", erased],
      [erased - 1, `user_id = 'another', hash = '${forged}'`, erased],
      [whole, `payload = '{"messages": 1, "erased": true}'`, whole],
    ]) {
      expect(await problem()).toBeUndefined();
      await edit(seq, set);
      expect(await problem(), set).toMatchObject({ kind: "edited", seq: found });
      const { user_id, payload, hash } = events[seq - 1];
      await edit(
        seq,
        `user_id = ${user_id && `'${user_id}'`}, payload = '${JSON.stringify(payload)}', hash = '${hash}'`,
      );
    }
  });

  test("an erasure does not vouch for an event that was edited before it, or hidden from it", async () => {
    const edited = await withDeletedThread(({ edit, erased }) => edit(erased + 1, "agent_id = 'another'"));
    expect(await edited.problem()).toMatchObject({ kind: "edited", seq: edited.erased + 1 });

    const hidden = await withDeletedThread(({ edit, erased }) =>
      edit(erased + 2, "timestamp = timestamp - '1 day'::interval"),
    );
    await hidden.edit(hidden.erased + 2, "timestamp = timestamp + '1 day'::interval");
    expect((await hidden.problem()).message).toContain(`Event ${hidden.erased + 2} was hidden`);
  });

  test("a thread that is deleted while it is down, and before kill -9, is erased with no request to prompt it", async () => {
    const upload = await owner.ok("POST", "/files?name=plan.txt", "The plan");
    const { thread } = await owner.turn(attach(upload, "zebra, stored"));
    await owner.audit({});
    postgres.stop();
    await owner.turn("zebra, still in the outbox", { thread });
    await owner.sdk.threads.delete(thread);
    await server.crash();
    postgres.start();
    await server.start();

    await expect.poll(() => postgres.query("SELECT FROM files WHERE id = $1", [upload.id])).toEqual([]);
    const questions = await postgres.query(
      "SELECT payload FROM audit_events WHERE thread_id = $1 AND event_type = 'user_input_received'",
      [thread],
    );
    expect(questions).toEqual(Array(2).fill({ payload: { messages: 1, erased: true } }));
    expect(await postgres.query("SELECT FROM audit_events WHERE payload::text LIKE '%zebra%'")).toEqual([]);
    expect((await owner.ok("GET", "/audit/verify")).ok).toBe(true);
  });

  test("a deleted tenant leaves only its statement's figures, in whatever table", async () => {
    const tenant = await newTenant({}, server);
    await (await newMember(tenant)).turn("hello");
    await tenant.sdk.store.putItem(["a"], "b", {});
    expect((await operatorOf(server).ok("GET", "/operator/statement")).items.at(-1).spend).toBeGreaterThan(0);
    await tenant.ok("DELETE", "/tenant", { name: "Test" });

    const left = [];
    for (const { table_name } of await postgres.query(
      "SELECT table_name FROM information_schema.columns WHERE column_name = 'tenant_id' ORDER BY 1",
    )) {
      const rows = await postgres.query(`SELECT * FROM ${table_name} WHERE tenant_id = $1`, [tenant.id]);
      left.push(...rows.map(({ user_id }) => [table_name, user_id ?? null]));
    }
    expect(left).toEqual([
      ["credit_grants", null],
      ["usage_record", null],
    ]);
  });

  test("a record that it refuses is set aside and reported, and blocks no other", async () => {
    await postgres.query(
      "ALTER TABLE audit_events ADD CONSTRAINT picky CHECK (payload ->> 'text' <> 'refuse me')",
    );
    const { runId, thread } = await owner.turn("refuse me");
    await expect.poll(() => typesIn(runId)).toEqual(A_TURN.slice(1));
    await expect.poll(() => server.process.output).toContain("record_set_aside");

    await owner.sdk.threads.delete(thread);
    expect(JSON.stringify(await owner.audit({ thread_id: thread }))).not.toContain("refuse me");
  });
});
