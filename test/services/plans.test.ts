import { mapValues, range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { call, script } from "../support/scripted-model.ts";
import { answer, propose, startDevices, startService, tenantWith } from "../support/service.ts";
import { decide, newMember, resultsOf } from "../support/tenant.ts";
import { applyPlan, handleOf, planCommand, proposePlan, refusalOf, startTracker } from "./plan-support.ts";

async function setUp(issues = 5, intercept = undefined) {
  const service = await startTracker(issues, intercept);
  const tenant = await tenantWith(service);
  const for_each = await handleOf(tenant, "/api svc /issues");
  const close = { method: "PATCH", path: "/issues/{{id}}", body: { state: "closed" }, for_each };
  return { service, tenant, for_each, close };
}

const planOf = (caller, { proposal }, query = "") => caller.ok("GET", `/plans/${proposal.id}${query}`);
const statusesIn = async (caller, paused) => (await planOf(caller, paused)).items.map(({ status }) => status);
const undoOf = (caller, { proposal }) => caller.ok("POST", `/plans/${proposal.id}/undo`);
const MILESTONE = { id: "m", method: "POST", path: "/milestones", body: { title: "Q1" } };

test("forty issues are closed through one review, and opened again through one more", async () => {
  const { service, tenant, close } = await setUp(40);
  const steps = [{ service: "svc", ...close }];
  const paused = await propose(tenant, script(call("propose_plan", { title: "Close all", steps }), "Done."), {
    agent: "infra",
  });
  expect(paused.actions).toMatchObject([{ description: "Close all (40 writes)", effect: "external" }]);
  expect(paused.proposal.plan.groups).toMatchObject([
    { text: "40 issues: state open → closed", can_undo: true },
  ]);
  expect(await planOf(tenant, paused, "?q=ISSUE%2017")).toMatchObject({
    status: "waiting",
    items: [{ number: 17, target: "issue #17, Issue 17", status: "pending", deferred: false }],
  });
  expect(await planOf(tenant, paused, "?limit=2&cursor=37")).toMatchObject({
    items: { length: 2 },
    next: "39",
  });
  expect(service.writes()).toEqual([]);

  const result = await applyPlan(tenant, paused);
  expect(result).toMatchObject({
    status: "success",
    plan_id: paused.proposal.id,
    applied: 40,
    failed: 0,
    skipped: 0,
  });
  expect((await tenant.ok("GET", `/results/${result.result_id}`)).row_count).toBe(40);
  expect(new Set(service.states())).toEqual(new Set(["closed"]));
  expect(
    await tenant.audit({ thread_id: paused.thread, event_type: "write_started", limit: 100 }),
  ).toHaveLength(40);

  const undo = await undoOf(tenant, paused);
  expect(undo.approval.action_requests).toMatchObject([
    {
      proposal: {
        undoes: paused.proposal.id,
        plan: { groups: [{ text: "40 issues: state closed → open" }] },
      },
    },
  ]);
  expect((await planOf(tenant, paused)).waiting_undo).toMatchObject({ approval_id: undo.approval.id });
  await applyPlan(tenant, undo);
  expect(new Set(service.states())).toEqual(new Set(["open"]));
  expect(service.writes()[40]).toEqual(["PATCH", "/issues/40", { state: "open" }]);
  expect((await tenant.ok("GET", "/changes?group=plan")).items).toMatchObject([
    { plan: { title: "Undo: Close all", status: "applied" } },
    { plan: { title: "Close all", status: "undone", undone: 40, can_undo: false, waiting_undo: null } },
  ]);
  expect((await tenant.request("POST", `/plans/${paused.proposal.id}/undo`)).status).toBe(409);
});

describe("placeholders", () => {
  test("a later step uses an earlier reply, and the review says what is not known yet", async () => {
    const { service, tenant, close } = await setUp(2);
    const paused = await proposePlan(tenant, MILESTONE, {
      ...close,
      body: { state: "closed", milestone: "{{steps.m.id}}" },
    });
    expect(paused.proposal.plan.groups[1]).toMatchObject({
      text: "2 issues: state open → closed, milestone none → (known after step m)",
      deferred: 2,
    });
    expect((await planOf(tenant, paused)).items[1]).toMatchObject({
      target: "issue #1, Issue 1",
      needs: [1],
      diff: [{ field: "state" }, { field: "milestone", after: "{{steps.m.id}}", known_after: "m" }],
    });
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 3 });
    expect(service.issues.get(2).milestone).toBe(5001);

    expect(await applyPlan(tenant, await undoOf(tenant, paused))).toMatchObject({ applied: 3 });
    expect([service.milestones.size, service.issues.get(2).milestone]).toEqual([0, null]);
  });

  test("steps that repeat for the same result are paired by row, in a path too", async () => {
    const { service, tenant, for_each } = await setUp(2);
    const paused = await proposePlan(
      tenant,
      { id: "c", method: "POST", path: "/comments", body: { issue: "{{ id }}" }, for_each },
      { method: "PATCH", path: "/comments/{{steps.c.id}}", body: { issue: "was {{id}}" }, for_each },
    );
    expect((await planOf(tenant, paused)).items[3]).toMatchObject({
      url: `${service.url}/comments/{{steps.c.id}}`,
      deferred: true,
      needs: [2],
    });
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 4 });
    expect(service.writes().slice(1, 3)).toEqual([
      ["POST", "/comments", { issue: 2 }],
      ["PATCH", "/comments/5001", { issue: "was 1" }],
    ]);
  });

  test("a value is one segment of a path, and is never expanded again", async () => {
    const service = await startService(({ method }) => method === "POST" && { id: "{{n}}" });
    const tenant = await tenantWith(service);
    const for_each = await handleOf(tenant, "/sql SELECT 'a/b?c#{{n}}' AS t, 7 AS n, '{{steps.a.id}}' AS s");
    const body = {
      n: "{{n}}",
      text: "{{t}} \\{{n}} {{ $labels.x }} {{other}}",
      s: "{{s}}",
      id: "{{steps.a.id}}",
    };
    const paused = await proposePlan(
      tenant,
      { id: "a", method: "POST", path: "/first" },
      { method: "POST", path: "/x/{{t}}", body, for_each },
    );
    expect(paused.proposal.unchecked).toContainEqual(
      expect.stringContaining("{{other}} in step 2 is no column"),
    );
    await applyPlan(tenant, paused);
    expect(service.writes()[1]).toEqual([
      "POST",
      "/x/a%2Fb%3Fc%23%7B%7Bn%7D%7D",
      { n: 7, text: "a/b?c#{{n}} {{n}} {{ $labels.x }} {{other}}", s: "{{steps.a.id}}", id: "{{n}}" },
    ]);
  });

  test("a cell takes the type that the description asks for, if nothing is lost", async () => {
    const types = {
      serial: "string",
      note: "string",
      on: "boolean",
      rank: ["integer", "null"],
      tags: "array",
    };
    const schema = { type: "object", properties: mapValues(types, (type) => ({ type })) };
    const post = { requestBody: { content: { "application/json": { schema } } } };
    const description = { openapi: "3.1.0", paths: { "/x": { post } } };
    const service = await startService(({ path, body }) => (path === "/openapi.json" ? description : body));
    const tenant = await tenantWith(service);
    const stepFor = async (rank) => ({
      method: "POST",
      path: "/x",
      body: mapValues(types, (_, name) => `{{${name}}}`),
      for_each: await handleOf(
        tenant,
        `/sql SELECT 12 serial, NULL note, 'Yes' "on", '${rank}' rank, '["a"]' tags`,
      ),
    });
    expect((await refusalOf(tenant, await stepFor("007"))).reason).toContain("body.rank: expected integer");
    await applyPlan(tenant, await proposePlan(tenant, await stepFor("7")));
    expect(service.writes()).toEqual([
      ["POST", "/x", { serial: "12", note: "", on: true, rank: 7, tags: ["a"] }],
    ]);
  });

  test("a write that has only values from a reply shows only those", async () => {
    const { tenant } = await setUp(1);
    const body = { links: { self: "{{steps.m.id}}" } };
    const paused = await proposePlan(tenant, MILESTONE, {
      method: "PATCH",
      path: "/milestones/{{steps.m.id}}",
      body,
    });
    expect((await planOf(tenant, paused)).items[1].diff).toEqual([
      { field: "links.self", after: "{{steps.m.id}}", known_after: "m" },
    ]);
  });

  test("a secret in a reply is not passed on, and a missing field stops the plan", async () => {
    const service = await startService(({ method }) => method === "POST" && { password: "made-up-8841" });
    const tenant = await tenantWith(service);
    for (const [field, cause] of [
      ["password", "a secret from an earlier reply"],
      ["constructor", 'no field "constructor"'],
    ]) {
      const use = { method: "POST", path: "/public", body: { text: `{{steps.a.${field}}}` } };
      const paused = await proposePlan(tenant, { id: "a", method: "POST", path: "/keys" }, use);
      expect(await applyPlan(tenant, paused)).toMatchObject({
        failed: 1,
        reason: expect.stringContaining(cause),
      });
    }
    expect(service.writes().map(([, path]) => path)).toEqual(["/keys", "/keys"]);
  });

  test("a secret that a person typed is sent, and shown nowhere", async () => {
    const { service, tenant } = await setUp(1);
    const paused = await proposePlan(tenant, {
      method: "POST",
      path: "/comments",
      body: { password: "made-up-77" },
    });
    const shown = [
      paused,
      await planOf(tenant, paused),
      await applyPlan(tenant, paused),
      await tenant.audit({}),
    ];
    expect(service.writes()[0][2]).toEqual({ password: "made-up-77" });
    expect(JSON.stringify([shown, await planOf(tenant, paused)])).not.toContain("made-up-77");
  });
});

