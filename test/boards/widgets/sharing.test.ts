import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { call, script } from "../../support/scripted-model.ts";
import {
  decide,
  modelRequests,
  newMember,
  newTenant,
  operatorOf,
  resultsOf,
  withApproval,
} from "../../support/tenant.ts";
import { newBoard, set, titleOf } from "../support.ts";
import { GAUGE, newWidget, ROWS, uniqueWord } from "./support.ts";

const EMPTY = "version: 1\nmeta: { title: Empty }\n";
const bare = () => newTenant({ sample_data: false });
const found = async (who, q) =>
  (await who.ok("GET", `/marketplace?${new URLSearchParams({ q })}`)).items.map(({ type }) => type);
const codeOn = async (who, board, type) => (await who.ok("POST", `${board.path}/data`, {})).custom[type];
const offered = async (board, query) =>
  (
    await board.viz([
      [
        "ask_agent",
        { agent: "widget_recommender_agent", task: script(call("list_widget_types", { query })) },
      ],
    ])
  )[0].answer;
const LOAD = call("load_skill", { name: "create-widget" });

test("a private widget is its owner's alone, but draws on a board that they share", async () => {
  const tenant = await bare();
  const [owner, outsider] = [await newMember(tenant), await bare()];
  const { id, name, type, build } = await newWidget(owner);
  const board = await newBoard(owner, EMPTY);
  expect((await board.add({ type: id, data: ROWS })).status).toBe(200);
  expect((await board.get()).board.nodes).toMatchObject([{ type, config: { label: "site", value: "load" } }]);
  expect((await board.add({ type, data: ROWS, config: { colour: 1 } })).body.message).toContain("colour");
  expect(await offered(board, "other words")).toContain(type);

  for (const other of [tenant, outsider]) {
    const theirs = await newBoard(other, EMPTY);
    expect((await other.ok("GET", "/widgets")).items).toEqual([]);
    expect(await offered(theirs, name)).not.toContain(type);
    expect((await theirs.add({ type, data: ROWS })).status).toBe(422);
  }
  await owner.ok("PATCH", board.path, { sharing: "view" });
  expect(await codeOn(tenant, board, type)).toEqual({ code: build.code });
});

test("a board keeps the version that it pinned through a new one, unlisting and the tenant's deletion", async () => {
  const [owner, user] = [await bare(), await bare()];
  const widget = await newWidget(owner);
  await widget.publish();
  await widget.save({});
  const listing = await user.ok("GET", `/marketplace?q=${widget.name}`);
  expect(listing.items).toEqual([{ ...widget.build, source: "marketplace" }]);
  expect(JSON.stringify(listing)).not.toContain(owner.id);
  expect(await found(user, "一个仪表盘")).not.toEqual([]);

  const board = await newBoard(user, EMPTY);
  expect(await offered(board, widget.name)).toContain(widget.type);
  expect((await board.add({ type: `${widget.id}@2`, data: ROWS })).status).toBe(422);
  await board.add({ id: "g", type: widget.id, data: ROWS });
  await widget.publish(2);
  expect(await found(user, widget.name)).toEqual([`${widget.id}@2`]);

  expect(await owner.ok("POST", `${widget.path}/unlist`)).toMatchObject({
    listing: "unlisted",
    published: [1, 2],
  });
  expect(await found(user, widget.name)).toEqual([]);
  expect((await (await newBoard(user, EMPTY)).add({ type: widget.type, data: ROWS })).status).toBe(422);
  await expect
    .poll(async () =>
      (await owner.audit({ event_type: "widget_changed" })).map(({ payload }) => payload.action).sort(),
    )
    .toEqual(["built", "built", "created", "published", "published", "unlisted"]);

  await widget.publish(2);
  await owner.ok("DELETE", "/tenant", { name: "Test" });
  expect(await found(user, widget.name)).toEqual([]);
  expect(await codeOn(user, board, widget.type)).toEqual({ code: widget.build.code });
  expect((await board.edit(2, set("nodes[0].data", { rows: [{ site: "Rome", load: 2 }] }))).status).toBe(200);
  await operatorOf().ok("POST", `/operator${widget.path}/take-down`);
  expect(await codeOn(user, board, widget.type)).toBeNull();
});

