import { range } from "es-toolkit";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { applyPlan, handleOf, proposePlan, refusalOf } from "../../services/plan-support.ts";
import { LONG } from "../../support/seed.ts";
import { startServer } from "../../support/server.ts";
import { answer, apiCommand, apiResult, propose, startService, tenantWith } from "../../support/service.ts";
import { decide, resultsOf } from "../../support/tenant.ts";
import { DEPLOY_PASSWORD, FILES, startGitea } from "./gitea.ts";
import { randomWritesTo } from "./gitea-random-writes.ts";
import { base64, COLLEAGUES, newRepository } from "./gitea-repository.ts";
import { holdsToTheWriteLaws, undoOf, writingTenantOf } from "./write-laws.ts";

const CONFIG = range(1, 101)
  .map((port) => `interface Gi0/${port}\n mtu 1500\n`)
  .join("");
const SETTINGS = `{\n    "hosts": ["r1"],\n    "password": "${DEPLOY_PASSWORD}"\n}\n`;
const JUMBO = [{ find: "Gi0/7\n mtu 1500", replace: "Gi0/7\n mtu 9000" }];
const JUMBO_PATCH = expect.stringContaining(" interface Gi0/7\n- mtu 1500\n+ mtu 9000\n");
const WITH_JUMBO = CONFIG.replace(JUMBO[0].find, JUMBO[0].replace);

let gitea;
let tenant;
let lab;
const registration = (secret = gitea.token) => ({ url: gitea.url, auth: { secret } });
const call = (method, rest, body, { path } = lab) => ({ method, path: path + rest, body });
/** Approving in the thread gives the whole result, as the model sees it. */
const approve = (paused, caller = tenant) => applyPlan(caller, paused);
const send = async (args) => approve(await propose(tenant, args));
const undo = async ({ change_id }) => answer(tenant, (await undoOf(tenant, change_id)).approval);
const refusal = async (args) => (await apiResult(tenant, args))?.reason;
const writesOf = async ({ proposal }) => (await tenant.ok("GET", `/plans/${proposal.id}`)).items;
const undoPlan = async ({ proposal }) =>
  applyPlan(tenant, await tenant.ok("POST", `/plans/${proposal.id}/undo`));
const newIssue = async (fields) =>
  `/issues/${(await lab.api("POST", "/issues", { title: "Fix the login", ...fields })).number}`;

beforeAll(async () => {
  gitea = await startGitea(async () => {});
  for (const name of COLLEAGUES) gitea.addUser(name);
  tenant = await writingTenantOf(registration());
  const files = { ...FILES, "r1.cfg": CONFIG, "settings.json": SETTINGS };
  lab = await newRepository(gitea, "lab", { issues: 1, files });
});
afterAll(() => gitea?.dispose());

holdsToTheWriteLaws(async () => ({ registration: registration(), write: await randomWritesTo(gitea) }));

