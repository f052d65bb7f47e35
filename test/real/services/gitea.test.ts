import { range } from "es-toolkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { tenantVia } from "../../support/connector.ts";
import { answer, apiResult, propose, tenantWith } from "../../support/service.ts";
import { DEPLOY_PASSWORD, FILES, startGitea } from "./gitea.ts";
import { callService, holdsToTheLaws, rowsOf, tenantOf } from "./laws.ts";

const LAB = "/repos/ops/lab";
const ISSUES = `${LAB}/issues`;

let gitea;
let tenant;
const registration = (secret = gitea.token) => ({ url: gitea.url, auth: { secret } });
const get = (path, params, more) => callService(tenant, { path, params, ...more });

beforeAll(async () => {
  gitea = await startGitea();
  tenant = await tenantOf(registration());
});
afterAll(() => gitea?.dispose());

const LISTS = [
  [ISSUES, { type: "issues" }, "number", range(1, 121)],
  [ISSUES, { labels: "bug" }, "number", [40, 80, 120]],
  ["/repos/issues/search", {}, "id", range(1, 123)],
  ["/repos/search", {}, "name", ["lab", "other"]],
  [`${ISSUES}/1/timeline`, { page: 1 }, "body", range(1, 6).map((number) => `Seen on r${number} too.`)],
  [
    `${LAB}/git/trees/main`,
    { recursive: true },
    "path",
    [...Object.keys(FILES), "configs", "deploy", "graphql"],
  ],
  [`${LAB}/topics`, { page: 1 }, "value", ["bgp", "ntp", "ospf"]],
  [`${LAB}/contents/configs`, {}, "name", range(1, 41).map((number) => `r${number}.cfg`)],
  [`${LAB}/commits`, { sha: "ntp" }, "subject", ["Add NTP", "Add the lab"]],
  [`${LAB}/commits`, { since: "now+1d" }, "subject", []],
];

const readOf = ([path, params, key, expected], more, page_size) => ({
  args: { path, params: { ...params, ...more }, page_size },
  keyOf: (row) => row[key],
  expected,
});

holdsToTheLaws(() => ({
  preset: "gitea",
  registration: registration(),
  read: ({ pick, between }) =>
    readOf(pick(LISTS), pick([{}, { limit: between(10, 80) }]), pick([-1, -1, undefined, between(1, 80)])),
  writes: [
    { method: "PATCH", path: `${ISSUES}/1`, body: { state: "closed" } },
    { method: "DELETE", path: `${ISSUES}/2` },
    { method: "POST", path: `${LAB}/contents/file-contents`, body: { content: "eA==" } },
  ],
  state: async () => [
    await gitea.api("GET", `${ISSUES}?state=all&page=5`),
    await gitea.api("GET", `${LAB}/contents`),
  ],
}));

// Its ROOT_URL is wrong, as behind a proxy, so each Link header names another host.
test.each(LISTS)("%s with %j is read whole, though Gitea caps, wraps or miscounts it", async (...list) => {
  const { args, keyOf, expected } = readOf(list, { limit: list[3].length > 10 ? 100 : 1 }, -1);
  const result = await callService(tenant, args);
  expect(result).toMatchObject({ complete: true });
  expect((await rowsOf(tenant, result)).map(keyOf).toSorted()).toEqual(expected.toSorted());
});

test("a token is proven whatever its scopes", async () => {
  expect(tenant.service).toMatchObject({ auth: { type: "token" }, description: { source: "found" } });
  const narrow = await tenantOf(registration(gitea.issuesToken));
  expect(await narrow.ok("GET", "/services/svc/status")).toMatchObject({ state: "ok" });
});

