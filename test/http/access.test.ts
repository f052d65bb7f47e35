import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { starterFiles } from "../../src/api/package-files.ts";
import { hasRole } from "../../src/api/tenants.ts";
import { newBoard, set, YAML } from "../boards/support.ts";
import { answer, propose } from "../support/service.ts";
import { ask, connect, newMember, newTenant, operatorOf, resultsOf, shared } from "../support/tenant.ts";

// Every route in the OpenAPI document is tried by four callers who should not get at one member's things.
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

test("afterwards the victim's things are as they were, and the operator's key opens no tenant", async () => {
  const { values, shared } = await victim.ok("GET", `/threads/${turn.thread}`);
  expect([values.messages.length, shared]).toEqual([5, false]);
  expect((await victim.sdk.assistants.get(PARAMS.assistant_id)).version).toBe(1);
  expect((await victim.ok("GET", "/keys")).items).toMatchObject([{ monthly_cap: null }]);
  expect((await operatorOf().request("GET", "/me")).status).toBe(401);
});
