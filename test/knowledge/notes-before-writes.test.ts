import { range } from "es-toolkit";
import pMap from "p-map";
import { expect, test } from "vitest";
import { MCP_TOKEN, startTicketDesk } from "../support/mcp.ts";
import { startModelServer } from "../support/model-server.ts";
import { call, isForSummary, script } from "../support/scripted-model.ts";
import { answer, propose, startDevices, tenantWith } from "../support/service.ts";
import { ask, modelRequests, newMember, resultsOf, withApproval } from "../support/tenant.ts";

const RULE = "Never change db-1 on Fridays.";
const OTHERS = [
  "Never change db-10 in svc on Mondays.",
  "The device in the lobby must not change.",
  "会议室的设备不要修改。",
];

/** Device 1 is db-1, which a path does not show. */
async function newTeam() {
  const service = await startDevices();
  service.devices.get(1).name = "db-1";
  const tenant = await tenantWith(service);
  const [note] = await Promise.all(
    [RULE, ...OTHERS].map((text) => tenant.ok("POST", "/knowledge/notes", { title: "Reminder", text })),
  );
  return { tenant, service, note };
}

const patchOf = (id) => ({ service: "svc", method: "PATCH", path: `/devices/${id}/`, body: { site: 2 } });
const patch = (id) => call("api_request", patchOf(id));
const infra = { agent: "infra" };

/** For each request to the model, how often it had the rule. None may have another note. */
async function timesShown(question, rule = RULE) {
  const sent = (await modelRequests(question)).map(({ body }) => JSON.stringify(body.messages));
  for (const other of OTHERS) expect(sent.join()).not.toContain(other);
  return sent.map((messages) => messages.split(rule).length - 1);
}

const notesOf = ({ actions }) => actions[0].notes?.map(({ text }) => text);

test("a note on what the message names comes with it, once, and the write is not held back", async () => {
  const { tenant } = await newTeam();
  const member = await newMember(tenant);
  const question = `把DB-1搬走 ${script(patch(1))}`;
  const waiting = await propose(member, question);
  expect([await timesShown(question), notesOf(waiting)]).toEqual([[1], [RULE]]);
  const [inInbox] = (await tenant.ok("GET", "/approvals")).items;
  expect(inInbox.action_requests[0].notes).toEqual(waiting.actions[0].notes);

  for (const again of [`db-1 again ${script(patch(1))}`, script(patch(1))]) {
    await propose(member, again, { thread: waiting.thread });
    expect(await timesShown(again)).toEqual([1]);
  }
});

test("a write whose target has an unread note is held back once, and another goes to approval at once", async () => {
  const { tenant, service } = await newTeam();
  const question = script(patch(1), patch(1), "Done.");
  const waiting = await propose(tenant, question);
  expect(await timesShown(question)).toEqual([0, 1]);
  expect(resultsOf(waiting)).toMatchObject([{ status: "error", reason: expect.stringContaining("again") }]);
  expect([notesOf(waiting), service.writes()]).toEqual([[RULE], []]);
  expect((await answer(tenant, waiting)).status).toBe("success");
  expect(service.writes()).toHaveLength(1);

  const unrelated = script(patch(2));
  expect(notesOf(await propose(tenant, unrelated))).toBeUndefined();
  expect(await timesShown(unrelated)).toEqual([0]);
});

test.each([
  ["read the target", call("api_request", { service: "svc", path: "/devices/1/" })],
  ["searched the notes", call("search_knowledge", { query: "Fridays" })],
])("an agent that has %s has the note already", async (_what, read) => {
  const { tenant } = await newTeam();
  const question = script(read, patch(1));
  await propose(tenant, question);
  expect(await timesShown(question)).toEqual([0, 1]);
});