describe("an issue", () => {
  test("is named in words, and an undo clears its assignee and milestone though it has a new comment", async () => {
    const issue = await newIssue();
    const { id } = await lab.api("POST", "/milestones", { title: "Spring" });
    const paused = await propose(tenant, call("PATCH", issue, { assignee: "amy", milestone: id }));
    expect(paused.proposal).toMatchObject({
      target: `issue #${issue.split("/")[2]}, Fix the login`,
      can_undo: true,
      diff: [
        { field: "assignees", before: [], after: ["Amy"] },
        { field: "milestone", before: null, after: id, in_words: { after: "Spring" } },
      ],
    });
    await lab.api("POST", `${issue}/comments`, { body: "Me too." });
    await lab.api("PATCH", issue, { body: "More detail." });
    expect(await undo(await approve(paused))).toMatchObject({ change_status: "applied" });
    expect(await lab.get(issue)).toMatchObject({ assignees: null, milestone: null, body: "More detail." });
  });

  test("is not sent what Gitea would ignore or refuse", async () => {
    const issue = await newIssue({ assignees: ["zed"] });
    await lab.api("POST", `${issue}/dependencies`, { owner: "ops", repo: "lab", index: 1 });
    for (const [args, why] of [
      [call("PATCH", issue, { labels: [1] }), /ignore labels.*POST .*issues\/\d+\/labels/],
      [call("PATCH", issue, { title: "" }), /title.*empty/],
      [call("PATCH", issue, { assignees: null }), /"assignees": \[\]/],
      [call("PATCH", issue, { assignees: ["nobody"] }), /cannot be assigned.*Amy, ops, zed/],
      [call("PATCH", issue, { title: "Half", state: "closed" }), /depends on ops\/lab#1/],
      [call("POST", "/issues", { title: "New", milestone: 999 }), /Milestone 999 .*does not exist/],
      [call("POST", `${issue}/labels`, { labels: ["nope"] }), /no label "nope"/],
      [call("PATCH", "", { default_branch: "nope" }), /branch nope .*does not exist/],
      [call("PATCH", "", { default_branch: "nope", private: true }), /in a write of its own/],
      [call("DELETE", "/branches/main"), /default branch/],
      [call("POST", "/pulls", { title: "T", head: "nope", base: "main" }), /branch nope .*does not exist/],
    ])
      expect(await refusal(args), JSON.stringify(args)).toMatch(why);
  });

  test("that is new is deleted by an undo unless it was edited, and closed if the token may not delete it", async () => {
    const made = await send(call("POST", "/issues", { title: "New" }));
    await lab.api("PATCH", `/issues/${made.data.number}`, { body: "A colleague's words" });
    expect((await undoOf(tenant, made.change_id)).reason).toMatch(/body changed again/);

    const other = await writingTenantOf(registration(gitea.newToken("write:issue", "zed")));
    const paused = await propose(other, call("POST", "/issues", { title: "Theirs", assignees: ["zed"] }));
    expect(paused.proposal).toMatchObject({
      can_undo: true,
      undo_note: expect.stringContaining("closes it"),
    });
    const { change_id, data } = await approve(paused, other);
    expect(await answer(other, (await undoOf(other, change_id)).approval)).toMatchObject({
      change_status: "applied",
    });
    expect((await lab.get(`/issues/${data.number}`)).state).toBe("closed");
  });

  test("takes its organisation's labels, and one that a plan makes", async () => {
    await gitea.api("POST", "/orgs", { username: "noc" });
    const { id } = await gitea.api("POST", "/orgs/noc/labels", { name: "urgent", color: "#ee0701" });
    const repo = await newRepository(gitea, "core", { owner: "noc", issues: 1 });
    const bug = await repo.api("POST", "/labels", { name: "bug", color: "#ee0701" });
    const add = (name) => call("POST", "/issues/1/labels", { labels: [name] }, repo);
    const paused = await proposePlan(
      tenant,
      add("urgent"),
      add("bug"),
      call("POST", "/labels", { name: "new", color: "#abc" }, repo),
      add("new"),
    );
    expect((await writesOf(paused))[1].diff).toEqual([
      {
        field: "labels",
        before: [id],
        after: [id, bug.id],
        in_words: { before: "urgent", after: "urgent, bug" },
      },
    ]);
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 4 });
    expect(await repo.get("/issues/1/labels")).toHaveLength(3);
    expect(await undoPlan(paused)).toMatchObject({ applied: 4 });
    expect([await repo.get("/issues/1/labels"), await repo.get("/labels")]).toEqual([[], [bug]]);
  });
});

test("a plan's own deletions are no drift for its later writes", async () => {
  const [label, milestone, next] = [
    await lab.api("POST", "/labels", { name: "old", color: "#ee0701" }),
    await lab.api("POST", "/milestones", { title: "Old" }),
    await lab.api("POST", "/milestones", { title: "Next" }),
  ];
  const issue = await newIssue({ labels: [label.id], milestone: milestone.id });
  const paused = await proposePlan(
    tenant,
    call("DELETE", `/labels/${label.id}`),
    call("DELETE", "/milestones/Old"),
    call("DELETE", `${issue}/labels`),
    call("PATCH", issue, { milestone: next.id }),
  );
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 4, failed: 0 });
});

