import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { AGENT_LIMITS } from "../../src/modules/agents/contract/limits.ts";
import { starterFiles } from "../../src/modules/agents/contract/starter-files.ts";
import { LIMITS } from "../../src/shared/limits.ts";
import { call, script } from "../support/scripted-model.ts";
import { answer, propose } from "../support/service.ts";
import {
  ask,
  decide,
  modelRequests,
  newMember,
  newTenant,
  resultsOf,
  textsOf,
  withApproval,
} from "../support/tenant.ts";

const skill = (name, more = "", body = "Count the racks.") =>
  `---\nname: ${name}\ndescription: About ${name}.\n${more}---\n${body}\n`;

const agent = (id, more = "") => ({
  "MANIFEST.yaml": `id: ${id}\nname: Racks\ndescription: Knows ${id}.\nversion: 1.2.0\n${more}`,
  "PROMPT.md": "You know the racks.",
});

const RACKS = {
  ...agent("racks", "tools: [drop_table, api_request]\nroute_keywords: [rack]\nsub_agents: [racks]\n"),
  "references/power.md": "每个机柜 5 kW\n".repeat(1500),
  "skills/census/SKILL.md": skill("census", "tools: [execute_sql]\n"),
  "skills/census/rows.txt": "Row A is cold.",
};

const install = (tenant, files) => tenant.ok("POST", "/packages", { files });
const requestFor = async (question) => (await modelRequests(question))[0].body;
const toolNames = ({ tools }) => tools.map((tool) => tool.function.name);
const runIn = (tenant, thread, body) => tenant.request("POST", `/threads/${thread}/runs/wait`, body);

test("an installed agent works wherever a built-in one does, in its own tenant alone", async () => {
  const [tenant, other] = await Promise.all([newTenant(), newTenant({ sample_data: false })]);
  const member = await newMember(tenant);
  expect((await member.request("POST", "/packages", { files: RACKS })).status).toBe(403);
  await install(tenant, RACKS);
  expect(await member.ok("GET", "/agents")).toContainEqual(
    expect.objectContaining({ id: "racks", source: "managed", version: "1.2.0" }),
  );
  expect(await member.sdk.assistants.search({ graphId: "racks" })).toHaveLength(1);
  expect(JSON.stringify(resultsOf(await member.turn("/tool list_agents")))).toContain("Knows racks.");
  const routed = await member.turn("Which rack is full?", { agent: "auto" });
  expect(routed.messages[1].response_metadata.agent_id).toBe("racks");

  const question = script(
    call("load_skill", { name: "census" }),
    call("read_reference", { path: "racks/skills/census/rows.txt" }),
    call("read_reference", { path: "racks/references/power.md" }),
    call("execute_sql", { sql: "SELECT 7" }),
    call("save_note", { title: "No", text: "Not its tool" }),
  );
  const [loaded, rows, power, sum, refused] = resultsOf(await member.turn(question, { agent: "racks" }));
  expect(loaded).toMatchObject({
    instructions: "Count the racks.",
    references: ["racks/skills/census/rows.txt"],
  });
  expect([rows.text, sum.rows, refused.status]).toEqual(["Row A is cold.", [[7]], "error"]);
  const next = JSON.stringify({ path: power.path, offset: power.next_offset });
  const [more] = resultsOf(await member.turn(`/tool read_reference ${next}`));
  expect(RACKS["references/power.md"].slice(0, more.next_offset)).toBe(power.text + more.text);
  const sent = await requestFor(question);
  expect(sent.messages[0].content).toMatch(/^You know the racks.*- racks\/references\/power.md/s);
  expect(toolNames(sent)).toEqual(["drop_table", "api_request", "load_skill", "ask_agent", "read_reference"]);

  // It names itself as a sub-agent, and the circle ends at the depth limit.
  const handOver = (task) => script(call("ask_agent", { agent: "racks", task }));
  const deepest = script("bottom");
  expect(textsOf(await member.turn(handOver(handOver(deepest)))).at(-1)).toContain("bottom");
  expect(toolNames(await requestFor(deepest))).not.toContain("ask_agent");

  const dropping = script(call("drop_table", { table: "sample.sales" }));
  const { thread } = await member.turn(dropping, { agent: "racks" });
  expect(await tenant.tableNames()).toContain("sample.sales");
  await runIn(member, thread, decide({ type: "approve" }));
  expect(await tenant.tableNames()).not.toContain("sample.sales");

  expect(JSON.stringify(await other.ok("GET", "/agents"))).not.toContain("racks");
  await expect(other.turn("hello", { agent: "racks" })).rejects.toThrow("404");
  expect(resultsOf(await other.turn(`/tool read_reference ${next}`))[0].status).toBe("error");

  const exported = await fetch(`${tenant.url}/tenant/export`, { headers: { "x-api-key": tenant.key } });
  const zip = unzipSync(new Uint8Array(await exported.arrayBuffer()));
  expect(strFromU8(zip["packages/racks/PROMPT.md"])).toBe("You know the racks.");
  expect(await tenant.audit({ event_type: "package_changed" })).toMatchObject([
    { payload: { action: "installed", name: "racks", tools: ["drop_table", "api_request", "execute_sql"] } },
  ]);
});

