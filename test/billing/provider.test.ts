import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { hostname } from "node:os";
import { expect, test } from "vitest";
import { script } from "../support/scripted-model.ts";
import { modelRequests, newTenant, operatorOf, shared, textsOf } from "../support/tenant.ts";

const own = (fields) => ({
  provider: "custom",
  model: "own-model",
  base_url: shared().modelUrl,
  api_key: `own/${randomUUID()}`,
  ...fields,
});

async function withOwnKey(credits = 0) {
  const tenant = await newTenant({ credits, private_network: true, sample_data: false });
  const settings = own();
  await tenant.ok("PUT", "/provider", settings);
  return { tenant, key: settings.api_key };
}

test("a tenant's own key works at zero balance, uses no credits and still records its usage", async () => {
  const { tenant, key } = await withOwnKey();
  const question = script("hello");
  const { runId } = await tenant.turn(question);
  const [{ headers, body }] = await modelRequests(question);
  expect([headers.authorization, body.model, body.max_tokens]).toEqual([
    `Bearer ${key}`,
    "own-model",
    undefined,
  ]);
  expect(await tenant.usage(runId)).toMatchObject([
    { byok: true, credits: 0, input_tokens: 100, model: "own-model" },
  ]);

  await tenant.ok("DELETE", "/provider");
  expect(await tenant.ok("GET", "/provider")).toMatchObject({
    source: "platform",
    base_url: null,
    has_key: false,
  });
  await expect(tenant.turn("hello")).rejects.toThrow(/^402/);
});

test("a refused key never falls back to the platform's, and appears nowhere even when it is quoted", async () => {
  const { tenant, key } = await withOwnKey(100);
  const question = script({ status: 401, body: { error: { message: "Who is <AUTHORIZATION>?" } } });
  const refused = await tenant.turn(question);
  expect(refused.__error__.message).toContain("Who is Bearer [redacted]?");
  expect((await modelRequests(question)).map(({ headers }) => headers.authorization)).toEqual([
    `Bearer ${key}`,
  ]);
  const echoed = await tenant.turn(script("You sent <AUTHORIZATION>"));
  expect(textsOf(echoed).at(-1)).toBe("You sent Bearer [redacted]");

  const everything = await Promise.all(
    ["/provider", "/me", "/audit/events", "/usage", "/tenant/export"].map((path) => tenant.ok("GET", path)),
  );
  expect(JSON.stringify(everything)).not.toContain(key);
  expect(everything.at(-1)).not.toMatch(/v1\.[0-9a-f]{8}\./);
  expect((await tenant.ok("GET", "/credits")).balance).toBe(100);
});

test("a saved key serves for another model, a test and the picker, and never for another address", async () => {
  const { tenant, key } = await withOwnKey();
  const keyless = own({ api_key: undefined, model: "other" });
  expect(await tenant.ok("PUT", "/provider", keyless)).toMatchObject({ model: "other", has_key: true });
  expect(await tenant.ok("POST", "/provider/test")).toMatchObject({ ok: true });
  expect(
    (await modelRequests("Call get_status for the device R1.")).map(({ headers }) => headers.authorization),
  ).toContain(`Bearer ${key}`);
  expect((await tenant.ok("POST", "/provider/models", keyless)).items).toEqual(["scripted"]);

  const moved = { ...keyless, base_url: `${shared().modelUrl}/elsewhere` };
  expect(await tenant.ok("PUT", "/provider", moved)).toMatchObject({ has_key: false });
});

test.each([
  [{ base_url: undefined }, /base_url/],
  [{ provider: "openai", api_key: undefined }, /api_key/],
  [{ base_url: "http://user:pw@127.0.0.1/v1" }, /user name/],
  [{ base_url: "file:///etc" }, /http/],
  [{ api_key: "two\nlines" }, /one line/],
])("%j is refused", async (fields, message) => {
  const tenant = await newTenant({ private_network: true, sample_data: false });
  const { status, body } = await tenant.request("PUT", "/provider", own(fields));
  expect([status, body.message]).toEqual([422, expect.stringMatching(message)]);
});

test("a private address needs the operator's leave, when it is saved and each time it is used", async () => {
  const { tenant } = await withOwnKey();
  await operatorOf().ok("PATCH", `/operator/tenants/${tenant.id}`, { private_network: false });
  const question = script("reached");
  expect((await tenant.turn(question)).__error__.error).toBe("private_address");
  expect(await modelRequests(question)).toEqual([]);

  const { port } = new URL(shared().modelUrl);
  for (const host of ["127.0.0.1", "localhost", "LOCALHOST.", "2130706433", "[::ffff:127.0.0.1]"]) {
    expect(
      (await tenant.request("PUT", "/provider", own({ base_url: `http://${host}:${port}/v1` }))).body.error,
    ).toBe("private_address");
  }
});

/** A name for this machine's loopback that does not look like one. */
async function loopbackAlias() {
  for (const name of [hostname(), "localhost.localdomain", "localhost4"]) {
    const line = new RegExp(`^127\\.0\\.0\\.1\\s.*\\b${name}(\\s|$)`, "m");
    if (name !== "localhost" && line.test(await readFile("/etc/hosts", "utf8").catch(() => ""))) return name;
  }
}
const alias = await loopbackAlias();

test.runIf(alias)("a name that leads to a private address is refused when connecting", async () => {
  const base_url = shared().modelUrl.replace("127.0.0.1", alias);
  for (const private_network of [true, false]) {
    const tenant = await newTenant({ private_network, sample_data: false });
    expect((await tenant.request("POST", "/provider/models", own({ base_url }))).status).toBe(
      private_network ? 200 : 502,
    );
  }
});