test("40 issues go into a new milestone and are closed, with one review and one undo", async () => {
  const repo = await newRepository(gitea, "infra", { issues: 40 });
  const for_each = await handleOf(tenant, apiCommand({ path: `${repo.path}/issues`, page_size: -1 }));
  const paused = await proposePlan(
    tenant,
    { id: "m", ...call("POST", "/milestones", { title: "Q1" }, repo) },
    {
      ...call("PATCH", "/issues/{{number}}", { state: "closed", milestone: "{{steps.m.id}}" }, repo),
      for_each,
    },
  );
  expect(paused.proposal.plan.groups).toMatchObject([
    { text: "Create milestone Q1", can_undo: true },
    { text: "40 issues: state open → closed, milestone none → (known after step m)", can_undo: true },
  ]);
  expect((await writesOf(paused))[1].target).toBe("issue #40, Issue 40");
  const states = async () =>
    (await repo.get("/issues?state=all&limit=50")).map(({ state, milestone }) => [state, milestone?.title]);
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 41, failed: 0 });
  expect(await states()).toEqual(range(40).map(() => ["closed", "Q1"]));
  expect(await undoPlan(paused)).toMatchObject({ applied: 41, failed: 0 });
  expect(await states()).toEqual(range(40).map(() => ["open", undefined]));
  expect(await repo.get("/milestones?state=all")).toEqual([]);
});