test("a thread whose agent was removed says so, keeps its history, and has no approval stuck", async () => {
  const tenant = await newTenant();
  await tenant.ok("PATCH", "/settings", { enable_api_write: true });
  await install(tenant, RACKS);
  await tenant.ok("PATCH", "/me", { active_agent: "racks" });
  const { thread } = await tenant.turn("hello", { agent: "racks" });
  const paused = await tenant.turn(script(call("drop_table", { table: "sample.sales" })), { agent: "racks" });
  const write = () =>
    propose(tenant, '/api sample-inventory PATCH /devices/1 {"site": "x"}', { agent: "racks" });
  expect(await answer(tenant, await write())).toMatchObject({ status: "success" });
  const waiting = await propose(tenant, '/api sample-inventory PATCH /devices/2 {"site": "x"}', {
    agent: "racks",
  });
  const task = script(
    call("api_request", {
      service: "sample-inventory",
      method: "PATCH",
      path: "/devices/3",
      body: { site: "x" },
    }),
  );
  const delegated = await propose(tenant, script(call("ask_agent", { agent: "racks", task })));
  await tenant.ok("DELETE", "/packages/racks");

  expect(await runIn(tenant, thread, ask("again"))).toMatchObject({
    status: 409,
    body: { error: "agent_removed", message: expect.stringMatching(/"racks", has been removed.*core, /) },
  });
  expect(textsOf(await tenant.turn("again", { thread }))).toEqual([
    "hello",
    "echo: hello",
    "again",
    "echo: again",
  ]);
  expect((await tenant.ok("GET", "/agents")).find(({ active }) => active).id).toBe("core");

  expect(JSON.stringify(await runIn(tenant, paused.thread, decide({ type: "approve" })))).toContain(
    "agent_removed",
  );
  expect(await tenant.tableNames()).toContain("sample.sales");
  expect(textsOf(await tenant.turn("next", { thread: paused.thread })).at(-1)).toBe("echo: next");
  expect(await answer(tenant, waiting)).toMatchObject({
    status: "error",
    reason: expect.stringContaining("removed"),
  });
  expect((await answer(tenant, delegated)).reason).toBe("The run ended without making this write.");
  expect((await tenant.ok("GET", "/approvals")).items).toEqual([]);
  expect((await tenant.request("DELETE", "/packages/core")).status).toBe(409);
});

test("a bad package is refused with its file, line and field, and an untidy one is not", async () => {
  const tenant = await newTenant({ sample_data: false });
  const refusals = [
    [
      agent("a", "tools:\n  - execute_sql\n  - rm_rf\n"),
      'MANIFEST.yaml, line 7: tools[1]: There is no tool "rm_rf"',
    ],
    [agent("a", "tools: [ask_agent]"), 'line 5: tools[0]: There is no tool "ask_agent"'],
    [agent("a", "skills: [nope]"), 'line 5: skills[0]: There is no skill "nope"'],
    [agent("a", "sub_agents: [nope]"), 'line 5: sub_agents[0]: There is no agent "nope"'],
    [agent("a", "\ntool: []"), "line 6: tool: There is no such field"],
    [agent("a", "name: Twice"), "line 5: The YAML is not valid"],
    [agent("core"), 'line 1: id: "core" is built in'],
    [
      { ...agent("a"), "MANIFEST.yaml": "name: A\nversion: 1.0" },
      /description: This field is required\n.*line 2: version/,
    ],
    [{ ...agent("a"), "PROMPT.md": " " }, "PROMPT.md: It is missing or empty"],
    [{ ...agent("a"), "PROMPT.md": "x".repeat(AGENT_LIMITS.promptChars + 1) }, "PROMPT.md: It may have"],
    [{ ...agent("a"), "big.md": "x".repeat(LIMITS.packageBytes) }, "512 KB of text at most"],
    [
      { ...agent("a"), "skills/s/SKILL.md": skill("s", "tools: [nope]\n") },
      "skills/s/SKILL.md, line 4: tools[0]",
    ],
    [{ "SKILL.md": skill("profile-data") }, 'line 2: name: "profile-data" is built in'],
    [{ "SKILL.md": "# No front matter" }, "SKILL.md, line 1: Start with front matter"],
    [{ "a/SKILL.md": skill("a"), "b/SKILL.md": skill("b") }, "several packages, such as a/, b/"],
    [{ "notes.md": "" }, "There is no MANIFEST.yaml or SKILL.md"],
  ];
  for (const [files, message] of refusals) {
    const { status, body } = await tenant.request("POST", "/packages", { files });
    expect([status, body.message]).toEqual([
      422,
      expect[message.test ? "stringMatching" : "stringContaining"](message),
    ]);
  }
  expect((await tenant.ok("GET", "/packages")).items).toEqual([]);

  const clean = starterFiles("agent", "tidy");
  const untidy = Object.entries(clean).map(([path, text]) => [
    `Download/Tidy/${path.toLowerCase().replace("yaml", "yml")}`,
    `\ufeff${text.replaceAll("\n", "\r\n")}`,
  ]);
  await install(tenant, { ...Object.fromEntries(untidy), "__MACOSX/Tidy/SKILL.md": "\0" });
  expect((await tenant.ok("GET", "/packages/tidy")).files).toEqual(clean);
});

