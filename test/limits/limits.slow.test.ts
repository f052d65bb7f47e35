import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { LONG } from "../support/seed.ts";
import { startServer, untilHealthy } from "../support/server.ts";
import { newTenant, shared } from "../support/tenant.ts";

const FILES = import.meta.glob(["../../src/shared/limits.ts", "../../src/modules/*/contract/limits.ts"], {
  eager: true,
});
const LIMITS = Object.assign(
  {},
  ...Object.values(FILES).flatMap((file) => file.LIMITS ?? Object.values(file)),
);

/** Cloudflare gives an isolate 128 MB, and local workerd has no limit of its own. */
const HEAP_CAP = "--max-old-space-size=128";

/** Each module's `limits.ts` exports its `TRIALS`, and in `ELSEWHERE` the limits that have none, by what covers them. */
const PARTS = Object.values(import.meta.glob("../**/limits.ts", { eager: true }));
const TRIALS = PARTS.flatMap(({ TRIALS = [] }) => TRIALS);

test("every limit is accounted for", () => {
  const known = [
    ...TRIALS.map(({ of }) => of),
    ...PARTS.flatMap(({ ELSEWHERE = {} }) => Object.values(ELSEWHERE).flat()),
  ];
  expect(Object.keys(LIMITS).filter((name) => !known.includes(name))).toEqual([]);
});

let server;

beforeAll(async () => {
  server = await startServer({
    env: {
      SIGNALBOX_MODEL_URL: shared().modelUrl,
      MINIFLARE_WORKERD_V8_FLAGS: HEAP_CAP,
      SIGNALBOX_CLIENT_IP_HEADER: "cf-connecting-ip",
    },
  });
});
// A worker that runs out of memory is started again, so that only one trial fails.
beforeEach(() => untilHealthy(server.url, server.process));
afterAll(() => server.dispose());

const freshTenant = async () => ({
  ...(await newTenant({ sample_data: false, private_network: true }, server)),
  server,
});

test.each(TRIALS.filter(({ slow }) => LONG || !slow).map((each) => [each.name, each]))(
  "%s: the limit fits, and far more is turned down",
  { timeout: LONG ? 40 * 60_000 : 120_000 },
  async (_name, { of, near, far, use, says }) => {
    const limit = LIMITS[of] ?? of;
    server.process.output = "";
    await use(await freshTenant(), Math.floor(limit * near));
    await expect(use(await freshTenant(), Math.floor(limit * far))).rejects.toThrow(says);
    expect(server.process.output).not.toMatch(/unexpected_error|sandbox_lost/);
  },
);

test.each([
  ["/threads", /1 MB/],
  ["/files?name=a", /25 MB/],
  ["/tables?name=a", /25 MB/],
  ["/knowledge/documents?filename=a.txt", /25 MB/],
  ["/network/snapshots", /25 MB/],
  ["/parsers/imported", /25 MB/],
])("a gigabyte for %s is refused before any of it is sent", async (path, says) => {
  const headers = { "x-api-key": server.ownerKey, "content-length": 2 ** 30 };
  const sending = request(server.url + path, { method: "POST", headers });
  onTestFinished(() => void sending.destroy());
  sending.flushHeaders();
  const [response] = await once(sending, "response");
  expect([response.statusCode, (await json(response)).message]).toEqual([413, expect.stringMatching(says)]);
});

test("the cap ends a worker that holds 200 MB, and not one that holds 100", async () => {
  vi.stubEnv("MINIFLARE_WORKERD_V8_FLAGS", HEAP_CAP);
  const script = `export default { fetch: async (request) =>
    Response.json(Array.from(await request.json(), () => new Array(2 ** 17).fill(0.5)).length) }`;
  const options = convertV4MiniflareOptions({ modules: true, script, compatibilityDate: "2026-01-01" });
  const worker = new Miniflare({
    ...options,
    cf: false,
    telemetry: { enabled: false },
    handleStructuredLogs() {},
  });
  onTestFinished(() => worker.dispose());
  const hold = async (length) =>
    (await fetch(await worker.ready, { method: "POST", body: JSON.stringify({ length }) })).json();
  expect(await hold(100)).toBe(100);
  await expect(hold(200)).rejects.toThrow();
});