test("lists show the columns that matter, and their handles have the rest", async () => {
  const time = expect.stringMatching(/^\d{4}-/);
  const first = async (path, params) => (await get(LAB + path, params)).data[0];
  const issues = await get(ISSUES, { type: "issues" }, { page_size: 50 });
  expect(issues).toMatchObject({ total: 120, data: { length: 50 } });
  expect(issues.data[0]).toEqual({
    number: 120,
    title: "Issue 120",
    state: "open",
    is_pull: false,
    "user.login": "ops",
    assignees: "ops",
    labels: "bug",
    comments: 0,
    created_at: time,
    updated_at: time,
  });
  expect((await rowsOf(tenant, issues))[0]).toMatchObject({ id: 121, "user.email": "ops@example.com" });
  expect((await get("/repos/issues/search", { type: "pulls" })).data).toMatchObject([
    { repo: "ops/lab", is_pull: true },
  ]);
  expect((await get(ISSUES, { labels: "bug" })).warnings).toBeUndefined();
  expect((await get(ISSUES, { labels: "bugs" })).warnings).toEqual([expect.stringContaining("label bugs")]);
  expect(await first("/pulls")).toMatchObject({ number: 121, "head.ref": "ntp", "base.ref": "main" });
  expect(await first("/pulls/121/files")).toEqual({
    filename: "ntp.cfg",
    status: "added",
    additions: 1,
    deletions: 0,
  });
  expect(await first("/commits")).toEqual({
    sha: expect.any(String),
    date: time,
    author_name: "ops",
    subject: "Add the lab",
  });
  expect(Object.keys(await first("/branches"))).toEqual([
    "name",
    "protected",
    "commit.id",
    "commit.timestamp",
  ]);
  expect(await first("/releases")).toMatchObject({ tag_name: "v1.0", "author.login": "ops" });
  expect(await first("/contents")).toEqual({ path: "README.md", type: "file", size: 22 });
  expect((await get("/user/repos")).data[0]).toMatchObject({ full_name: "ops/lab", default_branch: "main" });
  expect(await get(`${ISSUES}/40`)).toMatchObject({
    complete: true,
    data: { title: "Issue 40", labels: [{ name: "bug" }] },
  });
});

test("a filter brings a warning only if Gitea ignored it", async () => {
  await gitea.api("POST", `${LAB}/labels`, { name: "rare", color: "#ee0701" });
  await gitea.api("POST", `${ISSUES}/40/labels`, { labels: ["rare"] });
  const { id } = await gitea.api("POST", `${LAB}/milestones`, { title: "Spring" });
  await gitea.api("PATCH", `${ISSUES}/80`, { milestone: id });
  const search = "/repos/issues/search";
  for (const [path, params, rows] of [
    [search, { labels: "bug,rare" }, 3],
    [ISSUES, { labels: ["bug", "rare"] }, 1],
    [ISSUES, { milestones: ["nope", "Spring"] }, 1],
    [ISSUES, { milestones: id }, 1],
  ]) {
    const { row_count, warnings } = await get(path, params);
    expect([row_count, warnings], JSON.stringify(params)).toEqual([rows, undefined]);
  }
  for (const path of [ISSUES, search])
    for (const kind of ["label", "milestone"])
      expect((await get(path, { [`${kind}s`]: "nope" })).warnings, path).toEqual([
        expect.stringContaining(`${kind} nope`),
      ]);
});

