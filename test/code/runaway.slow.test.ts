import { afterAll, beforeAll, expect, test } from "vitest";
import { STOPPED } from "../../src/modules/code/contract/code.ts";
import { startServer } from "../support/server.ts";
import { connect, shared, textsOf } from "../support/tenant.ts";
import { execute } from "./support.ts";

// These tests have their own server, since their code would block other tests' runs.
let server;
let owner;

beforeAll(async () => {
  server = await startServer({ env: { SIGNALBOX_MODEL_URL: shared().modelUrl } });
  owner = connect(server.url, server.ownerKey);
});
afterAll(() => server.dispose());

const stoppedFor = (limit) => ({ status: "error", reason: expect.stringContaining(STOPPED[limit]) });

test.each([
  ["memory", "python", "a = []\nwhile True: a.append(bytes(10**5))"],
  ["memory", "javascript", "const a = []; for (;;) a.push(new Array(1e5).fill(1))"],
  ["memory", "shell", "a=x; while true; do a=$a$a; done"],
  ["output", "python", "while True:\n  try: print('x' * 999)\n  except BaseException: pass"],
  ["output", "javascript", "for (;;) try { console.log('x'.repeat(999)) } catch {}"],
  ["output", "shell", "a=$(seq 50000); for i in 1 2 3 4 5; do echo $a; done"],
  ["disk", "python", "f = open('a', 'wb')\nwhile True: f.write(bytes(10**6))"],
  ["disk", "python", "open('a', 'wb').truncate(10**9)"],
  ["disk", "javascript", "for (;;) fs.appendFileSync('a', new Uint8Array(1e6))"],
  ["stack", "javascript", "function f() { return f() + 1 } f()"],
  ["time", "shell", "while true; do :; done"],
])("the %s limit stops %s: %j", async (limit, language, code) => {
  expect(await execute(owner, language, code)).toMatchObject(stoppedFor(limit));
});

test.each([
  ["python", "while True: pass"],
  ["python", "sum(range(10**12))"],
  ["python", "import re; re.match('(a+)+$', 'a' * 60 + 'b')"],
  ["javascript", "/(a+)+$/.test('a'.repeat(60) + 'b')"],
  // This one burns no fuel and passes just-bash's limits, so only the watchdog ends it.
  ["shell", "awk 'BEGIN { for (i = 0; i < 99999; i++) for (j = 0; j < 99999; j++) n++ }'"],
])("endless %s is stopped, while chat, SQL and other code go on: %s", async (language, code) => {
  let ended = false;
  const runaway = execute(owner, language, code).finally(() => {
    ended = true;
  });
  for (const text of ["one", "two", "three"]) {
    expect(textsOf(await owner.turn(text)).at(-1)).toBe(`echo: ${text}`);
    expect((await owner.ok("POST", "/sql", { sql: "SELECT count(*) FROM netops.devices" })).rows).toEqual([
      [6],
    ]);
  }
  expect(ended).toBe(false);
  expect(await execute(owner, "shell", "echo next")).toMatchObject({ status: "success", stdout: "next\n" });
  expect(await runaway).toMatchObject(stoppedFor("time"));
});