describe("a file", () => {
  test.each([
    ["find and replace", "PATCH", { edits: JUMBO }],
    ["base64", "PUT", { content: base64(WITH_JUMBO) }],
  ])("changed by %s shows a text diff, and no base64 is kept", async (_how, method, body) => {
    const paused = await propose(
      tenant,
      call(method, "/contents/r1.cfg", { ...body, message: "Jumbo frames" }),
    );
    expect(paused.proposal).toMatchObject({ target: "file r1.cfg in ops/lab, on main", can_undo: true });
    expect(paused.proposal.diff).toEqual([{ field: "text", patch: JUMBO_PATCH }]);
    const result = await approve(paused);
    expect(result).toMatchObject({ change_status: "applied", changed: paused.proposal.diff });
    expect(await lab.textOf("r1.cfg")).toBe(WITH_JUMBO);
    expect(result.data.commit.message).toBe("Jumbo frames\n");
    const change = await tenant.ok("GET", `/changes/${result.change_id}`);
    expect(JSON.stringify([result, change])).not.toContain(base64(CONFIG).slice(0, 40));
    await undo(result);
    expect(await lab.textOf("r1.cfg")).toBe(CONFIG);
  });

  test("keeps its byte-order mark, its line ends and its lack of a last one", async () => {
    await lab.commit({ "dos.txt": "\ufeffZürich\r\nmtu 1500\r\n机房" });
    await send(
      call("PATCH", "/contents/dos.txt", {
        edits: [{ find: "ich\nmtu 1500", replace: "ich\n$&\nmtu 9000" }],
      }),
    );
    expect(await lab.bytesOf("dos.txt")).toEqual(Buffer.from("\ufeffZürich\r\n$&\r\nmtu 9000\r\n机房"));
  });

  test.each([
    ["deploy/app.env", FILES["deploy/app.env"], "db.example", "DB_PASSWORD="],
    ["settings.json", SETTINGS, "r1", '"password": "'],
  ])("%s keeps its secret, which no edit shows or tests a guess at", async (file, text, host, lead) => {
    const edit = (find, replace) => call("PATCH", `/contents/${file}`, { edits: [{ find, replace }] });
    const paused = await propose(tenant, edit(host, "r2"));
    const result = await approve(paused);
    expect(await lab.textOf(file)).toBe(text.replace(host, "r2"));
    const { approval } = await undoOf(tenant, result.change_id);
    const shown = [
      paused,
      result,
      approval,
      await answer(tenant, approval),
      await tenant.ok("GET", `/changes/${result.change_id}`),
    ];
    expect(JSON.stringify(shown)).not.toContain(DEPLOY_PASSWORD);
    expect(await lab.textOf(file)).toBe(text);

    const [right, wrong] = [await refusal(edit(`${lead}made`, "")), await refusal(edit(`${lead}nope`, ""))];
    expect([right, wrong]).toEqual([expect.stringContaining("never matches a hidden secret"), right]);
    expect(await refusal(edit(lead, lead.replace(/password/i, "colour")))).toMatch(/no longer be hidden/);
  });

  test("is not edited by guesswork", async () => {
    const edit = (file, find, more) =>
      call("PATCH", `/contents/${file}`, { edits: [{ find, replace: "x" }], ...more });
    for (const [args, why] of [
      [edit("r1.cfg", "mtu 1500"), /100 times \(line 2, 4.*"all": true/],
      [edit("r1.cfg", "Gi0/7\nmtu 1500"), /only in spaces.*line 13/],
      [edit("r1.cfg", "vlan"), /is not in r1.cfg/],
      [edit("logo.png", "PNG"), /binary/],
      [edit("old.txt", "rich"), /not UTF-8/],
      [edit("deploy", "x"), /folder/],
      [edit("nope.cfg", "x"), /does not exist.*POST/],
      [edit("README.md", "Lab", { branch: "nope" }), /branch nope .*does not exist/],
      [edit("README.md", "Lab", { sha: "0".repeat(40) }), /has changed/],
      [{ ...edit("README.md", "Lab"), params: { ref: "main" } }, /"branch"/],
      [call("POST", "/contents/README.md", { text: "x" }), /exists already/],
      [call("PUT", "/contents/README.md", { content: "not base64!" }), /not base64/],
    ])
      expect(await refusal(args), JSON.stringify(args)).toMatch(why);
  });

  test("that a colleague has changed is neither written nor put back", async () => {
    await lab.commit({ "ntp.cfg": "server a\n" });
    const edit = call("PATCH", "/contents/ntp.cfg", {
      edits: [{ find: "server", replace: "peer", all: true }],
    });
    const stale = await propose(tenant, edit);
    await lab.commit({ "ntp.cfg": "server a\nserver b\n" });
    expect((await answer(tenant, stale)).reason).toMatch(/Nothing was sent.*text/);
    const { change_id } = await send(edit);
    await lab.commit({ "ntp.cfg": "peer c\n" });
    expect((await undoOf(tenant, change_id)).reason).toMatch(/text changed again/);
  });

  test("that is binary can still be uploaded, and its deletion cannot be undone", async () => {
    await send(call("POST", "/contents/new.png", { content: base64(FILES["logo.png"]) }));
    expect(await lab.bytesOf("new.png")).toEqual(FILES["logo.png"]);
    const paused = await propose(tenant, call("DELETE", "/contents/new.png"));
    expect(paused.proposal.can_undo).toBe(false);
    expect(await approve(paused)).toMatchObject({ change_status: "applied", can_undo: false });
  });

  test("can be edited by an agent that searches the reference", async () => {
    expect(await tenant.ok("GET", "/services/svc/reference?q=update+file")).toContain('{"edits": [{"find"');
  });
});

describe("a pull request as one plan", () => {
  const edit = (edits, more) => call("PATCH", "/contents/r1.cfg", { edits, ...more });
  const open = (head) => call("POST", "/pulls", { title: "Jumbo frames", head, base: "main" });
  const branch = (new_branch_name) => call("POST", "/branches", { new_branch_name });
  const describe7 = [{ find: " mtu 9000", replace: " mtu 9000\n description Storage" }];
  const DESCRIBED = WITH_JUMBO.replace(describe7[0].find, describe7[0].replace);

  test.each([
    ["three steps", "net/a", (name) => [branch(name), edit(JUMBO, { branch: name })], WITH_JUMBO],
    ["two steps", "b", (name) => [edit(JUMBO, { new_branch: name })], WITH_JUMBO],
    [
      "two edits",
      "c",
      (name) => [edit(JUMBO, { new_branch: name }), edit(describe7, { branch: name })],
      DESCRIBED,
    ],
  ])(
    "in %s shows its diff before the branch exists, and is undone whole",
    async (_how, name, steps, text) => {
      const all = [...steps(name), open(name)];
      const paused = await proposePlan(tenant, ...all);
      const writes = await writesOf(paused);
      const patches = writes.flatMap(({ diff }) => diff.flatMap(({ patch }) => patch ?? []));
      const second =
        text === DESCRIBED ? [expect.stringContaining("  mtu 9000\n+ description Storage\n")] : [];
      expect(patches).toEqual([JUMBO_PATCH, ...second]);
      expect(writes.map(({ can_undo }) => can_undo)).toEqual(all.map(() => true));
      expect(await lab.branches()).not.toContain(name);

      await lab.commit({ "unrelated.txt": name });
      expect(await applyPlan(tenant, paused)).toMatchObject({ applied: all.length, failed: 0 });
      expect([await lab.textOf("r1.cfg", name), await lab.textOf("r1.cfg")]).toEqual([text, CONFIG]);
      const [{ number, head }] = await lab.get("/pulls?state=open");
      expect(head.ref).toBe(name);

      expect(await undoPlan(paused)).toMatchObject({ applied: all.length, failed: 0 });
      expect((await lab.get(`/pulls/${number}`)).state).toBe("closed");
      expect(await lab.branches()).not.toContain(name);
    },
  );

  test("is refused whole if an edit would fail on the branch that it makes", async () => {
    const { reason } = await refusalOf(tenant, branch("d"), edit(describe7, { branch: "d" }), open("d"));
    expect(reason).toMatch(/Write 2.*is not in r1.cfg/);
    const twice = await refusalOf(
      tenant,
      edit(JUMBO, { new_branch: "d" }),
      edit(describe7, { new_branch: "d" }),
    );
    expect(twice.reason).toMatch(/Write 2.*made by an earlier write/);
  });

  test("stops if the file has changed since the review", async () => {
    await lab.commit({ "motd.txt": "Hello\n" });
    const paused = await proposePlan(
      tenant,
      branch("e"),
      call("PUT", "/contents/motd.txt", { text: "Bye\n", branch: "e" }),
    );
    await lab.commit({ "motd.txt": "Hello, all\n" });
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 1, failed: 1 });
    expect(await lab.textOf("motd.txt", "e")).toBe("Hello, all\n");
  });

  test("of two edits is undone by a write that names its branch", async () => {
    const second = call("POST", "/contents/two.txt", { text: "Two\n", branch: "two" });
    const paused = await proposePlan(tenant, edit(JUMBO, { new_branch: "two" }), second);
    await applyPlan(tenant, paused);
    const undoing = await tenant.ok("POST", `/plans/${paused.proposal.id}/undo`);
    expect((await writesOf(undoing.approval.action_requests[0])).at(-1)).toMatchObject({
      action: "delete",
      target: expect.stringMatching(/^branch two/),
    });
    expect(await applyPlan(tenant, undoing)).toMatchObject({ applied: 2 });
    expect(await lab.branches()).not.toContain("two");
  });

  test("keeps a branch that a colleague has pushed to", async () => {
    const paused = await proposePlan(tenant, edit(JUMBO, { new_branch: "f" }), open("f"));
    await applyPlan(tenant, paused);
    await lab.commit({ "theirs.txt": "Work\n" }, { branch: "f" });
    expect(await undoPlan(paused)).toMatchObject({ applied: 1, skipped: 1 });
    expect(await lab.branches()).toContain("f");
  });

  test("takes its branch and its text from earlier replies, and is merged", async () => {
    const paused = await proposePlan(
      tenant,
      { id: "b", ...branch("g") },
      call("POST", "/contents/g.txt", { text: "On {{steps.b.name}}\n", branch: "{{steps.b.name}}" }),
      { id: "p", ...open("{{steps.b.name}}") },
      call("POST", "/pulls/{{steps.p.number}}/merge", { Do: "squash" }),
    );
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 4, failed: 0 });
    expect(await lab.textOf("g.txt")).toBe("On g\n");
  });

  test("is not merged with a commit that came after the review", async () => {
    await lab.commit({ "h.txt": "1\n" }, { new_branch: "h" });
    const { number } = await lab.api("POST", "/pulls", open("h").body);
    const paused = await propose(tenant, call("POST", `/pulls/${number}/merge`, { Do: "merge" }));
    expect(paused.proposal.can_undo).toBe(false);
    await lab.commit({ "h.txt": "2\n" }, { branch: "h" });
    expect((await approve(paused)).reason).toMatch(/Nothing was sent.*head/);
  });
});

