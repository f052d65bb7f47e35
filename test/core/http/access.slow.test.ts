import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { hasRole } from "../../../src/shared/tenants.ts";
import { newBoard } from "../../boards/support.ts";
import { connectMcp } from "../../support/mcp-client.ts";
import { ask, connect, newMember, newTenant, operatorOf, shared, tokenOf } from "../../support/tenant.ts";

// Every route in the OpenAPI document, and every tool by every way in, is tried by four callers who should not get at one member's things.
// A new route fails here until an `access.ts` in its module's test folder says what it is meant to allow.

/**
 * Each such file may export:
 *   params(world)   a value for each of its path parameters, naming something of the victim's that holds the secret
 *   bodies(world)   [path pattern, body] pairs, so that a refusal is for who asks and not for what was sent
 *   PUBLIC          the routes that need no key
 *   VIEWER_SENDS    matches what a viewer may send other than GET, such as a read that has a body
 *   TENANT_WIDE     matches routes to things that belong to the whole tenant, which any member may reach
 *   MAKES_ITS_OWN   matches routes that save under a name in the caller's own tenant
 *   VIEWERS_TOOLS   the tools that a viewer may use. Each reads only what a route also shows a viewer
 */
const PARTS = Object.values(import.meta.glob("../../*/access.ts", { eager: true }));
const listed = (name) => PARTS.flatMap((part) => part[name] ?? []);
const matches = (name, route) => listed(name).some((pattern) => pattern.test(route));

const SECRET = `private-${randomUUID()}`;

const tenant = await newTenant();
const victim = await newMember(tenant);
const turn = await victim.turn(`/sql SELECT '${SECRET}'`);
await victim.turn(SECRET, { thread: turn.thread });

const PARAMS = {};
const world = { tenant, victim, turn, secret: SECRET, params: PARAMS };
for (const { params } of PARTS) Object.assign(PARAMS, await params?.(world));
const BODIES = (await Promise.all(PARTS.map(({ bodies }) => bodies?.(world) ?? []))).flat();

const callers = {
  nobody: connect(shared().url),
  viewer: await newMember(tenant, "viewer"),
  outsider: await newTenant({ sample_data: false }),
  // Last, because a member may delete what belongs to the whole tenant.
  member: await newMember(tenant),
};

const { paths } = await callers.nobody.ok("GET", "/openapi.json");
const routes = Object.entries(paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    name: `${method} ${path}`,
    method,
    path,
    access: operation["x-access"],
  })),
);

function send(caller, { method, path }) {
  const url = path.replace(
    /\{(\w+)\}/g,
    (_, name) => PARAMS[name] ?? expect.fail(`No access.ts gives a value for ${name}`),
  );
  const body = method === "get" ? undefined : (BODIES.find(([pattern]) => pattern.test(path))?.[1] ?? {});
  return caller.request(method.toUpperCase(), url, body);
}

/** The statuses with which a caller must be refused, or none if the route is theirs to use. */
function refusalsFor(who, { name, method, path, access }) {
  if (who === "nobody" || access === "operator") return [401];
  if (who !== "outsider" && !hasRole(who, access)) return [403];
  if (who === "viewer" && method !== "get" && !matches("VIEWER_SENDS", name)) return [403];
  if (matches("MAKES_ITS_OWN", name)) return undefined;
  const namesTheirs = path.includes("{") && (who === "outsider" || !matches("TENANT_WIDE", name));
  return namesTheirs ? [403, 404] : undefined;
}

// Another tenant that uses the same thread id gets a thread of its own, which later routes would then find.
const MAKES_THREAD = /^post \/threads\/\{thread_id\}\/(runs(\/stream|\/wait)?|commands|stream\/events)$/;

test("only the listed routes are public", () => {
  expect(
    routes
      .filter(({ access }) => access === "public")
      .map(({ name }) => name)
      .sort(),
  ).toEqual(listed("PUBLIC").sort());
});

describe.each(Object.keys(callers))("%s", (who) => {
  test.each(routes.filter(({ access }) => access !== "public"))("$name", async (route) => {
    if (who === "outsider" && MAKES_THREAD.test(route.name)) {
      const fresh = await newTenant({ sample_data: false });
      if (!route.path.endsWith("/events")) await send(fresh, route);
      else
        await (
          await fetch(`${fresh.url}/threads/${turn.thread}/stream/events`, {
            method: "POST",
            headers: { "x-api-key": fresh.key },
            body: '{"channels":["values"]}',
          })
        ).body.cancel();
      expect(JSON.stringify(await fresh.ok("GET", `/threads/${turn.thread}`))).not.toContain(SECRET);
      return;
    }
    const { status, body } = await send(callers[who], route);
    expect(JSON.stringify(body)).not.toContain(SECRET);
    const refusals = refusalsFor(who, route);
    if (refusals) expect(refusals).toContain(status);
    else expect(status).toBeLessThan(500);
  });
});

