import * as fc from "fast-check";
import { expect, test } from "vitest";
import { newMember, newTenant } from "../support/tenant.ts";
import { newBoard, overlaps, set, titleOf, YAML } from "./support.ts";

const tenant = await newTenant();
const teammate = await newMember(tenant);

const NOTE = { type: "rich-text", id: "theirs", config: { markdown: "Hi" } };
const nodeOf = ({ board }, id) => board.nodes.find((node) => node.id === id);
const moveTo = (id, x, y) => set(`nodes[?id='${id}'].position`, { x, y });

/** A board that two people edit, each always from its newest revision. */
async function shared(yaml = YAML) {
  const board = await newBoard(tenant, yaml);
  await tenant.ok("PATCH", board.path, { sharing: "edit" });
  const as = (who) => {
    const own = board.as(who);
    const post = async (action, body) =>
      who.request("POST", `${board.path}/${action}`, { revision: (await own.get()).revision, ...body });
    const saved = async (reply) => {
      const { status, body } = await reply;
      expect(status, body.message).toBe(200);
      return body;
    };
    return {
      ...own,
      post,
      change: (...edits) => saved(post("edits", { edits })),
      undo: (body) => saved(post("undo", body)),
      redo: () => saved(post("redo")),
      remove: (id) => who.ok("DELETE", `${board.path}/widgets/${id}`),
    };
  };
  return [as(tenant), as(teammate)];
}

test("undo takes back your drag and keeps the widget that a teammate added since, and redo makes it again", async () => {
  const [me, mate] = await shared();
  const first = await me.get();
  await me.change(moveTo("chart", 0, 900));
  expect(await mate.get()).toMatchObject({ can_undo: false, can_redo: false });
  await mate.add(NOTE);
  // The page has not yet heard of the teammate's revision.
  const undone = await me.undo({ revision: 2 });
  expect(undone).toMatchObject({ can_undo: false, can_redo: true });
  expect(undone.board.nodes.map(({ id }) => id)).toEqual(["chart", "note", "theirs"]);
  expect(nodeOf(undone, "chart")).toEqual(nodeOf(first, "chart"));
  expect((await me.post("undo", { revision: 2 })).status).toBe(409);
  expect((await mate.post("redo")).status).toBe(409);

  const redone = await me.redo();
  expect(redone).toMatchObject({ can_undo: true, can_redo: false });
  expect(nodeOf(redone, "chart").position).toEqual({ x: 0, y: 900 });
  expect((await mate.undo()).board.nodes.map(({ id }) => id)).toEqual(["chart", "note"]);
  expect((await me.undo()).yaml).toBe(first.yaml);
});

test("undo goes further back each time, redo comes forward, and a new change ends redo", async () => {
  const [me, mate] = await shared();
  for (const title of ["One", "Two", "Three"]) {
    await me.change(set(titleOf("chart"), title));
    await mate.change(set(titleOf("note"), title));
  }
  const titles = [];
  for (const step of [me.undo, me.undo, me.undo, me.redo, me.redo, me.undo])
    titles.push((await step()).board.nodes.map(({ title }) => title).join());
  expect(titles).toEqual(["Two", "One", "Devices", "One", "Two", "One"].map((title) => `${title},Three`));
  expect((await me.change(set("meta.description", "New"))).can_redo).toBe(false);
});

test("an agent's edit in your chat is yours to undo", async () => {
  const [me, mate] = await shared();
  await me.viz([["remove_widget", { id: "note" }]]);
  expect((await mate.post("undo")).body.message).toBe("You have nothing to undo.");
  expect((await me.undo()).widgets).toBe(2);
});

test("options of one widget are undone apart", async () => {
  const [me, mate] = await shared();
  await me.change(set("nodes[0].config.unit", "%"));
  await mate.change(set("nodes[0].config.horizontal", true));
  expect(nodeOf(await me.undo(), "chart").config).toEqual({ x: "platform", y: "n", horizontal: true });
});

const addNote = { path: "nodes", action: "append", value: NOTE };
const addFilter = set("filters", [{ id: "day", type: "date" }]);