test("a skill from elsewhere goes to core, whose prompt describes only so many", async () => {
  const tenant = await newTenant({ sample_data: false });
  const foreign = "license: MIT\nallowed-tools: Bash(git:*) Read\nmetadata:\n\u00a0 version:\u00a02.1.0\n";
  const files = { "SKILL.md": skill("a-pdf", foreign, "Step.\n".repeat(3000)), "scripts/fill.py": "print()" };
  expect((await tenant.ok("POST", "/packages/check", { files })).plan).toMatchObject({
    version: "2.1.0",
    given_to: ["core"],
    tools: [],
    left_out: ["scripts/fill.py"],
  });
  await install(tenant, files);
  for (let n = 1; n <= 9; n++) await install(tenant, { "SKILL.md": skill(`s${n}`) });
  await install(tenant, { "SKILL.md": skill("theirs", "agents: [netops]\n") });

  const question = script(call("load_skill", { name: "a-pdf" }), call("load_skill", { name: "s9" }));
  const [long, last] = resultsOf(await tenant.turn(question));
  expect(long).toMatchObject({
    instructions: expect.stringMatching(/^Step/),
    rest: expect.stringContaining("offset"),
  });
  expect(last.instructions).toBe("Count the racks.");
  const prompt = (await requestFor(question)).messages[0].content;
  expect(prompt).toContain("- s7: About s7.\n- Also: s8, s9\n");
  expect(prompt).not.toContain("theirs");
  const [theirs] = resultsOf(
    await tenant.turn(script(call("load_skill", { name: "theirs" })), { agent: "netops" }),
  );
  expect(theirs.status).toBe("success");
});

test("a skill is written from a thread that the user may read, and saved once an admin approves", async () => {
  const tenant = await newTenant({ sample_data: false });
  const member = await newMember(tenant);
  const source = await member.turn("/sql SELECT 'worked'");
  const load = call("load_skill", { name: "write-skill" });
  const reading = () =>
    script(
      load,
      call("find_threads"),
      call("read_thread", { thread_id: source.thread }),
      call("read_thread"),
    );
  const [, hidden, refused, own] = resultsOf(await tenant.turn(reading()));
  expect(JSON.stringify(hidden)).not.toContain(source.thread);
  expect([refused.status, own.text]).toEqual(["error", expect.stringContaining("call find_threads")]);
  await member.ok("PUT", `/threads/${source.thread}/share`);
  const [, found, read] = resultsOf(await tenant.turn(reading()));
  expect(JSON.stringify(found)).toContain(source.thread);
  expect(read.text).toContain(`call execute_sql {"sql":"SELECT 'worked'"}`);

  const draft = {
    name: "census",
    description: 'When: "asked"',
    instructions: "1. Count.\n2. Say.",
    tools: ["execute_sql"],
  };
  const saving = (args) => script(load, call("save_skill", args));
  expect(resultsOf(await member.turn(saving(draft)))[1].status).toBe("blocked");
  expect(resultsOf(await tenant.turn(saving({ ...draft, tools: ["nope"] })))[1].reason).toContain(
    'no tool "nope"',
  );
  const { thread, actions } = await propose(tenant, saving(draft), withApproval("auto"));
  expect(actions).toMatchObject([
    { effect: "teach", description: expect.stringContaining(draft.instructions) },
  ]);
  expect((await tenant.ok("GET", "/packages")).items).toEqual([]);
  await runIn(tenant, thread, decide({ type: "approve" }));
  expect(await member.ok("GET", "/packages/census")).toMatchObject({
    source: "user",
    description: draft.description,
  });
  const [loaded] = resultsOf(await member.turn(script(call("load_skill", { name: "census" }))));
  expect(loaded).toMatchObject({ instructions: draft.instructions, tools: draft.tools });
});
