// What the model is sent of a read, beside what is stored.
import { expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { startService, tenantWith } from "../support/service.ts";
import { modelRequests, newTenant, resultsOf } from "../support/tenant.ts";

const API = "https://api.example.com";

const person = (id) => ({
  login: `user${id}`,
  id,
  node_id: `U_kgDO${id}abc`,
  avatar_url: `https://avatars.example.com/u/${id}?v=4`,
  gravatar_id: "",
  ...Object.fromEntries(
    ["followers", "following", "gists", "starred", "repos", "events"].map((to) => [
      `${to}_url`,
      `${API}/users/user${id}/${to}`,
    ]),
  ),
  type: "User",
  site_admin: false,
});

const issue = (number) => ({
  url: `${API}/repos/ops/infra/issues/${number}`,
  repository_url: `${API}/repos/ops/infra`,
  comments_url: `${API}/repos/ops/infra/issues/${number}/comments`,
  html_url: `https://example.com/ops/infra/issues/${number}`,
  id: 9000 + number,
  node_id: `I_kwDO${number}xyz`,
  number,
  title: `The disk of db-${number} fills up every night`,
  user: person((number % 7) + 1),
  labels: [
    { id: 1, url: `${API}/repos/ops/infra/labels/bug`, name: number % 2 ? "bug" : "chore", color: "d73a4a" },
  ],
  state: number % 5 ? "open" : "closed",
  locked: false,
  assignee: null,
  assignees: [],
  comments: number % 4,
  created_at: `2026-11-${(number % 18) + 10}T08:00:00Z`,
  body: `Seen ${number} times. ${"The log says that there is no space left. ".repeat(20)}`,
  reactions: { url: `${API}/repos/ops/infra/issues/${number}/reactions`, total_count: 0, heart: 0 },
});

async function seen(caller, name, args) {
  const question = script(call(name, args), "done");
  const [stored] = resultsOf(await caller.turn(question));
  const text = (await modelRequests(question)).at(-1).body.messages.at(-1).content;
  return { stored, text, shown: JSON.parse(text) };
}

async function read(reply, args) {
  const team = await tenantWith(await startService(({ path }) => (path === "/it" ? reply : undefined)));
  return { team, ...(await seen(team, "api_request", { service: "svc", path: "/it", ...args })) };
}

const ISSUES = Array.from({ length: 40 }, (_, at) => issue(at + 1));

test("40 issues of an unknown API fit one result, and the stored one keeps whole items", async () => {
  const { team, stored, text, shown } = await read(ISSUES);
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(16 * 1024);
  const column = (name) => shown.rows.map((row) => row[shown.columns.indexOf(name)]);
  expect(column("title")).toEqual(ISSUES.map(({ title }) => title));
  expect(column("user.login")).toEqual(ISSUES.map(({ user }) => user.login));
  expect(column("labels").slice(0, 2)).toEqual(["bug", "chore"]);
  expect(text).not.toMatch(/https:|node_id|assignee/);
  expect(shown.same_in_these_rows).toMatchObject({ locked: false });
  expect(stored.data[0]).toEqual(ISSUES[0]);

  const again = await seen(team, "read_result", { result_id: stored.result_id, grep: "closed" });
  expect([again.shown.rows.length, again.shown.match_count]).toEqual([8, 8]);
  const link = await seen(team, "read_result", {
    result_id: stored.result_id,
    tail: 1,
    columns: ["html_url"],
  });
  expect(link.shown.rows).toEqual([[ISSUES[39].html_url]]);
});

test("an address that is the point of its row stays", async () => {
  const hooks = ["alpha", "beta"].map((name, at) => ({
    id: at + 1,
    name,
    node_id: `worker-${name}`,
    url: `${API}/hooks/${at + 1}`,
    config: { url: `https://chat.example.com/${name}` },
  }));
  const { shown } = await read(hooks);
  expect(shown.columns).toEqual(["id", "name", "node_id", "config.url"]);
});

test("a column that only later rows fill is named, with the offset to read on from", async () => {
  const { shown } = await read(
    Array.from({ length: 80 }, (_, id) => ({ id, fault: id === 70 ? "fan" : null })),
  );
  expect(shown).toMatchObject({ columns: ["id"], other_columns: "fault", row_count: 80, next_offset: 50 });
});

test("fields chooses the columns, at any depth, and the handle keeps the rest", async () => {
  const fields = ["number", "user.login", "labels.name", "assignee", "nope"];
  const { team, stored, shown } = await read(ISSUES, { fields });
  expect(shown).toMatchObject({ columns: fields.slice(0, 3), empty_in_these_rows: ["assignee"] });
  expect(shown.rows[0]).toEqual([1, "user2", ["bug"]]);
  expect(shown.warnings[0]).toMatch(/^The reply has no nope\. Its columns are: number, .*html_url/);
  expect([stored.data.length, stored.main_column_count]).toEqual([40, 4]);
  expect((await team.ok("GET", `/results/${stored.result_id}`)).columns).toContain("title");
});

test("fields applies to one record too, and names that match nothing hide nothing", async () => {
  expect((await read(issue(1), { fields: "title, labels[0].color" })).shown.data).toEqual({
    title: issue(1).title,
    "labels[0].color": "d73a4a",
  });
  const { shown } = await read(issue(1), { fields: ["string"] });
  expect(shown.data).toMatchObject({ html_url: issue(1).html_url, assignee: null });
  expect(Object.keys(shown.data.user)).toEqual(["login", "id", "type", "site_admin"]);
});

test("a secret stays hidden, however its column is asked for", async () => {
  const users = [1, 2].map((id) => ({ id, auth: { password: `hunter2-${id}` } }));
  for (const fields of [[], ["auth_password"], ["auth"]])
    expect((await read(users, { fields })).text).not.toContain("hunter2");
});

test.each([
  [[]],
  [{}],
  [{ count: 0, results: [] }],
  [new Response("")],
  [new Response(null, { status: 204 })],
])("the empty reply %j says that it is empty", async (reply) => {
  const { team, stored, shown } = await read(reply);
  for (const { note } of [stored, shown]) expect(note).toMatch(/^The reply is empty/);
  expect((await team.ok("GET", `/results/${stored.result_id}`)).row_count).toBe(0);
});

test("a query's rows keep their values, less the columns that are empty, and none says so", async () => {
  const tenant = await newTenant();
  const sql = "SELECT hostname, NULL AS owner, 'https://example.com/' || hostname AS url FROM netops.devices";
  const { stored, shown } = await seen(tenant, "execute_sql", { sql });
  expect(stored.columns).toEqual(["hostname", "owner", "url"]);
  expect(shown).toMatchObject({
    empty_in_these_rows: ["owner"],
    rows: stored.rows.map(([a, , b]) => [a, b]),
  });
  expect((await seen(tenant, "execute_sql", { sql: `${sql} WHERE 0` })).shown.note).toMatch(/is empty/);
});

test("a link that differs by row stays, though it leads to the API's own site", async () => {
  const found = ISSUES.map((each, at) => ({ ...each, repository_url: `${API}/repos/ops/repo${at % 3}` }));
  expect((await read(found)).shown.columns).toContain("repository_url");
  const hook = { id: 1, self: `${API}/hooks/1`, callback_url: `${API}/deploy/shop` };
  expect((await read([hook])).shown.columns).toEqual(["id", "callback_url"]);
});

test("40 tickets whose fields lie deeper are shown by their names, and reached by their paths", async () => {
  const named = (kind, id, name) => ({
    self: `${API}/${kind}/${id}`,
    id,
    name,
    description: "x".repeat(200),
  });
  const tickets = ISSUES.map(({ number, title }) => ({
    key: `OPS-${number}`,
    fields: {
      summary: title,
      status: named("status", number % 2, number % 2 ? "Open" : "Done"),
      assignee: { self: `${API}/user?id=${number}`, displayName: `Person ${number}`, timeZone: "UTC" },
      priority: named("priority", number % 3, `P${number % 3}`),
    },
  }));
  const { team, stored, shown } = await read(tickets);
  expect([shown.rows.length, shown.rows[0]]).toEqual([
    40,
    ["OPS-1", ISSUES[0].title, "Open", "Person 1", "P1"],
  ]);
  const columns = ["key", "fields.assignee.timeZone"];
  const last = await seen(team, "read_result", { result_id: stored.result_id, tail: 1, columns });
  expect(last.shown.rows).toEqual([["OPS-40", "UTC"]]);
});

test("a label called name hides no other label, and a container's name not its state", async () => {
  const pods = ISSUES.map(({ number, body }) => ({
    labels: { name: `web-${number}`, severity: `s${number}` },
    containers: [{ name: "app", restarts: number }],
    body,
    ...Object.fromEntries([..."abcdefghij"].map((name) => [name, number])),
  }));
  expect((await read(pods)).shown.rows[8].slice(0, 3)).toEqual([
    "web-9",
    "s9",
    [{ name: "app", restarts: 9 }],
  ]);
});

test("SQL takes a column by the name that the model was shown, and leaves out the same links", async () => {
  const { team, stored } = await read(ISSUES);
  const query = (sql) => seen(team, "execute_sql", { sql, inputs: { t: stored.result_id } });
  const { shown } = await query(`SELECT count(*), 'a "user.login"' FROM t WHERE t."user.login" = 'user2'`);
  expect(shown.rows).toEqual([[6, 'a "user.login"']]);
  expect((await query('SELECT user_login AS "user.login" FROM t')).shown.columns).toEqual(["user.login"]);
  const all = await query("SELECT * FROM t");
  expect(all.shown.rows.length).toBe(40);
  expect(JSON.stringify([all.shown.columns, all.shown.rows])).not.toMatch(/https:|node_id/);
});

test("a field that only a later page has is shown alone, each value in its own row", async () => {
  const service = await startService(({ path, query }) => {
    if (path !== "/it") return undefined;
    if (query.page) return { next: null, results: [{ id: 61, fault: "fan" }] };
    return { next: "/it?page=2", results: Array.from({ length: 60 }, (_, at) => ({ id: at + 1 })) };
  });
  const args = { service: "svc", path: "/it", page_size: -1, fields: ["fault"] };
  const { shown } = await seen(await tenantWith(service), "api_request", args);
  expect(shown).toMatchObject({ columns: ["fault"], rows: [...Array(60).fill([null]), ["fan"]] });
});

test("a long list of plain values says where to read on", async () => {
  const { shown } = await read(Array.from({ length: 80 }, (_, at) => `line ${at}`));
  expect(shown).toMatchObject({ row_count: 80, next_offset: 50 });
});

test("a link that tells some rows from the others stays", async () => {
  const linksOf = ({ number }) => ({
    url: `${API}/pulls/${number}`,
    diff_url: `${API}/pulls/${number}/diff`,
  });
  const items = ISSUES.map((item, at) => (at === 3 ? { ...item, pull_request: linksOf(item) } : item));
  const { shown } = await read(items);
  expect(shown.columns.filter((name) => /url/.test(name))).toEqual(["pull_request.url"]);
  expect(shown.rows).toHaveLength(40);
});

test("of a very long log, the model gets only a glimpse of each end", async () => {
  const lines = Array.from({ length: 2000 }, (_, at) => `${at + 1} INFO served a request from the pool`);
  const { text, shown } = await read(new Response(lines.join("\n")));
  expect(text.length).toBeLessThan(6000);
  expect(shown.data).toMatch(/^1 INFO.*Of 2,000 lines.*\n2000 INFO [^\n]*$/s);
  expect(shown.truncated).toContain("read_result");
});