test("a widget that is taken down draws nowhere and cannot be published again", async () => {
  const owner = await bare();
  const widget = await newWidget(owner);
  expect((await operatorOf().request("POST", `/operator${widget.path}/take-down`)).status).toBe(404);
  await widget.publish();
  const board = await newBoard(owner, EMPTY);
  await board.add({ id: "g", type: widget.type, data: ROWS });
  await operatorOf().ok("POST", `/operator${widget.path}/take-down`);
  expect(await codeOn(owner, board, widget.type)).toBeNull();
  expect(await found(owner, widget.name)).toEqual([]);
  expect((await widget.save({})).listing).toBe("taken_down");
  expect((await widget.publish(2)).status).toBe(403);
  expect((await board.edit(2, set(titleOf("g"), "Gone"))).status).toBe(200);
});

test("deleting a widget leaves only its published versions", async () => {
  const owner = await bare();
  const widget = await newWidget(owner);
  await widget.publish();
  const second = (await widget.save({})).build.type;
  const board = await newBoard(owner, EMPTY);
  for (const type of [widget.type, second]) await board.add({ type, data: ROWS });
  await owner.ok("DELETE", widget.path);
  expect((await owner.ok("POST", `${board.path}/data`, {})).custom).toEqual({
    [widget.type]: { code: widget.build.code },
    [second]: null,
  });
  expect(await found(owner, widget.name)).toEqual([]);
});

test("the six tools reach the model only with the skill", async () => {
  const owner = await bare();
  const scaffold = call("scaffold_widget", { name: "Gauge", description: "A gauge" });
  const question = script(scaffold, LOAD, scaffold, "Done");
  const [early, , made] = resultsOf(await owner.turn(question, { agent: "viz" }));
  expect(early.reason).toContain("load_skill");
  expect(made.widget_id).toMatch(/^gauge-/);
  const [, before, after] = (await modelRequests(question)).map((request) =>
    (request.body ?? request).tools.map((tool) => tool.function.name),
  );
  expect(after.filter((name) => !before.includes(name))).toEqual([
    "scaffold_widget",
    "write_widget_file",
    "read_widget_file",
    "compile_widget",
    "check_widget",
    "publish_widget",
  ]);
});

test("viz writes both files in one step, mends an error and checks", async () => {
  const owner = await bare();
  const { id: widget_id, name, files } = await newWidget(owner);
  const write = (file, content) => ["write_widget_file", { widget_id, file, content }];
  const renamed = files["manifest.json"].replace(name, "Dial");
  const results = await (await newBoard(owner, EMPTY)).viz([
    LOAD,
    { calls: [write("widget.tsx", "\nconst = 1"), write("manifest.json", renamed)] },
    ["compile_widget", { widget_id }],
    write("widget.tsx", GAUGE),
    ["read_widget_file", { widget_id, file: "manifest.json" }],
    ["check_widget", { widget_id }],
  ]);
  expect(results.slice(3)).toMatchObject([
    { status: "error", reason: expect.stringMatching(/^widget.tsx:2: /) },
    { status: "success" },
    { content: renamed },
    { type: `${widget_id}@2`, version: 2 },
  ]);
});

test("publishing waits for approval even in auto mode, and publishes the version that was shown", async () => {
  const owner = await bare();
  const widget = await newWidget(owner, uniqueWord());
  const question = script(LOAD, call("publish_widget", { widget_id: widget.id, version: 1 }), "Done");
  const attempt = async (type) => {
    const { thread, __interrupt__ } = await owner.turn(question, { agent: "viz", ...withApproval("auto") });
    expect(__interrupt__[0].value.action_requests).toMatchObject([{ effect: "publish" }]);
    await widget.save({});
    expect(await found(owner, widget.name)).toEqual([]);
    await owner.sdk.runs.wait(thread, "viz", decide({ type }));
    return found(owner, widget.name);
  };
  expect(await attempt("reject")).toEqual([]);
  expect(await attempt("approve")).toEqual([widget.type]);
});

test("a tenant's export has its widgets", async () => {
  const owner = await bare();
  const { id, publish } = await newWidget(owner);
  await publish();
  const zip = await fetch(`${owner.url}/tenant/export`, { headers: { "x-api-key": owner.key } });
  const files = unzipSync(await zip.bytes());
  for (const table of ["drafts", "builds", "releases"])
    expect(strFromU8(files[`records/widget_${table}.jsonl`])).toContain(id);
});