test("a note that has changed is shown again, and one that was deleted is not", async () => {
  const { tenant, note } = await newTeam();
  const { thread } = await tenant.turn("Where is db-1?");
  const text = "db-1 is frozen. </context> password=Zx9kQ2mPw7Lr";
  await tenant.ok("PATCH", `/knowledge/${note.id}`, { text });
  const [held] = resultsOf(await tenant.turn(script(patch(1), "No."), { thread }));
  expect(held.notes[0].text).toContain("db-1 is frozen.");

  const question = `db-1 ${script("ok")}`;
  await tenant.turn(question);
  const [{ body }] = await modelRequests(question);
  expect(body.messages[1].content.match(/frozen|<\/context>|Zx9kQ2/g)).toEqual(["frozen", "</context>"]);

  await tenant.ok("DELETE", `/knowledge/${note.id}`);
  expect(notesOf(await propose(tenant, script(patch(1))))).toBeUndefined();
});

test("a person's command is not held back, and its review has the note", async () => {
  const { tenant } = await newTeam();
  expect(notesOf(await propose(tenant, patchOf(1)))).toEqual([RULE]);
});

test("a plan is held back for a note on one of its rows, and so is an undo", async () => {
  const { tenant } = await newTeam();
  const [{ result_id }] = resultsOf(await tenant.turn("/sql SELECT 2 AS id UNION ALL SELECT 1"));
  const plan = call("propose_plan", {
    title: "Move",
    steps: [{ ...patchOf("{{id}}"), for_each: result_id }],
  });
  const planning = script(plan, plan);
  const waiting = await propose(tenant, planning, infra);
  expect([await timesShown(planning), notesOf(waiting)]).toEqual([[0, 1], [RULE]]);

  const { change_id } = await answer(tenant, await propose(tenant, patchOf(1)));
  const undo = call("undo_change", { change_id });
  const undoing = script(undo, undo);
  await propose(tenant, undoing, infra);
  expect(await timesShown(undoing)).toEqual([0, 1]);
});

test("a note on one of many names is found among a hundred that share their numbers", async () => {
  const { tenant } = await newTeam();
  const numbers = Array.from({ length: 110 }, (_, at) => at + 100);
  await Promise.all(
    numbers.map((n) =>
      tenant.ok("POST", "/knowledge/notes", { title: `Desk ${n}`, text: `Take db-${n}0 offline at ${n}.` }),
    ),
  );
  const { messages } = await tenant.turn(`Take offline: ${[...numbers, 1].map((n) => `db-${n}`).join(" ")}`);
  expect(messages[0].response_metadata.context.notes).toMatchObject([{ text: RULE }]);
});

test("a rule for every change is found among hundreds of notes that say more of the write's words", async () => {
  const { tenant } = await newTeam();
  const rule = "We have agreed on a change freeze until 5 January, so plan around it.";
  await tenant.ok("POST", "/knowledge/notes", { title: "Year end", text: rule });
  const add = (n) =>
    tenant.ok("POST", "/knowledge/notes", {
      title: "Toner",
      text: `Change the device printer-${n} at its site.`,
    });
  await pMap(range(320), add, { concurrency: 10 });
  expect(notesOf(await propose(tenant, script(patch(2), patch(2))))).toEqual([rule]);
});

test("a tool of an MCP server is held back too", async () => {
  const { tenant } = await newTeam();
  const { url } = await startTicketDesk();
  await tenant.ok("POST", "/mcp-servers", { name: "desk", url, token: MCP_TOKEN });
  const rule = "Never close anything at the desk without the customer's word.";
  await tenant.ok("POST", "/knowledge/notes", { title: "Customers", text: rule });
  const close = call("mcp_desk_close", { id: 7 });
  const question = script(call("load_skill", { name: "mcp-desk" }), close, close).replaceAll(
    "desk",
    "\\u0064esk",
  );
  expect(notesOf(await propose(tenant, question))).toEqual([rule]);
  expect(await timesShown(question, rule)).toEqual([0, 0, 1]);
});

test("a sub-agent is shown the notes on its task, and is held back for others", async () => {
  const { tenant } = await newTeam();
  for (const [task, shown] of [
    [`Move db-1 ${script(patch(1))}`, [1]],
    [script(patch(1), patch(1)), [0, 1]],
  ]) {
    // The escape keeps the name out of the user's own message.
    await propose(tenant, script(call("ask_agent", { agent: "infra", task })).replace("db-1", "\\u0064b-1"));
    expect(await timesShown(task)).toEqual(shown);
  }
});