describe("a write that rests on earlier ones", () => {
  const branch = (new_branch_name) => ({ id: "b", ...call("POST", "/branches", { new_branch_name }) });
  const issue = () => ({ id: "i", ...call("POST", "/issues", { title: "Track it" }) });
  const open = (head, more) => call("POST", "/pulls", { title: "Ship it", head, base: "main", ...more });
  const merge = (number) => call("POST", `/pulls/${number}/merge`, { Do: "merge" });
  const onB = { branch: "{{steps.b.name}}" };

  test.each([
    ["branch", () => branch("p1"), "PUT", { text: "b\n", ...onB }, "-a\n+b"],
    [
      "branch, with edits,",
      () => branch("p2"),
      "PATCH",
      { edits: [{ find: "a", replace: "b" }], ...onB },
      "-a\n+b",
    ],
    ["text", issue, "PUT", { text: "#{{steps.i.number}}\n" }, "-a\n+#{{steps.i.number}}"],
    ["edit", issue, "PATCH", { edits: [{ find: "a", replace: "#{{steps.i.number}}" }] }, undefined],
  ])(
    "whose %s comes from a reply is held to the file as it is",
    async (_what, first, method, body, patch) => {
      await lab.commit({ "held.txt": "a\n" });
      const plan = () => proposePlan(tenant, first(), call(method, "/contents/held.txt", body));
      const paused = await plan();
      const [, write] = await writesOf(paused);
      expect(write).toMatchObject({ action: "update", can_undo: true });
      if (patch) expect(write.diff.find(({ field }) => field === "text").patch).toContain(patch);
      await lab.commit({ "held.txt": "a\nmine\n" });
      expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 1, failed: 1 });
      if (body.branch) await lab.api("DELETE", `/branches/${first().body.new_branch_name}`);
      expect(await applyPlan(tenant, await plan())).toMatchObject({ applied: 2, failed: 0 });
    },
  );

  test("is refused if its branch could be either of two", async () => {
    const other = call("POST", "/branches", { new_branch_name: "p4" });
    const put = call("PUT", "/contents/README.md", { text: "x", ...onB });
    expect((await refusalOf(tenant, branch("p3"), other, put)).reason).toMatch(/Write the branch's name out/);
  });

  test("shows the labels that a new one replaces, and keeps a colleague's", async () => {
    const label = (name) => lab.api("POST", "/labels", { name, color: "#abc" });
    const [was, theirs] = [await label("was"), await label("theirs")];
    const path = `${await newIssue({ labels: [was.id] })}/labels`;
    const plan = (name, ...more) =>
      proposePlan(
        tenant,
        call("POST", "/labels", { name, color: "#abc" }),
        call("PUT", path, { labels: [name] }),
        ...more,
      );
    const paused = await plan("fresh");
    expect((await writesOf(paused))[1]).toMatchObject({
      diff: [{ field: "labels", in_words: { before: "was", after: "fresh" } }],
      unchecked: [],
    });
    await lab.api("POST", path, { labels: [theirs.id] });
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 1, failed: 1 });
    expect(await lab.get(path)).toHaveLength(2);
    const again = await plan("fresher", call("POST", path, { labels: ["was"] }));
    expect(await applyPlan(tenant, again)).toMatchObject({ applied: 3, failed: 0 });
  });

  test.each([
    ["k1", false, { applied: 4, failed: 0 }],
    ["k2", true, { applied: 3, failed: 1 }],
  ])(
    "is named though its target has no number, and merges %s only as reviewed",
    async (head, pushes, result) => {
      await lab.commit({ [`${head}.txt`]: "1\n" }, { new_branch: head });
      const paused = await proposePlan(
        tenant,
        issue(),
        call("POST", "/issues/{{steps.i.number}}/labels", { labels: [] }),
        { id: "p", ...open(head, { body: "See #{{steps.i.number}}" }) },
        merge("{{steps.p.number}}"),
      );
      const [, labelling, , merging] = await writesOf(paused);
      expect(labelling).toMatchObject({ action: "update", target: "issue {{steps.i.number}}, Track it" });
      expect(merging).toMatchObject({
        action: "update",
        target: "pull request {{steps.p.number}}, Ship it",
        diff: [{ field: "merged", after: true }],
        can_undo: false,
      });
      if (pushes) await lab.commit({ [`${head}.txt`]: "2\n" }, { branch: head });
      expect(await applyPlan(tenant, paused)).toMatchObject(result);
      expect(await lab.textOf(`${head}.txt`)).toBe(pushes ? undefined : "1\n");
    },
  );

  test.each([
    ["m1", false, { applied: 4, failed: 0 }],
    ["m2", true, { applied: 3, failed: 1 }],
  ])("merges the plan's own commits to %s, and nobody else's", async (head, pushes, result) => {
    const files = { [`${head}/a/b.txt`]: "1\n", [`${head}/a.txt`]: "1\n", [`${head}/old/c.txt`]: "1\n" };
    await lab.commit(files, { new_branch: head });
    const { number } = await lab.api("POST", "/pulls", open(head).body);
    const paused = await proposePlan(
      tenant,
      call("PUT", `/contents/${head}/a/b.txt`, { text: "2\n", branch: head }),
      call("POST", `/contents/${head}/new/ü.txt`, { text: "2\n", branch: head }),
      call("DELETE", `/contents/${head}/old/c.txt`, { branch: head }),
      merge(number),
    );
    if (pushes) await lab.commit({ [`${head}/a.txt`]: "2\n" }, { branch: head });
    expect(await applyPlan(tenant, paused)).toMatchObject(result);
    expect(await lab.textOf(`${head}/a/b.txt`)).toBe(pushes ? undefined : "2\n");
  });

  test("moves an issue out of a milestone whether or not that is deleted first", async () => {
    for (const [more, applied] of [
      [{}, 2],
      [{ leave_out: [1] }, 1],
    ]) {
      const [gone, next] = [
        await lab.api("POST", "/milestones", { title: `Gone ${applied}` }),
        await lab.api("POST", "/milestones", { title: `Next ${applied}` }),
      ];
      const move = call("PATCH", await newIssue({ milestone: gone.id }), { milestone: next.id });
      const paused = await proposePlan(tenant, call("DELETE", `/milestones/${gone.id}`), move);
      expect(await applyPlan(tenant, paused, more)).toMatchObject({ applied, failed: 0 });
    }
  });
});

