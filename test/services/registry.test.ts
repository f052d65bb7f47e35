import { expect, test } from "vitest";
import { stringify } from "yaml";
import { apiResult, DEVICES_DESCRIPTION, propose, startService, tenantWith } from "../support/service.ts";
import { newTenant, resultsOf } from "../support/tenant.ts";

const SECRET = "s3cret-t0ken-value";
const denied = () => new Response(null, { status: 401 });
const emptyTenant = () => newTenant({ private_network: true, sample_data: false });
const titled = (title, paths = DEVICES_DESCRIPTION.paths) => ({
  ...DEVICES_DESCRIPTION,
  info: { title, version: "1" },
  paths,
});

test.each([
  [{ type: "bearer" }, "authorization", `Bearer ${SECRET}`],
  [{ type: "Token" }, "authorization", `Token ${SECRET}`],
  [{}, "authorization", `Token ${SECRET}`],
  [
    { type: "basic", username: "用户" },
    "authorization",
    `Basic ${Buffer.from(`用户:${SECRET}`).toString("base64")}`,
  ],
  [{ type: "header", header: "X-API-Key" }, "x-api-key", SECRET],
  [{ type: "login", username: "me", login_path: "/login" }, "authorization", "Bearer a-session-token"],
])(
  "auth %j opens the description and the API, and its secret comes back nowhere",
  async (auth, header, value) => {
    const service = await startService(({ path, headers, body }) => {
      if (path === "/login")
        return body.username === "me" && body.password === SECRET
          ? { access_token: "a-session-token" }
          : denied();
      if (headers[header] !== value) return denied();
      return path === "/v3/api-docs"
        ? DEVICES_DESCRIPTION
        : path === "/devices/"
          ? { you_sent: headers[header] }
          : undefined;
    });
    const tenant = await tenantWith(service, { auth: { ...auth, secret: SECRET } });
    expect((await tenant.ok("GET", "/services/svc")).operations).toBe(7);
    const result = await apiResult(tenant, { path: "/devices/" });
    expect(result.data.you_sent).toMatch(/^(\w+ )?\[redacted\]$/);
    const shown = await Promise.all(
      ["/services", "/audit/events", "/tenant/export"].map((path) => tenant.ok("GET", path)),
    );
    expect(JSON.stringify(shown)).not.toMatch(new RegExp(`${SECRET}|v1\\.[0-9a-f]{8}\\.`));
  },
);

test("an expired login is renewed, and a refused one is reported", async () => {
  let [session, password] = ["first-session", SECRET];
  const service = await startService(({ path, headers, body }) => {
    if (path === "/login") return body.password === password ? { data: { token: session } } : denied();
    return headers.authorization === `Bearer ${session}` ? [1] : denied();
  });
  const tenant = await tenantWith(service, {
    auth: { type: "login", username: "me", login_path: "/login", secret: SECRET },
  });
  session = "second-session";
  expect((await apiResult(tenant, {})).status).toBe("success");
  [session, password] = ["third-session", "changed"];
  expect((await apiResult(tenant, {})).reason).toBe("Logging in to svc failed: it answered HTTP 401.");
  expect((await tenant.ok("GET", "/services/svc/status")).state).toBe("unauthorized");
});

test.each([
  ["PATCH", "/services/svc"],
  ["POST", "/services"],
])("a new URL by %s drops the credentials and makes the service read-only again", async (method, path) => {
  const [first, second] = [await startService(() => [1]), await startService(() => [2])];
  const tenant = await tenantWith(first, { auth: { secret: SECRET } });
  expect(await tenant.ok(method, path, { name: "svc", url: second.url })).toMatchObject({
    auth: { type: "none" },
    readonly: true,
  });
  expect((await apiResult(tenant, {})).data).toEqual([2]);
  expect(JSON.stringify(second.requests)).not.toContain(SECRET);
});