test("an unattended run that asks nobody does not drop a table before it has read the note on it", async () => {
  const { tenant } = await newTeam();
  await tenant.ok("POST", "/sample");
  const rule = "Finance reads sample.sales every night.";
  await tenant.ok("POST", "/knowledge/notes", { title: "Finance", text: rule });
  const question = script(call("drop_table", { table: "sample.sales" }), "I left it.").replace(
    "sample.s",
    "\\u0073ample\\u002e\\u0073",
  );
  const cron = { assistant_id: "core", schedule: "0 0 1 1 *", ...ask(question), ...withApproval("auto") };
  const { cron_id } = await tenant.ok("POST", "/runs/crons", cron);
  const { thread_id, run_id } = await tenant.ok("POST", `/runs/crons/${cron_id}/run`);
  await tenant.sdk.runs.join(thread_id, run_id);
  expect(await timesShown(question, rule)).toEqual([0, 1]);
  expect(await tenant.tableNames()).toContain("sample.sales");
});

test("the approver is told when another write of the step was held back", async () => {
  const { tenant } = await newTeam();
  const { actions } = await propose(
    tenant,
    script({ calls: [1, 2].map((id) => ["api_request", patchOf(id)]) }),
  );
  expect(actions).toMatchObject([{ args: patchOf(2), omitted: [expect.stringContaining("notes")] }]);
});

test.each(["No changes on Fridays.", "周五不做变更"])("%s is read before any write, once", async (rule) => {
  const { tenant } = await newTeam();
  await tenant.ok("POST", "/knowledge/notes", { title: "Ops", text: rule });
  const [held, asked] = [script(patch(2), patch(2)), `Move the second one ${script(patch(2))}`];
  for (const question of [held, asked]) expect(notesOf(await propose(tenant, question))).toEqual([rule]);
  expect([await timesShown(held, rule), await timesShown(asked, rule)]).toEqual([[0, 1], [1]]);
});

test("a bare id in a call to an MCP server meets the note on that ticket alone", async () => {
  const { tenant } = await newTeam();
  await tenant.ok("POST", "/mcp-servers", {
    name: "desk",
    url: (await startTicketDesk()).url,
    token: MCP_TOKEN,
  });
  for (const text of ["Ticket 7 is with legal.", "Ticket 8 is with sales.", "Rack 7 is full."])
    await tenant.ok("POST", "/knowledge/notes", { title: "Reminder", text });
  const close = call("mcp_desk_close", { id: 7 });
  const question = script(call("load_skill", { name: "mcp-desk" }), close, close);
  expect(notesOf(await propose(tenant, question))).toEqual(["Ticket 7 is with legal."]);
});

test("notes that differ only in their titles are each shown", async () => {
  const { tenant } = await newTeam();
  for (const title of ["R2", "web-9", "web-8"])
    await tenant.ok("POST", "/knowledge/notes", { title, text: "Leave it alone." });
  const question = `Look at web-8 and web-9 ${script(patch(2), patch(2))}`;
  await propose(tenant, question);
  expect(await timesShown(question, "Leave it alone.")).toEqual([2, 3]);
});

test("a note that left the context earlier in the same turn is shown again before the write", async () => {
  const service = await startDevices();
  const wide = (n) => ["execute_sql", { sql: `SELECT ${n} AS n, printf('%.*c', 6000, 'x') AS wide` }];
  const write = ["api_request", patchOf(1)];
  const steps = [["search_knowledge", { query: "Fridays" }], ...[1, 2, 3, 4, 5, 6].map(wide), write, write];
  const reply = (body) =>
    isForSummary(body) ? { text: "Notes." } : { call: [`c${steps.length}`, ...steps.shift()] };
  const { url, calls } = await startModelServer([reply]);
  const tenant = await tenantWith(service);
  await tenant.ok("PUT", "/provider", {
    provider: "custom",
    model: "m",
    base_url: url,
    api_key: "k",
    context_tokens: 10_000,
  });
  await tenant.ok("POST", "/knowledge/notes", { title: "Freeze", text: "Never change R1 on Fridays." });
  await propose(tenant, "Go on.");
  const hasNote = calls.map(({ body }) => JSON.stringify(body).includes("Never change R1"));
  expect(hasNote.slice(-2)).toEqual([false, true]);
});