test.each([
  ["the same field", set(titleOf("chart"), "Mine"), set(titleOf("chart"), "Theirs"), /chart'\].title/],
  ["the same place", set("nodes[0].position.y", 900), set("nodes[0].position.x", 8), /position/],
  ["the widget that you added", addNote, set(titleOf("theirs"), "Kept"), /theirs/],
  ["an arrow to it", addNote, set("edges[0].source", "theirs"), /depends on it/],
  [
    "a query to use your filter",
    addFilter,
    set("nodes[0].data.sql", "SELECT :day AS platform, 1 AS n"),
    /depends/,
  ],
])(
  "if a teammate has since changed %s, undo says so and changes nothing",
  async (_, mine, theirs, message) => {
    const [me, mate] = await shared();
    await me.change(set("meta.description", "Earlier"));
    await me.change(mine);
    await mate.change(theirs);
    const before = await me.get();
    expect(await me.post("undo")).toMatchObject({
      status: 409,
      body: { reason: "changed_by_teammate", message: expect.stringMatching(message) },
    });
    expect(await me.get()).toEqual(before);
    expect((await me.undo({ skip_conflicts: true })).board).toEqual({
      ...before.board,
      meta: { title: "Lab" },
    });
  },
);

test("a deleted widget comes back in its order with its comments and arrows, even if its table has gone", async () => {
  await tenant.ok("POST", "/tables?name=brief", "platform,n\na,1\n");
  const [me, mate] = await shared(YAML.replace(/sql: ".*"/, "sql: SELECT * FROM brief"));
  const first = await me.get();
  await me.remove("chart");
  await tenant.ok("DELETE", "/tables/brief");
  await mate.change(set("meta.title", "Ours"));
  expect((await me.undo()).yaml).toBe(first.yaml.replace("Lab", "Ours"));
});

test("a comment that you wrote is undone, and a teammate's stays", async () => {
  const [me, mate] = await shared();
  const { yaml } = await me.get();
  const mine = yaml.replace("# The main chart", "# Mine");
  await tenant.ok("PUT", me.path, { revision: 1, yaml: mine });
  await teammate.ok("PUT", mate.path, { revision: 2, yaml: mine.replace("# shown above it", "# theirs") });
  expect((await me.undo()).yaml).toBe(yaml.replace("# shown above it", "# theirs"));
});

const box = (id, x, y) => ({ ...NOTE, id, position: { x, y }, size: { width: 200, height: 100 } });
const boardOf = (...nodes) => JSON.stringify({ version: 1, meta: { title: "T" }, nodes }, null, 1);
const COLUMN = boardOf(box("a", 0, 0), box("b", 0, 124), box("c", 0, 248), box("far", 400, 0));
const tops = ({ board }) => Object.fromEntries(board.nodes.map(({ id, position }) => [id, position.y]));

test.each([
  ["a drag", moveTo("far", 40, 100), { a: 0, far: 100, b: 224, c: 348 }],
  ["a resize", set("nodes[0].size.height", 200), { a: 0, b: 224, c: 348, far: 0 }],
  ["a new widget", { path: "nodes", action: "append", value: box("new", 0, 0) }, { new: 0, a: 124, c: 372 }],
])("%s pushes down what it covers, in one revision that one undo takes back", async (_, edit, expected) => {
  const [me, mate] = await shared(COLUMN);
  const first = await me.get();
  const changed = await me.change(edit);
  expect([changed.revision, tops(changed)]).toMatchObject([2, expected]);
  await mate.change(set("meta.title", "Ours"));
  expect((await me.undo()).board.nodes).toEqual(first.board.nodes);
});

test("an import and a YAML edit hide nothing", async () => {
  const [me] = await shared(boardOf(box("a", 0, 0), box("b", 0, 0), box("c", 50, 50)));
  expect(tops(await me.get())).toEqual({ a: 0, b: 124, c: 248 });
  const yaml = boardOf(box("a", 0, 0), box("b", 0, 124), box("c", 50, 10));
  expect(tops(await tenant.ok("PUT", me.path, { revision: 1, yaml }))).toEqual({ c: 10, a: 134, b: 258 });
});

test("an agent may enlarge the selected widget, although that pushes others", async () => {
  const [me] = await shared(COLUMN);
  const grow = ["edit_yaml_path", { edits: [set("nodes[0].size.height", 300)] }];
  await me.viz([grow], { focus_widget_id: "a" });
  expect(tops(await me.get())).toMatchObject({ a: 0, b: 324 });
  const move = ["edit_yaml_path", { edits: [moveTo("b", 0, 900)] }];
  await me.viz([move], { focus_widget_id: "a" });
  expect(tops(await me.get()).b).toBe(324);
});

test("being pushed conflicts with nobody's move, and blocks no undo", async () => {
  const [me, mate] = await shared(COLUMN);
  await me.change(set("nodes[0].size.height", 200));
  expect((await mate.edit(1, moveTo("b", 800, 0))).status).toBe(200);
  expect(tops(await me.undo())).toEqual({ a: 0, b: 0, c: 248, far: 0 });

  await me.change(moveTo("far", 400, 500));
  expect(tops(await mate.change(moveTo("c", 400, 480))).far).toBe(604);
  expect(tops(await me.undo())).toMatchObject({ far: 0, c: 480 });
});

test("a widget that is undone to a place now taken gets it back", async () => {
  const [me, mate] = await shared(COLUMN);
  await me.remove("far");
  await mate.change(moveTo("c", 400, 0));
  const undone = await me.undo();
  expect([tops(undone), overlaps(undone.board.nodes)]).toMatchObject([{ far: 0, c: 124 }, false]);
  expect(tops(await me.redo())).toEqual({ a: 0, b: 124, c: 0 });
});

test("however two people edit, undo and redo, nothing is hidden and each keeps their own widgets", async () => {
  const place = fc.constantFrom(0, 100, 250);
  const step = fc.tuple(
    fc.nat(1),
    fc.constantFrom("add", "move", "grow", "undo", "undo", "redo"),
    place,
    place,
  );
  const property = fc.asyncProperty(fc.array(step, { minLength: 14, maxLength: 14 }), async (steps) => {
    const people = await shared(boardOf(box("0-first", 0, 0), box("1-first", 0, 124)));
    const ownOf = (who, { board }) =>
      board.nodes.filter(({ id }) => id.startsWith(who)).map(({ id, size }) => [id, size]);
    for (const [at, [who, action, x, y]] of steps.entries()) {
      const before = await people[who].get();
      const edits = {
        add: { path: "nodes", action: "append", value: box(`${who}-${at}`, x, y) },
        move: moveTo(`${who}-first`, x, y),
        grow: set(`nodes[?id='${who}-first'].size.height`, 100 + y),
      };
      if (before[`can_${action}`] === false) continue;
      const after = await (action in edits ? people[who].change(edits[action]) : people[who][action]());
      expect([overlaps(after.board.nodes), ownOf(1 - who, after)]).toEqual([false, ownOf(1 - who, before)]);
    }
    for (const person of people) while ((await person.get()).can_undo) await person.undo();
    expect((await people[0].get()).board.nodes).toMatchObject(
      [0, 1].map((who) => ({ id: `${who}-first`, position: { x: 0 }, size: { height: 100 } })),
    );
  });
  await fc.assert(property, { seed: 11, numRuns: 8 });
});
