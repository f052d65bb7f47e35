import { expect, test } from "vitest";
import { newOwner, otherServer } from "../cli/support.ts";
import { call, script } from "../support/scripted-model.ts";
import { newMember, newTenant, resultsOf } from "../support/tenant.ts";

const use = async (caller, agent, tool, args = {}) =>
  resultsOf(await caller.turn(script(call(tool, args), "ok"), { agent }))[0];

const statesOf = ({ checks }) => checks.map(({ part, state }) => `${part} ${state}`);

test("core finds a sound workspace healthy", async () => {
  const tenant = await newTenant();
  const checkup = await use(tenant, "core", "check_health");
  expect(statesOf(checkup)).toEqual(
    ["model", "credits", "database", "sandbox", "services", "manifests"].map((part) => `${part} ok`),
  );
});

test("the doctor names each fault with its fix", async () => {
  const { tenant, run } = await newOwner({ credits: 0, sample_data: false, private_network: true });
  const refusing = await otherServer((response) => response.writeHead(401).end("{}"));
  expect(statesOf(await tenant.ok("GET", "/doctor"))).toContain("credits failing");

  await tenant.ok("PUT", "/provider", {
    provider: "custom",
    model: "m",
    base_url: refusing.url,
    api_key: "wrong",
  });
  await tenant.ok("POST", "/services", {
    name: "crm",
    url: refusing.url,
    auth: { type: "bearer", secret: "old" },
  });
  const { code, stdout } = await run(["doctor"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/✗ model +The model provider refused the API key.*\n +Fix: .*Model page/);
  expect(stdout).toMatch(/✗ services +crm: It refused access.*\n +Fix: .*secret for crm/);
  expect(stdout).toMatch(/✓ credits/);
  expect(stdout).toContain(` ${(await tenant.ok("GET", "/agents")).length} agents and `);
});

test("errors, runs and usage are the whole team's for an admin, and only their own for a member", async () => {
  const tenant = await newTenant();
  const member = await newMember(tenant);
  const failed = await tenant.turn(script({ status: 400 }));
  await member.turn("/sql SELECT * FROM nowhere");
  const details = ({ rows }) => rows.map((row) => row[4]);

  expect(details(await use(tenant, "core", "list_errors"))).toEqual([
    expect.stringContaining("execute_sql (error): no such table"),
    expect.stringContaining("model_error"),
  ]);
  const theirs = await use(member, "core", "list_errors");
  expect([theirs.row_count, theirs.covers]).toEqual([1, expect.stringContaining("own activity")]);

  const outcomes = ({ rows }) => rows.map((row) => row[3]);
  expect(outcomes(await use(member, "admin", "list_runs"))).toEqual(["answered", "answered"]);
  expect(await use(tenant, "admin", "list_runs")).toMatchObject({ row_count: 5 });
  expect((await use(member, "admin", "read_audit_log", { run_id: failed.runId })).rows).toEqual([]);
  expect((await use(tenant, "admin", "read_audit_log", { run_id: failed.runId })).rows.at(-1)[1]).toBe(
    "run_failed",
  );

  expect((await use(member, "admin", "get_usage", { by: "member" })).rows).toHaveLength(1);
  expect((await use(tenant, "admin", "get_usage", { by: "member" })).rows).toHaveLength(2);
  expect(await use(member, "admin", "list_members")).toMatchObject({
    asker: { role: "member" },
    row_count: 2,
  });
});