test("a file is text by every route, with its secrets hidden, and a binary one is named as such", async () => {
  const { sha } = await gitea.api("GET", `${LAB}/contents/deploy/app.env`);
  const hidden = "HOST=db.example\nDB_PASSWORD=[redacted]\n";
  const file = await get(`${LAB}/contents/deploy/app.env`);
  expect(file).toMatchObject({ complete: true, data: hidden, file: { path: "deploy/app.env", sha } });
  expect((await rowsOf(tenant, file))[1]).toEqual({ value: "DB_PASSWORD=[redacted]" });
  for (const path of [
    `git/blobs/${sha}`,
    "raw/deploy/app.env",
    "contents-ext/deploy/app.env?includes=file_content",
  ])
    expect(await get(`${LAB}/${path}`), path).toMatchObject({ complete: true, data: hidden });
  const several = await get(
    `${LAB}/file-contents`,
    {},
    { method: "POST", body: { files: ["deploy/app.env", "README.md"] } },
  );
  expect(several.data.map(({ content }) => content)).toEqual([hidden, FILES["README.md"]]);
  expect(JSON.stringify(await rowsOf(tenant, several))).not.toContain(DEPLOY_PASSWORD);

  for (const route of ["contents", "raw"]) {
    for (const path of [
      "README.md",
      "deploy/hosts.json",
      "deploy/hosts.csv",
      "graphql/reply.json",
      "logo.svg",
      "empty.txt",
    ])
      expect(await get(`${LAB}/${route}/${path}`), path).toMatchObject({ complete: true, data: FILES[path] });
    expect((await get(`${LAB}/${route}/logo.png`)).data).toMatch(/^\(A .*file.*cannot be shown/);
  }
  expect(await get(`${LAB}/contents/old.txt`)).toMatchObject({
    data: "Z\ufffdrich",
    warnings: [expect.stringContaining("not UTF-8")],
  });
  expect(await get(`${LAB}/contents-ext/README.md`)).toMatchObject({ cut: true });
  expect((await get(`${LAB}/wiki/page/Runbook`)).data).toBe("Restart r1.");
  expect((await get(`${LAB}/pulls/121.diff`)).data).toContain("+ntp server 192.0.2.1");
});

test.each([
  ["directly", tenantWith],
  ["via a connector", tenantVia],
])("reached %s, it is paged through, edited, protected from drift and undone", async (_how, register) => {
  const issues = "/repos/ops/edited/issues";
  await gitea.api("POST", "/user/repos", { name: "edited" });
  onTestFinished(() => gitea.api("DELETE", "/repos/ops/edited"));
  for (const number of range(1, 9)) await gitea.api("POST", issues, { title: `Issue ${number}` });
  const tenant = await register(gitea, { auth: { secret: gitea.token } });
  const titleOf = async (number) => (await gitea.api("GET", `${issues}/${number}`).catch(() => ({}))).title;
  expect(await tenant.ok("GET", "/services/svc/reference?q=edit+issue")).toContain(
    "/repos/{owner}/{repo}/issues/{index}",
  );
  expect(await apiResult(tenant, { path: ISSUES, page_size: -1 })).toMatchObject({
    complete: true,
    row_count: 121,
  });

  const rename = (number) =>
    propose(tenant, {
      method: "PATCH",
      path: `/api/v1${issues}/${number}`,
      body: { title: "新标题", state: "closed" },
    });
  const paused = await rename(7);
  expect(paused.proposal.diff).toEqual([
    { field: "title", before: "Issue 7", after: "新标题" },
    { field: "state", before: "open", after: "closed" },
  ]);
  expect(await titleOf(7)).toBe("Issue 7");
  const { change_id } = await answer(tenant, paused);
  expect(await titleOf(7)).toBe("新标题");

  const stale = await rename(8);
  await gitea.api("PATCH", `${issues}/8`, { title: "A colleague's title" });
  expect((await answer(tenant, stale)).reason).toMatch(/Nothing was sent.*title/);
  expect(await titleOf(8)).toBe("A colleague's title");

  const undo = async (id) => answer(tenant, (await tenant.ok("POST", `/changes/${id}/undo`)).approval);
  await undo(change_id);
  expect(await gitea.api("GET", `${issues}/7`)).toMatchObject({ title: "Issue 7", state: "open" });

  // Gitea answers this with the issue itself, which no undo may delete.
  const dependency = await answer(
    tenant,
    await propose(tenant, {
      method: "POST",
      path: `${issues}/1/dependencies`,
      body: { owner: "ops", repo: "edited", index: 2 },
    }),
  );
  expect(await tenant.ok("GET", `/changes/${dependency.change_id}`)).toMatchObject({
    status: "applied",
    can_undo: false,
  });
  await undo(
    (
      await answer(
        tenant,
        await propose(tenant, { method: "PATCH", path: "/repos/ops/other", body: { name: "renamed" } }),
      )
    ).change_id,
  );
  expect((await gitea.api("GET", "/repos/ops/other")).name).toBe("other");

  const created = await answer(
    tenant,
    await propose(tenant, { method: "POST", path: issues, body: { title: "New" } }),
  );
  await gitea.api("POST", issues, { title: "A bystander" });
  await undo(created.change_id);
  expect([await titleOf(9), await titleOf(10)]).toEqual([undefined, "A bystander"]);
});

test("asking for a runner's registration token is a write, since Gitea makes one", async () => {
  const locked = await tenantOf(registration());
  for (const owner of [`${LAB}/actions`, "/user/actions", "/admin"])
    expect((await callService(locked, { path: `${owner}/runners/registration-token` })).status).toBe(
      "blocked",
    );
});