describe("a plan is refused whole", () => {
  const patch = (more) => ({ method: "PATCH", path: "/devices/{{id}}/", body: { site: 2 }, ...more });
  const numbers = (count) =>
    `WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < ${count}) SELECT id FROM n`;

  test.each([
    ["one dry run fails", numbers(3), [patch()], /Write 3 \(step 1, row 3\): \/devices\/3\/ does not exist/],
    ["a body is invalid", numbers(1), [patch({ body: { status: "x" } })], /Write 1 .*status/],
    ["it has too many rows", numbers(1001), [patch()], /limit of 1,000 writes/],
    ["its steps together have too many", numbers(501), [patch(), patch()], /limit of 1,000 writes/],
    ["it has no rows", "SELECT 1 AS id WHERE 0", [patch()], /no writes/],
    [
      "a cell in the path is empty",
      "SELECT NULL AS id",
      [patch({ method: "DELETE" })],
      /\{\{id\}\} is empty/,
    ],
    ["a cell in the path is dots", "SELECT '..' AS id", [patch()], /cannot be part of a path/],
    ["the path names no column", "SELECT 1 AS ID", [patch()], /The columns are ID/],
    [
      "it uses a later reply",
      numbers(1),
      [patch({ body: { site: "{{steps.b.id}}" } }), patch({ id: "b" })],
      /earlier/,
    ],
    [
      "it holds a hidden secret",
      "SELECT 1 AS id, '[redacted]' AS p",
      [patch({ body: { name: "{{p}}" } })],
      /hidden secret/,
    ],
    [
      "it deletes one thing twice",
      "SELECT 1 AS id UNION ALL SELECT 1",
      [patch({ method: "DELETE", body: undefined })],
      /Write 1 deletes it already/,
    ],
  ])("if %s", async (_name, query, steps, cause) => {
    const service = await startDevices();
    const tenant = await tenantWith(service);
    const for_each = await handleOf(tenant, `/sql ${query}`);
    expect(await refusalOf(tenant, ...steps.map((step) => ({ ...step, for_each })))).toEqual({
      status: "error",
      reason: expect.stringMatching(cause),
    });
    expect([service.writes(), (await tenant.ok("GET", "/approvals")).items]).toEqual([[], []]);
  });

  test("if its handle is cut", async () => {
    const partial = ({ path }) => path === "/issues" && { count: 9, results: [{ id: 1 }] };
    const { tenant, close } = await setUp(5, partial);
    expect((await refusalOf(tenant, close)).reason).toContain("is cut");
  });

  test("if writes are locked, or one of its services is read-only", async () => {
    const { service, tenant, close } = await setUp();
    await tenant.ok("POST", "/services", { name: "other", url: service.url });
    expect(await refusalOf(tenant, close, { ...close, service: "other" })).toMatchObject({
      status: "blocked",
    });
    await tenant.ok("PATCH", "/settings", { enable_api_write: false });
    expect(await refusalOf(tenant, close)).toMatchObject({ status: "blocked" });
  });
});