test("a service with no description is allowed, takes an uploaded one, and keeps it when an upload or refresh fails", async () => {
  const service = await startService(() => new Response("<html>openapi: no</html>"));
  const tenant = await emptyTenant();
  const url = service.url.replace("127.0.0.1", "localhost");
  expect(await tenant.ok("POST", "/services", { url })).toMatchObject({
    name: "localhost",
    operations: 0,
    readonly: true,
    warning: expect.stringContaining("No API description"),
  });
  expect((await tenant.request("POST", "/services", { url, if_exists: "raise" })).status).toBe(409);

  expect(await tenant.ok("PUT", "/services/localhost/spec", stringify(DEVICES_DESCRIPTION))).toMatchObject({
    name: "localhost",
    operations: 7,
  });
  expect((await tenant.request("PUT", "/services/localhost/spec", "{not one")).status).toBe(422);
  expect(
    (await tenant.request("PUT", "/services/localhost/spec", `a: "${"x".repeat(6_000_000)}"`)).status,
  ).toBe(413);
  expect((await tenant.ok("POST", "/services/localhost/refresh")).operations).toBe(7);
  expect(await tenant.ok("GET", "/services/localhost/reference?q=update+device")).toContain(
    "PATCH /devices/{id}/",
  );

  await tenant.ok("DELETE", "/services/localhost");
  expect((await apiResult(tenant, { service: "localhost" })).reason).toContain("None is registered");
});

test("a description beside the registered /api is fetched without the credentials, and refreshed", async () => {
  let description = {
    swagger: "2.0",
    info: { title: "Gitea API" },
    basePath: "/api/v1",
    paths: { "/version": { get: {} } },
  };
  const service = await startService(({ path }) => ({ "/swagger.v1.json": description })[path]);
  const tenant = await tenantWith({ url: `${service.url}/api/v1` }, { auth: { secret: SECRET } });
  expect(
    service.requests.filter(({ path, headers }) => headers.authorization && !path.startsWith("/api/v1/")),
  ).toEqual([]);
  expect(await tenant.ok("GET", "/services/svc")).toMatchObject({
    preset: "gitea",
    auth: { type: "token" },
    operations: 1,
  });

  description = { ...description, paths: { ...description.paths, "/more": { get: {} } } };
  expect((await tenant.ok("POST", "/services/svc/refresh")).operations).toBe(2);
});

test("Prometheus's queries are reads, sent as a form, and its other POSTs are not", async () => {
  const service = await startService(({ method, body }) =>
    method === "POST" ? { status: "success", data: [{ body }] } : undefined,
  );
  const tenant = await tenantWith(service, { preset: "prometheus", readonly: true });
  expect(
    (await apiResult(tenant, { method: "POST", path: "/api/v1/query", body: { query: 'up{a="b"}' } })).data,
  ).toEqual([{ body: "query=up%7Ba%3D%22b%22%7D" }]);
  for (const path of ["/api/v1/admin/tsdb/delete_series", "/api/v1/query/x", "/x/api/v1/query"]) {
    expect((await apiResult(tenant, { method: "POST", path })).status).toBe("blocked");
  }
});

test("InfluxDB's query is a read only while an admin vouches for the present token", async () => {
  const description = titled("InfluxDB OSS API Service", { "/api/v2/query": { post: {} } });
  const service = await startService(
    ({ path }) =>
      ({ "/api/v2/swagger.json": description, "/api/v2/query": new Response(",name\r\n,lab\r\n") })[path],
  );
  const tenant = await tenantWith(service, { auth: { secret: SECRET } });
  const query = { method: "POST", path: "/api/v2/query", body: { query: "buckets()" } };
  expect((await propose(tenant, query)).proposal.unchecked.join()).toContain("A query can write");
  await tenant.ok("PATCH", "/services/svc", { token_cannot_write: true });
  expect((await apiResult(tenant, query)).data).toEqual([{ name: "lab" }]);
  await tenant.ok("PATCH", "/services/svc", { auth: { secret: "another-token" } });
  await propose(tenant, query);
});

test("a private address needs the operator's leave, and an agent can only prepare the form", async () => {
  const service = await startService(() => [1]);
  const tenant = await newTenant({ sample_data: false });
  expect((await tenant.request("POST", "/services", { url: service.url })).body.error).toBe(
    "private_address",
  );
  const [result] = resultsOf(
    await tenant.turn(`/tool prepare_registration {"url": "${service.url}", "name": "NetBox"}`),
  );
  expect(result).toMatchObject({
    registered: false,
    form: `/app/services?register=${encodeURIComponent(service.url)}&name=netbox`,
  });
  expect([service.requests, (await tenant.ok("GET", "/services")).items]).toEqual([[], []]);
});
