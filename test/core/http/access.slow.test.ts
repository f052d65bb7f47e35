import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { starterFiles } from "../../../src/modules/agents/contract/starter-files.ts";
import { hasRole } from "../../../src/shared/tenants.ts";
import { newBoard, set, YAML } from "../../boards/support.ts";
import { connectMcp } from "../../support/mcp-client.ts";
import { answer, propose } from "../../support/service.ts";
import {
  ask,
  connect,
  newMember,
  newTenant,
  operatorOf,
  resultsOf,
  shared,
  tokenOf,
} from "../../support/tenant.ts";

// Every route in the OpenAPI document, and every tool by every way in, is tried by four callers who should not get at one member's things.
// A new route fails here until the lists below say what it is meant to allow.

/** Routes that need no key. */
const PUBLIC = [
  "get /health",
  "get /ok",
  "get /info",
  "get /openapi.json",
  "get /connect",
  "get /auth/options",
  "get /auth/link",
  "get /auth/sso",
  "get /auth/callback/oidc",
  "post /auth/sign-in",
  "post /auth/sign-up",
  "post /auth/invitation",
  "post /auth/join",
  "post /auth/reset-password",
  "post /triggers/fire",
  "post /shared/board",
  "post /shared/board/data",
];

/** What a viewer's key may send other than GET: reads that have a body, and looking after its own sign-in. */
const VIEWER_SENDS =
  /^post .*\/(search|count|history|checkpoint|events|versions|namespaces|sql|parsers\/test|data|impact|mcp)$|^post \/auth\/(sign-out|links)$|^put \/me\/credentials$/;

/** Things that belong to a whole tenant. */
const TENANT_WIDE =
  /^get \/(assistants|services|changes|packages)\/|\/(knowledge|health-profiles|parsers|network)\/|^post \/(assistants\/.*\/versions|changes\/.*\/undo)$/;

/** These save under a name, in the caller's own tenant. */
const MAKES_ITS_OWN = /^put \/health-profiles\//;

const SECRET = `private-${randomUUID()}`;

const tenant = await newTenant();
const victim = await newMember(tenant);
const turn = await victim.turn(`/sql SELECT '${SECRET}'`);
await victim.turn(SECRET, { thread: turn.thread });

await tenant.ok("PATCH", "/settings", { enable_api_write: true });
const WRITE = '/api sample-inventory PATCH /devices/1 {"site": "moved"}';
const change = await answer(tenant, await propose(victim, WRITE));

const board = await newBoard(victim, YAML.replace("Hello", SECRET));

const widget = await victim.ok("POST", "/widgets", { name: "Gauge", description: SECRET });

const PROFILE = { checks: [{ name: "None", severity: "info", sql: "SELECT 1 WHERE 0" }] };

/** A value for each path parameter, naming something of the victim's. */
const PARAMS = {
  thread_id: turn.thread,
  run_id: turn.runId,
  checkpoint_id: (await victim.sdk.threads.getState(turn.thread)).checkpoint.checkpoint_id,
  result_id: resultsOf(turn)[0].result_id,
  assistant_id: (await victim.sdk.assistants.create({ graphId: "core" })).assistant_id,
  key_id: victim.keyId,
  user_id: victim.userId,
  invitation_id: (await tenant.ok("POST", "/invitations")).id,
  tenant_id: tenant.id,
  file_id: (await victim.ok("POST", "/files?name=a.txt", SECRET)).id,
  entry_id: (await victim.ok("POST", "/knowledge/notes", { title: "T", text: "for the team" })).id,
  parser_id: (
    await victim.ok("POST", "/parsers", { platform: "p", command: "c", template: "Value A (a)\n\nStart" })
  ).id,
  snapshot_id: (await victim.ok("POST", "/network/snapshots?platform=p", "a#show clock\n10:00")).snapshot.id,
  board_id: board.id,
  custom_widget_id: widget.id,
  widget_id: "note",
  link_id: (await victim.ok("POST", `${board.path}/links`, {})).id,
  name: "sample-inventory",
  package: (await tenant.ok("POST", "/packages", { files: starterFiles("agent", "ours") })).name,
  profile: (await victim.ok("PUT", "/health-profiles/mine", PROFILE)).name,
  cron_id: (await victim.sdk.crons.create("core", { schedule: "0 0 1 1 *", ...ask(SECRET) })).cron_id,
  trigger_id: (await victim.ok("POST", "/triggers", { name: "T", prompt: SECRET })).id,
  webhook_id: (await tenant.ok("POST", "/webhooks", { url: "https://hooks.invalid/", runs: "named" })).id,
  connector: (await tenant.ok("POST", "/connectors", { name: "office" })).name,
  server: "desk",
  change_id: change.change_id,
  approval_id: (await propose(victim, WRITE)).id,
};