describe("the review", () => {
  test("puts deletions and what cannot be undone first", async () => {
    const { tenant, close } = await setUp(3);
    const paused = await proposePlan(tenant, close, { method: "DELETE", path: "/issues/2" });
    expect(paused.proposal).toMatchObject({
      can_undo: false,
      plan: { groups: [{ text: "Delete issue #2, Issue 2", can_undo: false }, { count: 3 }] },
    });
  });

  test("lets rows be left out, with what depends on them", async () => {
    const { service, tenant, close } = await setUp(3);
    const assign = { method: "PATCH", path: "/issues/1", body: { milestone: "{{steps.m.id}}" } };
    const paused = await proposePlan(tenant, MILESTONE, close, assign);
    const stray = await tenant.request("POST", `/approvals/${paused.id}`, {
      type: "approve",
      leave_out: [6],
    });
    expect(stray.body.message).toContain("no write 6");
    for (const misplaced of [
      { type: "approve", leaveOut: [1] },
      { decisions: [{ type: "approve" }], leave_out: [1] },
    ])
      expect((await tenant.request("POST", `/approvals/${paused.id}`, misplaced)).status).toBe(422);
    expect(await applyPlan(tenant, paused, { leave_out: [1, 3] })).toMatchObject({
      status: "success",
      applied: 2,
      skipped: 3,
      left_out: 3,
    });
    expect([service.states(), service.milestones.size]).toEqual([["closed", "open", "closed"], 0]);
  });

  test("is an admin's, is hidden from others until approved, and comes again after an edit", async () => {
    const { service, tenant } = await setUp(2);
    const [member, other] = [await newMember(tenant), await newMember(tenant)];
    const paused = await proposePlan(member, MILESTONE);
    const path = `/plans/${paused.proposal.id}`;
    expect((await other.request("GET", path)).status).toBe(404);
    expect((await member.request("POST", `/approvals/${paused.id}`, { type: "approve" })).status).toBe(403);

    const args = { title: "Other", steps: [{ service: "svc", method: "DELETE", path: "/issues/1" }] };
    const edited = await answer(tenant, paused, {
      type: "edit",
      edited_action: { name: "propose_plan", args },
    });
    expect([edited.status, service.writes(), (await member.ok("GET", path)).status]).toEqual([
      "waiting",
      [],
      "discarded",
    ]);
    const [again] = (await tenant.ok("GET", "/approvals")).items;
    const { plan_id } = await answer(tenant, again);
    expect(await other.ok("GET", `/plans/${plan_id}`)).toMatchObject({
      status: "applied",
      approved_by: (await tenant.ok("GET", "/me")).user_id,
    });
  });

  test("is not told of a read that failed, and gives its thread its title", async () => {
    const { tenant } = await setUp(1);
    const api = (args) => ["api_request", { service: "svc", ...args }];
    const calls = [api({ path: "/nowhere" }), api({ method: "DELETE", path: "/issues/1" })];
    expect((await propose(tenant, script({ calls }))).actions[0].omitted).toBeUndefined();
    const { thread } = await proposePlan(tenant, MILESTONE);
    expect((await tenant.sdk.threads.get(thread)).metadata.title).toBe("Tidy up");
  });

  test("names the calls of a step that it lacks", async () => {
    const { tenant } = await setUp(40);
    const calls = range(1, 41).map((id) => [
      "api_request",
      { service: "svc", method: "PATCH", path: `/issues/${id}`, body: { state: "closed" } },
    ]);
    const { actions } = await propose(tenant, script({ calls }));
    expect(actions[0].omitted).toEqual([
      expect.stringMatching(/^8 more calls of this step are not in this review/),
    ]);
  });
});