test("a review tells of issues that words close, and of a change to line ends alone", async () => {
  await lab.commit({ "ends.txt": "a\r\nb\r\n" });
  const paused = await proposePlan(
    tenant,
    call("PUT", "/contents/ends.txt", { text: "a\nb\n", message: "Fixes #1, see #2", new_branch: "ends" }),
    call("POST", "/pulls", { title: "Ends", body: "closes: #2", head: "ends", base: "main" }),
  );
  expect((await writesOf(paused)).map(({ unchecked }) => unchecked.join(" "))).toEqual([
    expect.stringMatching(/line ends of ends.txt change, from CRLF to LF.*close #1 once it is on main/),
    expect.stringContaining("close #2 when it is merged"),
  ]);
});

test("undoing the retirement of a label puts it back on its issue, under its new id", async () => {
  const { id } = await lab.api("POST", "/labels", { name: "retired", color: "#00aabb" });
  const issue = await newIssue({ labels: [id] });
  const paused = await proposePlan(
    tenant,
    call("DELETE", `${issue}/labels/${id}`),
    call("DELETE", `/labels/${id}`),
  );
  expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 2 });
  expect(await undoPlan(paused)).toMatchObject({ applied: 2 });
  expect((await lab.api("GET", issue)).labels).toMatchObject([{ name: "retired" }]);
});

