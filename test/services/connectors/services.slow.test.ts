import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { forward } from "../../../src/modules/services/cli/connector/forward.ts";
import { newBoard } from "../../boards/support.ts";
import { addConnector, runConnector, tenantVia } from "../../support/connector.ts";
import { findProgram } from "../../support/programs.ts";
import { scratchFolder } from "../../support/server.ts";
import { answer, apiResult, propose, startDevices, startService } from "../../support/service.ts";

const SECRET = "a-long-password";

test("login, large bodies, redirects, widgets, NetBox sync and the doctor work via a connector", async () => {
  const elsewhere = await startService(() => ({}));
  const service = await startService(({ path, headers, body }) => {
    if (path === "/login") return body.password === SECRET ? { token: "a-session-token" } : undefined;
    if (headers.authorization !== "Bearer a-session-token") return new Response(null, { status: 401 });
    if (path === "/api/users/config/") return Response.json({}, { headers: { "api-version": "4.7" } });
    if (path === "/away") return Response.redirect(elsewhere.url);
    if (path === "/echo")
      return { sent: headers.authorization, length: body.text.length, pad: body.text.repeat(4) };
    if (path === "/huge") return new Response("x".repeat(17 * 2 ** 20));
    const results = [{ id: 1, name: "EDGE1" }];
    return path.startsWith("/api/dcim/devices") ? { count: 1, next: null, results } : undefined;
  });
  const auth = { type: "login", username: "me", login_path: "/login", secret: SECRET };
  const fields = { auth, preset: "netbox", read_paths: ["/echo"] };
  const tenant = await tenantVia(service, fields, { args: ["--allow", elsewhere.url] });

  const echo = await apiResult(tenant, {
    method: "POST",
    path: "/echo",
    body: { text: "x".repeat(600_000) },
  });
  const { columns, items } = await tenant.ok("GET", `/results/${echo.result_id}`);
  expect(["sent", "length"].map((name) => items[0][columns.indexOf(name)])).toEqual([
    "Bearer [redacted]",
    600_000,
  ]);
  expect((await apiResult(tenant, { path: "/huge" })).reason).toContain("over 16 MB");
  expect((await apiResult(tenant, { path: "/away" })).reason).toContain("leads outside");
  expect(elsewhere.requests).toEqual([]);

  expect(await tenant.ok("POST", "/network/sync", {})).toMatchObject({ devices: 1 });
  const board = await newBoard(tenant);
  await board.add({ id: "api", type: "table", data: { service: "svc", path: "/api/dcim/devices/" } });
  expect(JSON.stringify(await tenant.ok("POST", `${board.path}/data`, {}))).toContain("EDGE1");
  const { checks } = await tenant.ok("GET", "/doctor");
  expect(checks.find(({ part }) => part === "services").state).toBe("ok");
  expect(tenant.connector.process.output).not.toMatch(/a-session-token|a-long-password/);
});

test("another connector is another place: no credentials, approval or undo carries over", async () => {
  const service = await startDevices();
  const tenant = await tenantVia(service, { auth: { secret: SECRET } });
  const write = (id) => propose(tenant, { method: "PATCH", path: `/devices/${id}/`, body: { site: 2 } });
  const { change_id } = await answer(tenant, await write(1));
  const waiting = await write(2);
  const change = (body) => tenant.request("PATCH", "/services/svc", body);

  expect((await change({ via: "Office" })).body.auth.type).toBe("bearer");
  expect((await change({ via: null })).body.error).toBe("private_address");
  expect((await change({ via: "lab" })).body.message).toContain("The connectors are: office.");
  const direct = await tenant.request("POST", "/services", { name: "other", url: service.url });
  expect(direct.body.message).toContain("via a connector");

  await addConnector(tenant, "lab", ["--allow", service.url]);
  expect((await change({ via: "lab" })).body).toMatchObject({
    via: "lab",
    auth: { type: "none" },
    readonly: true,
    operations: 7,
  });
  await change({ readonly: false });
  expect((await answer(tenant, waiting)).reason).toMatch(/Nothing was sent.*connector/);
  expect((await tenant.request("POST", `/changes/${change_id}/undo`)).status).toBe(409);
  expect(service.writes()).toHaveLength(1);

  const other = await startDevices();
  expect((await change({ url: other.url })).body.warning).toContain("lab does not allow");
  expect((await apiResult(tenant, { path: "/devices/1/" })).reason).toContain("--allow");
  expect(other.requests).toEqual([]);
});

test("the allow-list holds whatever the server asks for", async () => {
  const [service, other] = [await startService(() => ({})), await startService(() => ({}))];
  const send = (url, headers = []) =>
    forward({ allow: [`${service.url}/api`] }, { method: "GET", url, headers }, new Uint8Array());
  const outside = [
    ...[
      "",
      "/apix",
      "/API",
      "/api%2Fx",
      "//api",
      "/api/../x",
      "/api/%2e%2E/x",
      "/api/..%2fx",
      "/api/..%252Fx",
      "/api\\..\\x",
      "/api/..;/x",
    ].map((path) => service.url + path),
    `${other.url}/api`,
    `${service.url.replace("http", "https")}/api`,
    `${service.url.replace("//", "//me@")}/api`,
    `blob:${service.url}/api`,
    "/api",
  ];
  for (const url of outside) expect([url, (await send(url)).kind]).toEqual([url, "refused"]);
  expect([service.requests, other.requests]).toEqual([[], []]);

  await send(`${service.url}/x/../api/a%2Fb?q=..`, [
    ["Host", "other"],
    ["X-Original-URL", "/x"],
    ["x-key", "1"],
  ]);
  const [{ path, headers }] = service.requests;
  expect([path, headers.host, headers["x-original-url"], headers["x-key"]]).toEqual([
    "/api/a%2Fb",
    new URL(service.url).host,
    undefined,
    "1",
  ]);
});

const openssl = findProgram("openssl", "On Debian: apt-get install openssl");

test.runIf(openssl)("a private CA is trusted with --ca, and not without", async () => {
  const folder = scratchFolder();
  const [key, cert] = [join(folder, "key.pem"), join(folder, "ca.pem")];
  const request = "req -x509 -newkey ed25519 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync(openssl, [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, reply) =>
    reply.end("[1]"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close() && rmSync(folder, { recursive: true }));
  const url = `https://127.0.0.1:${server.address().port}`;

  const tenant = await tenantVia({ url });
  expect((await apiResult(tenant, {})).reason).toMatch(/nothing was sent.*--ca/);
  await runConnector(tenant.url, tenant.connector.token, ["--allow", url, "--ca", cert]);
  expect((await apiResult(tenant, {})).status).toBe("success");
});