describe("applying", () => {
  test("does not take its own changes for drift, and shows them in order", async () => {
    const { service, tenant, close } = await setUp(1);
    const paused = await proposePlan(
      tenant,
      close,
      { ...close, body: { title: "Renamed" } },
      { ...close, body: { state: "open" } },
    );
    expect((await planOf(tenant, paused)).items[2]).toMatchObject({
      deferred: true,
      diff: [{ field: "state", before: "closed", after: "open" }],
    });
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 3 });
    expect(await applyPlan(tenant, await undoOf(tenant, paused))).toMatchObject({ applied: 3 });
    expect(service.issues.get(1)).toMatchObject({ title: "Issue 1", state: "open" });
  });

  test("holds a write that is checked later to what the plan does not change", async () => {
    const { service, tenant, close } = await setUp(1);
    const paused = await proposePlan(tenant, MILESTONE, { ...close, body: { milestone: "{{steps.m.id}}" } });
    service.issues.get(1).milestone = 3;
    expect((await applyPlan(tenant, paused)).reason).toMatch(/has changed.*\(milestone\)/);
  });

  test.each([
    ["a field that it sets, and that was already so", { state: "closed" }, /\(state\)/],
    ["the target's name", { title: "Theirs" }, /\(name\)/],
  ])("and to %s", async (_name, theirs, cause) => {
    const { service, tenant, close } = await setUp(1);
    const paused = await proposePlan(tenant, MILESTONE, {
      ...close,
      body: { state: "open", milestone: "{{steps.m.id}}" },
    });
    Object.assign(service.issues.get(1), theirs);
    expect((await applyPlan(tenant, paused)).reason).toMatch(cause);
  });

  test("deletes what it has changed or emptied, unless someone else has added to it", async () => {
    const counting = (request, handle) => {
      const answered = handle(request);
      if (request.method === "PATCH") answered.edits = (answered.edits ?? 0) + 1;
      const open_issues = [...service.issues.values()].filter(({ milestone }) => milestone === 7).length;
      return answered?.id === 7 ? { ...answered, open_issues } : answered;
    };
    const { service, tenant } = await setUp(
      2,
      (request, handle) =>
        request.path !== "/issues" &&
        request.path !== "/" &&
        request.path.match(/^\/(issues|milestones)\//) &&
        counting(request, handle),
    );
    service.milestones.set(7, { id: 7, title: "Old" });
    service.issues.get(1).milestone = 7;
    const remove = (path) => ({ method: "DELETE", path });
    const paused = await proposePlan(
      tenant,
      { method: "PATCH", path: "/issues/1", body: { milestone: null } },
      remove("/milestones/7"),
      remove("/issues/1"),
      { method: "PATCH", path: "/issues/2", body: { state: "closed" } },
      remove("/issues/2"),
    );
    service.issues.get(2).notes = "Theirs";
    expect(await applyPlan(tenant, paused)).toMatchObject({
      applied: 4,
      reason: expect.stringMatching(/\(notes\)/),
    });
  });

  test("deletes a thing whose parts it has changed", async () => {
    const { service, tenant } = await setUp(1, ({ path, body }) => {
      if (path === "/issues/1/owner")
        return Object.assign(service.issues.get(1), { owner: body.name, events: 1 }) && body;
    });
    service.issues.get(1).events = 0;
    const own = { method: "POST", path: "/issues/1/owner", body: { name: "ops" } };
    expect(
      await applyPlan(tenant, await proposePlan(tenant, own, { method: "DELETE", path: "/issues/1" })),
    ).toMatchObject({
      applied: 2,
    });
  });

  const setState = (state) => ({ method: "PATCH", path: "/issues/1", body: { state } });
  const setMilestone = { method: "PATCH", path: "/issues/1", body: { milestone: 8 } };
  const dropMilestone = { method: "DELETE", path: "/milestones/7" };

  test.each([
    [
      "a field that it has set",
      [setState("review"), MILESTONE, setState("closed")],
      "issues",
      1,
      { state: "x" },
      "state",
    ],
    ["a name", [setState("review"), MILESTONE, setMilestone], "issues", 1, { title: "URGENT" }, "name"],
    [
      "a use of what it deletes",
      [dropMilestone, MILESTONE, setMilestone],
      "issues",
      1,
      { milestone: 99 },
      "milestone",
    ],
    [
      "what it has stopped using",
      [setMilestone, MILESTONE, dropMilestone],
      "milestones",
      7,
      { note: "x" },
      "note",
    ],
  ])("stops if someone changes %s meanwhile", async (_name, steps, kind, id, theirs, field) => {
    const { service, tenant } = await setUp(1, ({ method }) => {
      if (method === "POST") Object.assign(service[kind].get(id), theirs);
    });
    service.milestones.set(7, { id: 7, title: "Old" });
    service.issues.get(1).milestone = 7;
    const paused = await proposePlan(tenant, ...steps);
    expect(await applyPlan(tenant, paused)).toMatchObject({
      applied: 2,
      reason: expect.stringContaining(`(${field})`),
    });
    expect((await tenant.ok("GET", "/changes?group=plan&status=failed")).items).toHaveLength(1);
  });

  const atThird =
    (reply) =>
    ({ method, path }) =>
      method === "PATCH" && path === "/issues/3" && reply();

  test.each([
    [
      "a refusal",
      atThird(() => Response.json({ message: "It is locked" }, { status: 422 })),
      "failed",
      /It is locked/,
    ],
    ["a refusal inside a 200", atThird(() => ({ ok: false, error: "locked" })), "failed", /locked/],
    ["a lost reply", atThird(() => "drop"), "unknown", /Outcome unknown/],
    [
      "a write that is ignored",
      atThird(() => ({ ok: true })),
      "unverified",
      /state is "open" and not "closed"/,
    ],
  ])("stops at %s", async (_name, intercept, status, cause) => {
    const { service, tenant, close } = await setUp(5, intercept);
    const paused = await proposePlan(tenant, close);
    expect(await applyPlan(tenant, paused)).toMatchObject({
      status: "error",
      reason: expect.stringMatching(cause),
      applied: 2,
      [status]: 1,
      skipped: 2,
    });
    expect(await statusesIn(tenant, paused)).toEqual(["applied", "applied", status, "skipped", "skipped"]);
    expect(service.writes()).toHaveLength(3);
    expect(await applyPlan(tenant, await undoOf(tenant, paused))).toMatchObject({ applied: 2 });
  });

  test("stops at drift, and not at a change that the write does not touch", async () => {
    const { service, tenant, close } = await setUp();
    const paused = await proposePlan(tenant, close);
    service.issues.get(1).comments = 4;
    service.issues.get(2).state = "blocked";
    expect(await applyPlan(tenant, paused)).toMatchObject({ applied: 1, failed: 1, skipped: 3 });
    expect(service.writes()).toHaveLength(1);
  });

  test("goes on after a lost reply if the target shows the change", async () => {
    const lose = (request, handle) => request.method === "PATCH" && handle(request) && "drop";
    const { tenant, close } = await setUp(2, lose);
    expect(await applyPlan(tenant, await proposePlan(tenant, close))).toMatchObject({ applied: 2 });
  });

  test("waits when the service asks it to", async () => {
    const times = [];
    const limit = ({ method }) =>
      method === "PATCH" &&
      times.push(Date.now()) === 2 &&
      new Response(null, { status: 429, headers: { "retry-after": "1" } });
    const { service, tenant, close } = await setUp(3, limit);
    expect(await applyPlan(tenant, await proposePlan(tenant, close))).toMatchObject({
      applied: 3,
      failed: 0,
    });
    expect(times[2] - times[1]).toBeGreaterThanOrEqual(990);
    expect([service.states(), (await tenant.ok("GET", "/changes")).items.length]).toEqual([
      Array(3).fill("closed"),
      3,
    ]);
  });

  test.each([
    ["it is stopped", (tenant, { proposal }) => tenant.ok("POST", `/plans/${proposal.id}/stop`), "stopped"],
    [
      "its run is cancelled",
      (tenant, { thread }, run) => tenant.sdk.runs.cancel(thread, run, true),
      "stopped",
    ],
    ["writes are locked", (tenant) => tenant.ok("PATCH", "/settings", { enable_api_write: false }), "failed"],
    [
      "the service becomes read-only",
      (tenant) => tenant.ok("PATCH", "/services/svc", { readonly: true }),
      "failed",
    ],
  ])("shows progress, and sends no more once %s", async (_name, meanwhile, status) => {
    const held = Promise.withResolvers();
    const { service, tenant, close } = await setUp(
      5,
      atThird(() => held.promise),
    );
    const paused = await proposePlan(tenant, close);
    const { run_id } = await tenant.ok("POST", `/threads/${paused.thread}/runs`, decide({ type: "approve" }));
    await expect.poll(service.writes).toHaveLength(3);
    expect(await planOf(tenant, paused)).toMatchObject({
      status: "applying",
      counts: { applied: 2, sending: 1, pending: 2 },
    });
    await meanwhile(tenant, paused, run_id);
    held.resolve();
    await expect.poll(() => planOf(tenant, paused)).toMatchObject({ status, counts: { applied: 3 } });
    expect(resultsOf(await tenant.sdk.runs.join(paused.thread, run_id))[0]).toMatchObject({
      status: "error",
      plan_id: paused.proposal.id,
    });
    expect(service.states()).toEqual(["closed", "closed", "closed", "open", "open"]);
  });
});