// A plan takes some time to resume, so this is in the long form only.
test.runIf(LONG)(
  "a plan goes on after kill -9, though the edit that Gitea had made no longer matches",
  async () => {
    await lab.commit({ "crash.cfg": "mtu 1500\n" });
    const commit = Promise.withResolvers();
    const proxy = await startService(async ({ method, path, search, body }) => {
      const headers = { authorization: `token ${gitea.token}`, "content-type": "application/json" };
      const reply = await fetch(gitea.url + path + search, { method, headers, body: JSON.stringify(body) });
      return method === "PUT" ? new Promise(commit.resolve) : reply;
    });
    const server = await startServer();
    onTestFinished(() => server.dispose());
    const caller = await tenantWith(proxy, { preset: "gitea" }, server);
    const { thread } = await proposePlan(
      caller,
      call("PATCH", "/contents/crash.cfg", { edits: [{ find: "1500", replace: "9000" }] }),
      call("POST", "/issues/1/comments", { body: "Done." }),
    );
    const { run_id } = await caller.ok("POST", `/threads/${thread}/runs`, decide({ type: "approve" }));
    await commit.promise;
    await server.crash();
    await server.start();
    expect(resultsOf(await caller.sdk.runs.join(thread, run_id)).at(-1)).toMatchObject({
      applied: 2,
      failed: 0,
    });
    expect(proxy.writes().map(([method]) => method)).toEqual(["PUT", "POST"]);
  },
);
