import { afterAll, beforeAll, expect, test } from "vitest";
import { startServer } from "../support/server.ts";
import { connect, shared, textsOf } from "../support/tenant.ts";

// These tests have their own server, since their queries would block other tests' queries.
let server;
let owner;

beforeAll(async () => {
  server = await startServer({ env: { SIGNALBOX_MODEL_URL: shared().modelUrl } });
  owner = connect(server.url, server.ownerKey);
});
afterAll(() => server.dispose());

const FOREVER = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)";

const run = async (sql) => (await owner.request("POST", "/sql", { sql })).body;

test.each([
  ["an endless query", `${FOREVER} SELECT count(*) FROM n`, /limit of 60,000,000 steps/],
  ["a memory bomb", `${FOREVER} SELECT zeroblob(1000000) || i AS b FROM n ORDER BY b`, /memory limit/],
  ["a giant value", "SELECT randomblob(1000000000)", /limit of 4 MB/],
])("%s is stopped", async (_name, sql, message) => {
  expect(await run(sql)).toMatchObject({ error: "query_stopped", message: expect.stringMatching(message) });
  expect((await run("SELECT count(*) FROM netops.devices")).rows).toEqual([[6]]);
});

test("a query whose few steps take for ever is killed, while chat goes on", async () => {
  let ended = false;
  const runaway = run(`${FOREVER} SELECT sum(length(randomblob(3000000))) FROM n`).finally(() => {
    ended = true;
  });
  for (const text of ["one", "two", "three"])
    expect(textsOf(await owner.turn(text)).at(-1)).toBe(`echo: ${text}`);
  expect(ended).toBe(false);
  expect((await runaway).error).toBe("query_stopped");
  expect((await run("SELECT count(*) FROM netops.devices")).rows).toEqual([[6]]);
});
