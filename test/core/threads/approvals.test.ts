import { beforeEach, expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import {
  ask,
  dataOf,
  decide,
  newMember,
  newTenant,
  resultsOf,
  sampleTablesBut,
  textsOf,
  typesOf,
  withApproval,
} from "../../support/tenant.ts";

let tenant;

beforeEach(async () => {
  tenant = await newTenant();
});

const SALES = "sample.sales";
const LINKS = "netops.topology_links";
const DEVICES = "netops.devices";

const drop = (table) => ["drop_table", { table }];
const pauseOn = (...calls) => tenant.turn(script({ calls }, "done"));
const actionsOf = (values) => values.__interrupt__[0].value.action_requests;
const answer = (thread, body) => tenant.request("POST", `/threads/${thread}/runs/wait`, body);
const APPROVE = decide({ type: "approve" });

test("a delete pauses, and the pause shows everywhere a client looks", async () => {
  const thread = await tenant.newThread();
  const question = ask(script({ calls: [drop(SALES)] }), { streamMode: ["values", "updates"] });
  const events = await Array.fromAsync(tenant.sdk.runs.stream(thread, "core", question));
  const [interrupt] = dataOf(events, "updates").at(-1).__interrupt__;
  expect(interrupt.value).toMatchObject({
    action_requests: [
      { name: "drop_table", args: { table: SALES }, description: expect.stringContaining("144 rows") },
    ],
    review_configs: [{ action_name: "drop_table", allowed_decisions: ["approve", "edit", "reject"] }],
  });
  expect(dataOf(events, "values").at(-1)).toEqual({ __interrupt__: [interrupt] });
  expect(await tenant.sdk.threads.getState(thread)).toMatchObject({
    next: ["tools"],
    tasks: [{ interrupts: [interrupt] }],
  });
  const [listed] = await tenant.sdk.threads.search({ status: "interrupted" });
  expect(Object.values(listed.interrupts)).toEqual([[interrupt]]);
  expect(await tenant.tableNames()).toContain(SALES);
});

test("an approval works once, and no fork brings it back", async () => {
  const { thread } = await pauseOn(drop(SALES));
  const { checkpoint } = await tenant.sdk.threads.getState(thread);
  const replies = await Promise.all([answer(thread, { ...APPROVE, input: {} }), answer(thread, APPROVE)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(typesOf(replies.find(({ status }) => status === 200).body)).toEqual(["human", "ai", "tool", "ai"]);
  expect(await tenant.tableNames()).not.toContain(SALES);

  await tenant.ok("POST", "/sample");
  expect((await answer(thread, { ...APPROVE, checkpoint })).status).toBe(409);
  expect((await answer(thread, { checkpoint, ...withApproval("auto") })).status).toBe(200);
  expect(await tenant.tableNames()).toContain(SALES);
});

test("a rejection reaches the model with its reason", async () => {
  const { thread } = await pauseOn(drop(SALES));
  const { body } = await answer(thread, decide({ type: "reject", message: "finance needs it" }));
  expect(body.messages[2]).toMatchObject({
    status: "error",
    content: expect.stringContaining("finance needs it"),
  });
  expect(textsOf(body).at(-1)).toBe("done");
  expect(await tenant.tableNames()).toContain(SALES);
});

test.each(["edited_action", "editedAction"])(
  "%s runs the new arguments, and a bad edit leaves the approval open",
  async (field) => {
    const { thread } = await pauseOn(drop(SALES));
    const edit = (name, args) => answer(thread, decide({ type: "edit", [field]: { name, args } }));
    expect((await edit("drop_table", { tabel: LINKS })).status).toBe(422);
    expect((await edit("execute_sql", { sql: "SELECT 1" })).status).toBe(422);
    const { body } = await edit("drop_table", { table: LINKS });
    expect(resultsOf(body)).toMatchObject([{ dropped: LINKS, args_edited_by_user: { table: LINKS } }]);
    expect(await tenant.tableNames()).toEqual(sampleTablesBut(LINKS));
  },
);

test("with two approvals pending, each answer reaches its own call", async () => {
  const paused = await pauseOn(drop(SALES), drop(LINKS));
  const [sales, links] = actionsOf(paused).map(({ tool_call_id }) => tool_call_id);
  const [yes, no] = [
    { type: "approve", tool_call_id: links },
    { type: "reject", tool_call_id: sales },
  ];
  for (const wrong of [decide(yes), decide(yes, yes), decide(yes, { ...no, tool_call_id: "other" })]) {
    expect((await answer(paused.thread, wrong)).status).toBe(422);
  }
  expect(
    (await answer(paused.thread, { command: { resume: { "another-interrupt": { decisions: [yes, no] } } } }))
      .status,
  ).toBe(409);

  const resume = { [paused.__interrupt__[0].id]: { decisions: [yes, no] } };
  const { body } = await answer(paused.thread, { command: { resume } });
  expect(resultsOf(body).map(({ status }) => status)).toEqual(["error", "success"]);
  expect(await tenant.tableNames()).toEqual(sampleTablesBut(LINKS));
});

test("resuming repeats no sibling that has already acted", async () => {
  const twoDeletes = script({ calls: [drop(LINKS)] }, { calls: [drop(DEVICES)] }, "helper done");
  const paused = await pauseOn(["execute_sql", { sql: "SELECT 1" }], drop(SALES), [
    "ask_agent",
    { agent: "netops", task: twoDeletes },
  ]);
  expect(actionsOf(paused).map(({ args }) => args.table)).toEqual([SALES, LINKS]);

  const again = await answer(paused.thread, decide({ type: "approve" }, { type: "approve" }));
  expect(actionsOf(again.body).map(({ args }) => args.table)).toEqual([DEVICES]);
  await tenant.ok("POST", "/sample");
  const { body } = await answer(paused.thread, APPROVE);

  expect(resultsOf(body)).toMatchObject([{ rows: [[1]] }, { dropped: SALES }, { answer: "helper done" }]);
  expect(await tenant.tableNames()).toEqual(sampleTablesBut(DEVICES));
  const calls = await tenant.audit({ thread_id: paused.thread, event_type: "tool_call" });
  expect(calls.map(({ payload }) => payload.tool).sort()).toEqual([
    "ask_agent",
    "drop_table",
    "drop_table",
    "drop_table",
    "execute_sql",
  ]);
});

test("a new message, or a dismissal, ends the pause without running the call", async () => {
  const moved = await tenant.turn("never mind", { thread: (await pauseOn(drop(SALES))).thread });
  expect(typesOf(moved)).toEqual(["human", "ai", "tool", "human", "ai"]);
  const { thread } = await pauseOn(drop(SALES));
  expect(typesOf((await answer(thread, { command: { goto: "__end__" } })).body)).toEqual([
    "human",
    "ai",
    "tool",
  ]);

  for (const id of [moved.thread, thread]) {
    expect((await tenant.sdk.threads.get(id)).status).toBe("idle");
    expect((await answer(id, APPROVE)).body.error).toBe("no_pending_approval");
  }
  expect(await tenant.tableNames()).toContain(SALES);
});

test("`all` asks before every call, after a resume too, and `auto` before none", async () => {
  const read = (n) => call("execute_sql", { sql: `SELECT ${n}` });
  const { thread, __interrupt__ } = await tenant.turn(script(read(1), read(2)), withApproval("all"));
  expect(__interrupt__).toHaveLength(1);
  expect(actionsOf((await answer(thread, APPROVE)).body)[0].args).toEqual({ sql: "SELECT 2" });

  const values = await tenant.turn(script({ calls: [drop(SALES)] }), withApproval("auto"));
  expect(resultsOf(values)).toMatchObject([{ dropped: SALES }]);
});

test("nobody is asked about a call that cannot work", async () => {
  const values = await pauseOn(drop("nothing.here"));
  expect(resultsOf(values)[0].reason).toContain("netops.devices(hostname");
  expect(values.__interrupt__).toBeUndefined();
});

test("an approval mode is honoured in a run's, an assistant's and a schedule's context", async () => {
  const own = await newTenant({ sample_data: false });
  const [context, command] = [{ approval: "all" }, "/sql SELECT 1"];
  const { assistant_id } = await own.sdk.assistants.create({ graphId: "core", context });
  expect((await own.turn(command, { context })).__interrupt__).toHaveLength(1);
  expect((await own.turn(command, { agent: assistant_id })).__interrupt__).toHaveLength(1);
  const { cron_id } = await own.sdk.crons.create("core", { schedule: "0 0 1 1 *", context, ...ask(command) });
  const { thread_id, run_id } = await own.ok("POST", `/runs/crons/${cron_id}/run`);
  expect((await own.sdk.runs.join(thread_id, run_id)).__interrupt__).toHaveLength(1);

  const member = await newMember(own);
  const statusWith = async (context) =>
    (await member.request("POST", "/runs/wait", ask(command, { context }))).status;
  expect([await statusWith({ approval: "al" }), await statusWith({ enable_api_write: true })]).toEqual([
    422, 403,
  ]);
});
