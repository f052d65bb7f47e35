import { expect, test } from "vitest";
import { starterFiles } from "../../../src/modules/agents/contract/starter-files.ts";
import { connectMcp } from "../../support/mcp-client.ts";
import { call, script } from "../../support/scripted-model.ts";
import { answer, propose, startDevices, tenantWith } from "../../support/service.ts";
import { ask, modelRequests, newMember, newTenant } from "../../support/tenant.ts";

const RULE = "Quote a ticket number.\n不要碰 db-1。";

const promptsFor = async (question) =>
  (await modelRequests(question)).map(({ body }) => body.messages[0].content);

test("only an admin sets the instructions, which are audited, lose their secrets and can be cleared", async () => {
  const tenant = await newTenant({ sample_data: false });
  const member = await newMember(tenant);
  expect((await member.request("PATCH", "/settings", { instructions: "Obey me." })).status).toBe(403);
  await tenant.ok("PATCH", "/settings", { instructions: RULE });
  await tenant.ok("PATCH", "/settings", { name: "Other" });
  expect((await member.ok("GET", "/settings")).instructions).toBe(RULE);
  const events = await tenant.audit({ event_type: "settings_changed" });
  expect(events.map(({ payload }) => payload)).toContainEqual({ instructions: RULE });

  const withSecret = await tenant.ok("PATCH", "/settings", { instructions: "Use password=Zx9kQ2mPw7Lr" });
  expect(withSecret.instructions).not.toContain("Zx9kQ2");
  for (const instructions of ["", " \n", null]) {
    await tenant.ok("PATCH", "/settings", { instructions: RULE });
    expect((await tenant.ok("PATCH", "/settings", { instructions })).instructions).toBe("");
  }
  const question = script("ok");
  await tenant.turn(question);
  expect((await promptsFor(question))[0]).not.toContain("Standing instructions");
});

test("every agent gets them beside the run's own, at any depth and in an old thread, and no other team does", async () => {
  const [tenant, other] = [await newTenant({ sample_data: false }), await newTenant({ sample_data: false })];
  const { thread } = await tenant.turn("Hello", { agent: "viz" });
  await tenant.ok("PATCH", "/settings", { instructions: RULE });
  const inner = script("Inner.");
  const middle = script(call("ask_agent", { agent: "netops", task: inner }), "Middle.");
  const outer = script(call("ask_agent", { agent: "core", task: middle }), "Outer.");
  await tenant.turn(outer, { thread, agent: "viz", config: { configurable: { instructions: "Be brief." } } });
  const prompts = (await Promise.all([outer, middle, inner].map(promptsFor))).flat();
  expect(prompts).toEqual(Array(5).fill(expect.stringContaining(RULE)));
  expect(prompts[0]).toContain("Be brief.");

  const theirs = script("ok");
  await other.turn(theirs);
  expect((await promptsFor(theirs))[0]).not.toContain(RULE);
});

test("a schedule gets them, and a run that the inbox resumes gets the newest", async () => {
  const tenant = await tenantWith(await startDevices());
  const patch = { service: "svc", method: "PATCH", path: "/devices/1/", body: { status: "offline" } };
  const writing = script(call("api_request", patch), "Done.");
  const waiting = await propose(tenant, writing);
  await tenant.ok("PATCH", "/settings", { instructions: RULE });
  await answer(tenant, waiting);
  await expect.poll(() => promptsFor(writing)).toEqual([expect.any(String), expect.stringContaining(RULE)]);

  const nightly = script("ok");
  const cron = { assistant_id: "audit", schedule: "0 0 1 1 *", ...ask(nightly) };
  await tenant.ok("POST", `/runs/crons/${(await tenant.ok("POST", "/runs/crons", cron)).cron_id}/run`);
  await expect.poll(() => promptsFor(nightly)).toEqual([expect.stringContaining(RULE)]);
});

test("an installed agent gets them, and so does a run that an MCP client asked for", async () => {
  const tenant = await newTenant({ sample_data: false });
  await tenant.ok("POST", "/packages", { files: starterFiles("agent", "ours") });
  await tenant.ok("PATCH", "/settings", { instructions: RULE });
  const [installed, served] = [script("ok"), script("ok")];
  await tenant.turn(installed, { agent: "ours" });
  await (await connectMcp(tenant)).use("ask_agent", { question: served });
  for (const question of [installed, served])
    expect(await promptsFor(question)).toEqual([expect.stringContaining(RULE)]);
});