/** Valid bodies, so that a refusal is for who asks and not for what was sent. */
const BODIES = [
  [/\/runs\/crons$/, { schedule: "0 0 1 1 *", ...ask("hello") }],
  [/^\/approvals\//, { type: "reject" }],
  [/\/runs(\/stream|\/wait)?$/, { ...ask("/tool list_agents"), if_not_exists: "create" }],
  [/\/commands$/, { id: 1, method: "run.start", params: ask("/tool list_agents") }],
  [/\/stream\/events$/, { channels: ["values"] }],
  [/\/latest$/, { version: 1 }],
  [/^\/keys\//, { monthly_cap: 1 }],
  [/^\/me\/tenants$/, { token: "none" }],
  [/^\/me\/tenant$/, { tenant_id: tenant.id }],
  [/^\/results\/.*\/export$/, { format: "csv" }],
  [/^\/widgets\//, { files: widget.files, version: 1 }],
  [/^\/boards\//, { yaml: YAML, revision: 1, edits: [set("meta.title", "Mine")], type: "table" }],
  [/^\/keys$/, { name: "mine" }],
];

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
  const url = path.replace(/\{(\w+)\}/g, (_, name) => PARAMS[name] ?? expect.fail(`PARAMS has no ${name}`));
  const body = method === "get" ? undefined : (BODIES.find(([pattern]) => pattern.test(path))?.[1] ?? {});
  return caller.request(method.toUpperCase(), url, body);
}

/** The statuses with which a caller must be refused, or none if the route is theirs to use. */
function refusalsFor(who, { name, method, path, access }) {
  if (who === "nobody" || access === "operator") return [401];
  if (who !== "outsider" && !hasRole(who, access)) return [403];
  if (who === "viewer" && method !== "get" && !VIEWER_SENDS.test(name)) return [403];
  if (MAKES_ITS_OWN.test(name)) return undefined;
  const namesTheirs = path.includes("{") && (who === "outsider" || !TENANT_WIDE.test(name));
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
  ).toEqual(PUBLIC.sort());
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

/** The tools that a viewer may use. Each reads only what a route also shows a viewer. */
const VIEWERS_TOOLS = [
  "execute_sql",
  "list_agents",
  "list_services",
  "list_tables",
  "read_document",
  "read_result",
  "search_api_reference",
  "search_knowledge",
];

const TOOLS = (await tenant.ok("GET", "/tools")).items.map(({ name }) => name);

/** Every tool takes from these what it knows, so each is aimed at something of the victim's. */
const ARGS = {
  ...PARAMS,
  id: PARAMS.file_id,
  left: PARAMS.result_id,
  right: PARAMS.result_id,
  inputs: [PARAMS.result_id],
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
      const result = await use(name, { ...ARGS, question: "Hello" }).catch(() => undefined);
      expect(JSON.stringify(result ?? null)).not.toContain(SECRET);
      if (result && !/needs the member role/.test(result.reason)) ran.push(name);
    }
    expect([...new Set(ran)].sort()).toEqual(VIEWERS_TOOLS);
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