describe("undoing a plan", () => {
  test("leaves what has changed again, and says so", async () => {
    const { service, tenant, close } = await setUp(3);
    const paused = await proposePlan(tenant, close);
    await applyPlan(tenant, paused);
    service.issues.get(2).state = "archived";
    const undo = await undoOf(tenant, paused);
    expect(undo.approval.action_requests[0].proposal.unchecked[0]).toMatch(/issue #2.*state changed again/);
    expect(await applyPlan(tenant, undo)).toMatchObject({ applied: 2, skipped: 1 });
    expect(service.states()).toEqual(["open", "archived", "open"]);
    expect(await planOf(tenant, paused)).toMatchObject({ status: "applied", undone: 2 });
  });

  test("keeps what a change that stays depends on, and has nothing to do for what the plan made and deleted", async () => {
    const { service, tenant, close } = await setUp(2);
    const paused = await proposePlan(
      tenant,
      MILESTONE,
      { ...close, body: { state: "closed", milestone: "{{steps.m.id}}" } },
      { id: "c", method: "POST", path: "/comments", body: { text: "Passing" } },
      { method: "DELETE", path: "/comments/{{steps.c.id}}" },
    );
    await applyPlan(tenant, paused);
    service.issues.get(2).state = "archived";
    expect(await applyPlan(tenant, await undoOf(tenant, paused))).toMatchObject({ applied: 1, skipped: 2 });
    expect([service.milestones.size, service.comments.size]).toEqual([1, 0]);
  });

  test("does not point a record at what stays deleted", async () => {
    const { service, tenant } = await setUp(1);
    service.milestones.set(7, { id: 7, title: "Old" });
    service.issues.get(1).milestone = 7;
    const clear = { method: "PATCH", path: "/issues/1", body: { milestone: null } };
    const paused = await proposePlan(tenant, clear, { method: "DELETE", path: "/milestones/7" });
    await applyPlan(tenant, paused);
    expect((await undoOf(tenant, paused)).reason).toMatch(/issue #1.*milestone #7, Old stays deleted/);
  });

  test("follows a record that it makes again to its new id", async () => {
    const service = await startDevices();
    const tenant = await tenantWith(service);
    service.devices.get(1).name = "\\{{steps.undo.id}}";
    const original = { ...service.devices.get(1) };
    const paused = await proposePlan(
      tenant,
      { method: "PATCH", path: "/devices/1/", body: { name: "gone", site: 2 } },
      { method: "DELETE", path: "/devices/1/" },
    );
    await applyPlan(tenant, paused);
    expect(await applyPlan(tenant, await undoOf(tenant, paused))).toMatchObject({ applied: 2, skipped: 0 });
    expect(service.devices.get(3)).toEqual(original);
  });

  test("and undoing that brings the plan back", async () => {
    const { service, tenant, close } = await setUp(2);
    const paused = await proposePlan(tenant, close);
    await applyPlan(tenant, paused);
    const { plan_id } = await applyPlan(tenant, await undoOf(tenant, paused));
    await applyPlan(tenant, await tenant.ok("POST", `/plans/${plan_id}/undo`));
    expect(service.states()).toEqual(["closed", "closed"]);
    expect(await planOf(tenant, paused)).toMatchObject({ status: "applied", undone: 0, can_undo: true });
  });
});

test("changes are filtered by text, status, plan, person and date", async () => {
  const { tenant, close } = await setUp(3);
  const paused = await propose(tenant, planCommand(close));
  await applyPlan(tenant, paused);
  const { change_id } = await answer(tenant, await propose(tenant, { ...MILESTONE, id: undefined }));
  await answer(tenant, (await tenant.ok("POST", `/changes/${change_id}/undo`)).approval);
  const countOf = async (query) => (await tenant.ok("GET", `/changes?${query}`)).items.length;
  const counts = {
    "group=plan": 3,
    "q=tidy": 3,
    "q=issue%202&group=plan": 1,
    "q=%25": 0,
    "status=undone": 1,
    "status=applied": 4,
    [`plan_id=${paused.proposal.id}`]: 3,
    "requested_by=nobody": 0,
    "since=2001-01-01&until=2001-01-02": 0,
    "since=2001-01-01T00:00:00%2B01:00": 5,
  };
  for (const [query, count] of Object.entries(counts)) expect(await countOf(query), query).toBe(count);
});
