import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { newTenant, resultsOf } from "./tenant.ts";

/**
 * A service on loopback, for one test. `answer` gets `{method, path, query, headers, body}` and gives JSON,
 * a `Response`, `undefined` for 404, or "drop" to break the connection.
 */
export async function startService(answer) {
  const requests = [];
  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url, "http://service");
    const raw = await text(incoming);
    const { method, headers } = incoming;
    const body = raw && headers["content-type"]?.includes("json") ? JSON.parse(raw) : raw || undefined;
    const request = {
      method,
      path: url.pathname,
      search: url.search,
      query: Object.fromEntries(url.searchParams),
      headers,
      body,
    };
    requests.push(request);
    const given = await answer(request);
    if (given === "drop") return outgoing.destroy();
    const reply =
      given instanceof Response
        ? given
        : Response.json(given ?? { detail: "Not found." }, { status: given ? 200 : 404 });
    outgoing
      .writeHead(reply.status, Object.fromEntries(reply.headers))
      .end(Buffer.from(await reply.arrayBuffer()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    writes: () =>
      requests.filter(({ method }) => method !== "GET").map(({ method, path, body }) => [method, path, body]),
  };
}

const json = (schema) => ({ content: { "application/json": { schema } } });
const ok = { responses: { 200: { description: "OK" } } };

const DEVICE = {
  type: "object",
  properties: {
    id: { type: "integer", readOnly: true },
    name: { type: "string" },
    status: { type: "string", enum: ["active", "offline"] },
    site: { type: "integer" },
    password: { type: "string" },
  },
};

export const DEVICES_DESCRIPTION = {
  openapi: "3.0.3",
  info: { title: "Devices", version: "1" },
  paths: {
    "/devices/": {
      get: { summary: "List devices", ...ok },
      post: { summary: "Add a device", requestBody: json({ ...DEVICE, required: ["name"] }), ...ok },
      patch: { requestBody: json({ type: "array", items: DEVICE }), ...ok },
    },
    "/devices/{id}/": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
      get: ok,
      put: { requestBody: json(DEVICE), ...ok },
      patch: { summary: "Update a device", requestBody: json(DEVICE), ...ok },
      delete: ok,
    },
  },
};

/** Devices that are written with plain values and read back with nested ones, as NetBox's are. */
export async function startDevices({ described = true, intercept = () => undefined } = {}) {
  const devices = new Map([1, 2].map((id) => [id, { name: `R${id}`, status: "active", site: 1 }]));
  const view = (id) => {
    const { name, status, site } = devices.get(id);
    return {
      id,
      name,
      status: status && { value: status, label: status.toUpperCase() },
      site: site && { id: site, name: `Site ${site}` },
    };
  };
  const update = ({ id, ...fields }) => devices.set(id, { ...devices.get(id), ...fields }) && view(id);
  const service = await startService(async (request) => {
    const intercepted = await intercept(request);
    if (intercepted) return intercepted;
    const { method, path, body } = request;
    if (path === "/openapi.json") return described ? DEVICES_DESCRIPTION : undefined;
    if (path === "/devices/" && method === "PATCH") return body.map(update);
    if (path === "/devices/" && method === "POST")
      return Response.json(update({ ...body, id: Math.max(...devices.keys()) + 1 }), { status: 201 });
    const id = Number(/^\/devices\/(\d+)\/$/.exec(path)?.[1]);
    if (!devices.has(id)) return undefined;
    if (method === "PUT" || method === "DELETE") devices.delete(id);
    if (method === "DELETE") return new Response(null, { status: 204 });
    return method === "GET" ? view(id) : update({ ...body, id });
  });
  return { ...service, devices };
}

/** A tenant with one service, named `svc`, that it may write to. */
export async function tenantWith({ url }, fields = {}, server = undefined) {
  const tenant = await newTenant({ private_network: true, sample_data: false }, server);
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  await tenant.ok("POST", "/services", { name: "svc", url, readonly: false, ...fields });
  return tenant;
}

export const apiCommand = (args) => `/tool api_request ${JSON.stringify({ service: "svc", ...args })}`;

/** The result of a call that does not pause. */
export const apiResult = async (caller, args) => resultsOf(await caller.turn(apiCommand(args)))[0];

/** Sends a message that must pause, and gives the approval's id and first proposal with the run's values. */
export async function propose(caller, message, options) {
  const values = await caller.turn(typeof message === "string" ? message : apiCommand(message), options);
  if (!values.__interrupt__)
    throw new Error(`No approval was asked for: ${JSON.stringify(resultsOf(values))}`);
  const [{ id, value }] = values.__interrupt__;
  return { ...values, id, actions: value.action_requests, proposal: value.action_requests[0].proposal };
}

/** Decides from the inbox, and gives the first write's result. */
export const answer = async (caller, { id }, decision = { type: "approve" }) =>
  (await caller.ok("POST", `/approvals/${id}`, decision)).results[0];
