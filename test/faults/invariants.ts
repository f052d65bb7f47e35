// What must hold once the faults are over, whichever work they happened to hit.
import { countBy, uniqBy } from "es-toolkit";
import pMap from "p-map";
import { expect } from "vitest";
import { resultsOf } from "../support/tenant.ts";

const PATIENTLY = { timeout: 90_000, interval: 250 };

/** Asks only the thread index, since asking a thread would wake it and so hide a lost alarm. */
export async function expectNoBusyThread({ tenants }) {
  for (const tenant of tenants) {
    const search = { status: "busy", select: ["thread_id"] };
    await expect.poll(() => tenant.ok("POST", "/threads/search", search), PATIENTLY).toEqual([]);
  }
}

/** Adds to each conversation what the server now has of it. */
export const readBack = (conversations) =>
  pMap(
    conversations,
    async (conversation) => {
      const { tenant, thread } = conversation;
      const { values } = await tenant.ok("GET", `/threads/${thread}/state`);
      return {
        ...conversation,
        messages: values.messages,
        runs: await tenant.ok("GET", `/threads/${thread}/runs`),
      };
    },
    { concurrency: 4 },
  );

export function expectEveryMessageOnce(conversations) {
  for (const { thread, sent, decided = [], messages, runs } of conversations) {
    const textsBy = (author) => messages.filter(({ type }) => type === author).map(({ content }) => content);
    const statusOf = Object.fromEntries(runs.map(({ run_id, status }) => [run_id, status]));
    expect(textsBy("human"), `the messages of ${thread}`).toEqual(sent.map(({ text }) => text));
    expect(Object.keys(statusOf).sort()).toEqual([...sent, ...decided].map(({ runId }) => runId).sort());
    for (const status of Object.values(statusOf))
      expect(status).toBeOneOf(["success", "error", "interrupted"]);
    // Only the provider may fail a run, unless it was killed five times in a row.
    for (const { error } of runs.filter(({ status }) => status === "error"))
      expect(`${error.error}: ${error.message}`).toMatch(/^model_(error|timeout)|restarted too often/);

    // After an approval, it is the resumed run that answers.
    const answered = sent.filter(({ runId }) => statusOf[decided[0]?.runId ?? runId] === "success");
    // A cancelled run keeps what had been written, which may be all.
    const answers = messages
      .filter(({ response_metadata: { run_id } }) => statusOf[run_id] !== "interrupted")
      .flatMap(({ type, content }) => (type === "ai" && content.startsWith("answer") ? content : []));
    expect(answers, `the answers of ${thread}`).toEqual(answered.map(({ answer }) => answer));
  }
}

export function expectNoWriteTwice({ service }, conversations) {
  const received = countBy(service.writes(), ([, , { name }]) => name);
  for (const { thread, decided = [], messages } of conversations) {
    const times = received[thread] ?? 0;
    expect(decided.length, `the decisions taken in ${thread}`).toBeLessThanOrEqual(1);
    if (decided[0]?.type !== "approve") {
      expect(times, `the unapproved writes of ${thread}`).toBe(0);
      continue;
    }
    const [{ status, reason = "" }] = resultsOf({ messages });
    const allowed = status === "success" ? [1] : reason.includes("Outcome unknown") ? [0, 1] : [0];
    expect(times, `the writes of ${thread}, reported as ${status} ${reason}`).toBeOneOf(allowed);
  }
}

/** A webhook may be sent a notice again, but under the same id. */
export async function expectEveryRunNotified({ receiver }, conversations) {
  const notified = () =>
    uniqBy(receiver.requests, ({ headers }) => headers["webhook-id"]).map(({ body }) => body.data.run_id);
  const runIds = conversations.flatMap(({ runs }) => runs.map(({ run_id }) => run_id));
  await expect.poll(() => notified().sort(), PATIENTLY).toEqual(runIds.sort());
}

export async function expectAuditWhole({ tenants, postgres }, conversations) {
  for (const tenant of tenants) expect(await tenant.ok("GET", "/audit/verify")).toMatchObject({ ok: true });
  const inputs = await postgres.query(
    "SELECT run_id FROM audit_events WHERE event_type = 'user_input_received'",
  );
  expect(inputs.map(({ run_id }) => run_id).sort()).toEqual(
    conversations.flatMap(({ sent }) => sent.map(({ runId }) => runId)).sort(),
  );
}

/** The sums are Postgres's, in exact decimals. Call it after the audit check, which empties the outboxes. */
export async function expectCreditsToAddUp({ tenants, postgres, provider }, conversations) {
  for (const { id, ok } of tenants) {
    const [{ books }] = await postgres.query(
      `SELECT (SELECT sum(amount) FROM credit_grants WHERE tenant_id = $1)
            - (SELECT sum(credits) FROM usage_record WHERE tenant_id = $1) AS books`,
      [id],
    );
    expect(await ok("GET", "/credits")).toMatchObject({ balance: Number(books), held: 0 });
  }
  const mispriced = await postgres.query(
    `SELECT * FROM usage_record WHERE credits * 1e6 <>
       CASE WHEN outcome = 'lost' THEN 0 ELSE ceil((input_tokens * 0.4003 + output_tokens * 1.2007) * 2000) END`,
  );
  expect(mispriced).toEqual([]);

  // No stored reply was free, and none was paid for that the provider did not give.
  const paid = countBy(await postgres.query("SELECT outcome FROM usage_record"), ({ outcome }) => outcome);
  const stored = countBy(
    conversations.flatMap(({ messages }) => messages.filter(({ type }) => type === "ai")),
    ({ response_metadata }) => (response_metadata.finish_reason === "cancelled" ? "cancelled" : "success"),
  );
  for (const [outcome, count] of Object.entries(stored)) expect(paid[outcome]).toBeGreaterThanOrEqual(count);
  expect(paid.success).toBeLessThanOrEqual(provider.wholeReplies);
}

/** The marks that the faults left, by which a test can tell that they hit anything. */
export async function damageDone({ postgres, service, logged }, conversations) {
  const count = async (rows) => (await postgres.query(`SELECT count(*)::int FROM ${rows}`))[0].count;
  const failedWith = (words) =>
    count(`audit_events WHERE event_type = 'model_call' AND payload ->> 'error' LIKE '%${words}%'`);
  const results = conversations.flatMap(resultsOf);
  return {
    writesReceived: service.writes().length,
    writesOfUnknownOutcome: results.filter(({ reason }) => reason?.includes("Outcome unknown")).length,
    callsLostInACrash: await count("usage_record WHERE outcome = 'lost'"),
    callsTimedOut: await failedWith("timed out"),
    callsCutOff: await failedWith("cut off"),
    callsRefused: await failedWith("refused"),
    outboxesKeptWaiting: logged("outbox_waiting").length,
    queriesLost: logged("sandbox_lost").length,
    codeJobsLost: logged("code_sandbox_lost").length,
  };
}
