import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:https";
import { expect, onTestFinished, test } from "vitest";
import { findProgram } from "../support/programs.ts";
import { freePort } from "../support/server.ts";
import { apiResult, startService, tenantWith } from "../support/service.ts";

const openssl = findProgram("openssl", "Install OpenSSL.");

const statusOf = async (service, fields) =>
  (await tenantWith(service, fields)).ok("GET", "/services/svc/status");

const DESCRIPTION = {
  openapi: "3.0.3",
  info: {},
  paths: { "/health": { get: {} }, "/things": { get: {} }, "/logout": { get: {} } },
};

test("credentials are called good only where their absence is refused", async () => {
  const service = await startService(({ path, headers }) => {
    const isKnown = headers.authorization === "Bearer the-right-token";
    if (path === "/openapi.json") return DESCRIPTION;
    if (path.endsWith("/health") || path === "/open/") return { up: true };
    if (path === "/soft/")
      return headers.authorization
        ? { ok: false, error: "invalid_auth" }
        : new Response("no", { status: 401 });
    if (path === "/sso/") return new Response(null, { status: 302, headers: { location: "/sso/login" } });
    if (path === "/portal/")
      return new Response('<html><input type="password">', { headers: { "content-type": "text/html" } });
    if (path === "/things") return isKnown ? [] : new Response("no", { status: 401 });
  });
  const stateOf = async (path, secret) =>
    (await statusOf({ url: service.url + path }, { auth: secret && { secret } })).state;
  expect(await stateOf("", "the-right-token")).toBe("ok");
  expect(await stateOf("", "a-wrong-token")).toBe("unauthorized");
  expect(await stateOf("")).toBe("unauthorized");
  expect(await stateOf("/nothing", "a-wrong-token")).toBe("unverified");
  expect(await stateOf("/open", "a-wrong-token")).toBe("unverified");
  expect(await stateOf("/open")).toBe("ok");
  expect(await stateOf("/portal", "a-wrong-token")).toBe("unauthorized");
  expect(await stateOf("/sso", "a-wrong-token")).toBe("unauthorized");
  expect(await stateOf("/soft", "a-wrong-token")).toBe("unverified");
  expect(service.requests.map(({ path }) => path)).not.toContain("/logout");
});

const refused = (headers) => new Response("no", { status: 401, headers });

test.each([[{ message: "Invalid API key" }], [{ authenticated: false }], ["Invalid token"]])(
  "a wrong token that gets a 200 with %j is not called good",
  async (words) => {
    const service = await startService(({ path, headers }) => {
      if (path === "/openapi.json") return DESCRIPTION;
      if (!headers.authorization) return refused();
      return typeof words === "string" ? new Response(words) : words;
    });
    const tenant = await tenantWith(service, { auth: { secret: "a-wrong-token" } });
    service.requests.length = 0;
    expect((await tenant.ok("GET", "/services/svc/status")).state).toBe("unverified");
    const tokens = service.requests.map(({ headers }) => headers.authorization).filter(Boolean);
    expect(tokens.filter((token) => token !== "Bearer a-wrong-token")).toHaveLength(1);
  },
);

test("no wrong password is tried, so one is proven only behind HTTP's own challenge", async () => {
  const service = await startService(({ path, headers }) => {
    if (headers.authorization) return { message: "Hello" };
    return refused(path === "/challenge/" ? { "www-authenticate": 'Basic realm="a"' } : {});
  });
  const auth = { type: "basic", username: "ops", secret: "a-password" };
  expect((await statusOf({ url: `${service.url}/challenge` }, { auth })).state).toBe("ok");
  expect((await statusOf({ url: `${service.url}/plain` }, { auth })).state).toBe("unverified");
  const sent = new Set(service.requests.map(({ headers }) => headers.authorization).filter(Boolean));
  expect([...sent]).toEqual([`Basic ${btoa("ops:a-password")}`]);
});

test.each([
  "/sso/login",
  "/realms/acme/protocol/openid-connect/auth",
  "/authorize?client_id=a&response_type=code",
  "/idp?SAMLRequest=abc",
])("a redirect to %s on another origin is a sign-in, and is not followed", async (path) => {
  const provider = await startService(() => ({}));
  const headers = { location: provider.url + path };
  const tenant = await tenantWith(await startService(() => new Response(null, { status: 302, headers })));
  expect((await tenant.ok("GET", "/services/svc/status")).state).toBe("unauthorized");
  expect((await apiResult(tenant, {})).reason).toContain("sign-in page");
  expect(provider.requests).toEqual([]);
});

test("a closed port and a name that does not exist each name their cause", async () => {
  expect(await statusOf({ url: `http://127.0.0.1:${await freePort()}` })).toMatchObject({
    state: "unreachable",
    message: expect.stringContaining("refused the connection"),
  });
  // DNS allows no label this long, so the look-up fails without leaving the machine.
  expect((await statusOf({ url: `http://${"a".repeat(64)}.invalid` })).message).toContain("DNS");
});

test.runIf(openssl)("a certificate from a private CA is named, with the way to trust it", async () => {
  const args =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout - -out -";
  const pem = execFileSync(openssl, args.split(" "), { stdio: ["ignore", "pipe", "ignore"] });
  const server = createServer({ key: pem, cert: pem });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const tenant = await tenantWith({ url: `https://localhost:${server.address().port}` });
  expect((await apiResult(tenant, {})).reason).toMatch(/certificate.*connector.*--ca/);
});

test.each([
  [530, "error code: 1016", "DNS"],
  [521, "error code: 521", "refused the connection"],
  [522, "error code: 522", "timed out"],
  [526, "error code: 526", "--ca"],
  [403, "error code: 1003", "bare IP address"],
])("Cloudflare's own %i names its cause", async (status, text, words) => {
  const tenant = await tenantWith(await startService(() => new Response(text, { status })));
  expect((await apiResult(tenant, {})).reason).toContain(words);
  expect(await tenant.ok("GET", "/services/svc/status")).toMatchObject({
    state: "unreachable",
    message: expect.stringContaining(words),
  });
});