const TOOLS = (await tenant.ok("GET", "/tools")).items.map(({ name }) => name);

/** Every tool takes from these what it knows, so each is aimed at something of the victim's. */
const ARGS = {
  ...PARAMS,
  id: PARAMS.file_id,
  left: PARAMS.result_id,
  right: PARAMS.result_id,
  inputs: { theirs: PARAMS.result_id },
  key: "a",
  code: "cat *",
  language: "shell",
  format: "csv",
  name: "theirs",
  service: "sample-inventory",
  path: "/devices/1",
  sql: "SELECT 1",
  query: "private",
};
const commandFor = (name) => `/tool ${name} ${JSON.stringify(ARGS)}`;

describe("every tool", () => {
  test("is refused to a viewer as a slash command, a schedule and a trigger", async () => {
    for (const name of TOOLS) {
      const ways = [
        ["/runs/wait", ask(commandFor(name))],
        ["/runs/crons", { schedule: "0 0 1 1 *", ...ask(commandFor(name)) }],
        ["/triggers", { name: "T", prompt: commandFor(name) }],
      ];
      for (const [path, body] of ways)
        expect((await callers.viewer.request("POST", path, body)).status, `${name} ${path}`).toBe(403);
    }
  });

  test("is run for a viewer over MCP only if it is a viewer's", async () => {
    const { use } = await connectMcp(callers.viewer);
    const ran = [];
    for (const name of [...TOOLS, "read_result", "ask_agent"]) {
      const service = name === "execute_sql" ? undefined : ARGS.service;
      const result = await use(name, { ...ARGS, service, question: "Hello" }).catch(() => undefined);
      expect(JSON.stringify(result ?? null)).not.toContain(SECRET);
      if (result && !/needs the member role/.test(result.reason)) ran.push(name);
    }
    expect([...new Set(ran)].sort()).toEqual(listed("VIEWERS_TOOLS").sort());
    // With a service, the query uses that service's credentials.
    expect((await use("execute_sql", ARGS)).reason).toContain("needs the member role");
  });

  test.each(["member", "outsider"])("gives a %s nothing of the victim's", async (who) => {
    const config = { configurable: { approval: "auto", board_id: PARAMS.board_id } };
    for (const name of [...TOOLS, "read_result"]) {
      const reply = await callers[who].request("POST", "/runs/wait", ask(commandFor(name), { config }));
      expect(reply.status, name).toBe(200);
      expect(JSON.stringify(reply.body), name).not.toContain(SECRET);
    }
  });

  test("stops working for a schedule, a trigger, a board and a link when their maker becomes a viewer", async () => {
    const team = await newTenant();
    const [maker, viewer] = [await newMember(team), await newMember(team, "viewer")];
    const read = "/api sample-inventory /devices";
    const { cron_id } = await maker.sdk.crons.create("core", { schedule: "0 0 1 1 *", ...ask(read) });
    const { token } = await maker.ok("POST", "/triggers", { name: "T", prompt: read });
    const live = await newBoard(maker, "version: 1\nmeta: { title: Live }");
    await live.add({ id: "live", type: "table", data: { service: "sample-inventory", path: "/devices" } });
    await maker.ok("PATCH", live.path, { sharing: "view" });
    const link = { token: tokenOf(await maker.ok("POST", `${live.path}/links`, {})) };
    const works = async () => [
      (await maker.request("POST", `/runs/crons/${cron_id}/run`)).status === 200,
      (await connect(team.url, token).request("POST", "/triggers/fire", {})).status === 200,
      "rows" in (await live.data("live")),
      "rows" in (await live.as(viewer).data("live")),
      (await callers.nobody.request("POST", "/shared/board/data", link)).status === 200,
    ];
    expect(await works()).toEqual(Array(5).fill(true));
    await team.ok("PATCH", `/members/${maker.userId}`, { role: "viewer" });
    expect(await works()).toEqual(Array(5).fill(false));
  });
});

test("afterwards the victim's things are as they were, and the operator's key opens no tenant", async () => {
  const { values, shared } = await victim.ok("GET", `/threads/${turn.thread}`);
  expect([values.messages.length, shared]).toEqual([5, false]);
  expect((await victim.sdk.assistants.get(PARAMS.assistant_id)).version).toBe(1);
  expect((await victim.ok("GET", "/keys")).items).toMatchObject([{ monthly_cap: null }]);
  expect((await operatorOf().request("GET", "/me")).status).toBe(401);
});
