import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { newMember, newTenant } from "../support/tenant.ts";
import { BY_PLATFORM, newBoard, overlaps, set, titleOf, YAML } from "./support.ts";

const tenant = await newTenant();

test("every built-in widget's example goes on a board, in a free place", async () => {
  const { items } = await tenant.ok("GET", "/widget-types");
  const builtin = items.filter(({ source }) => source === "builtin");
  const board = await newBoard(tenant);
  const replies = await Promise.all(builtin.map(({ type, example }) => board.add({ type, ...example })));
  expect(replies.map(({ status }) => status)).toEqual(Array(12).fill(200));
  const { nodes } = (await board.get()).board;
  expect([nodes.length, overlaps(nodes)]).toEqual([14, false]);
});

test("columns that a config leaves out are chosen from the data", async () => {
  const { body } = await (await newBoard(tenant)).add({
    type: "pie-chart",
    title: "按平台",
    data: { sql: BY_PLATFORM },
  });
  expect(body.board.nodes.at(-1)).toMatchObject({ id: "按平台", config: { label: "platform", value: "n" } });
});

test("an edit keeps comments, and undo goes back a step at a time", async () => {
  const board = await newBoard(tenant);
  const first = await board.get();
  const { body } = await board.edit(
    1,
    set(titleOf("chart"), "no: 1"),
    set("nodes[0].position", { x: 9, y: 900 }),
  );
  for (const comment of ["# Kept by the network team", "# The main chart", "# shown above it"])
    expect(body.yaml).toContain(comment);
  expect(parse(body.yaml).nodes[0]).toMatchObject({ title: "no: 1", position: { x: 9, y: 900 } });

  expect((await tenant.ok("DELETE", `${board.path}/widgets/note`)).board.edges).toEqual([]);
  const undo = (revision, to) => tenant.request("POST", `${board.path}/undo`, { revision, to });
  expect((await undo(3)).body.yaml).toBe(body.yaml);
  expect((await undo(4)).body).toMatchObject({ yaml: first.yaml, can_undo: false });
  expect((await undo(5)).status).toBe(409);
  expect((await undo(5, 2)).body.yaml).toBe(body.yaml);
});

test.each([
  [set("nodes[1].id", "chart"), /"chart" is used twice/],
  [set("edges[0].target", "gone"), /no widget "gone"/],
  [set("nodes[0].config.y", "total"), /no column "total". It has: platform, n/],
  [set("nodes[0].config.colour", "red"), /options of bar-chart are/],
  [set("nodes[0].data", { rows: [{ platform: "a", n: "1,200" }] }), /must hold numbers, but has "1,200"/],
  [set("nodes[0].type", "gauge"), /no widget type "gauge"/],
  [set("nodes[0].data.sql", "SELECT * FROM nowhere"), /nowhere/],
  [set("nodes[0].data.sql", "DELETE FROM netops.devices"), /read/i],
  [set("nodes[0].data.sql", `${BY_PLATFORM} HAVING :site`), /not one of the board's filters/],
  [set("nodes[0].data.rows", []), /exactly one/],
  [set(titleOf("gone"), "x"), /gone/],
  [set("__proto__.x", 1), /proto/],
  [set("meta.title", "a\0b"), /./],
])("a bad edit saves nothing, not even the good one beside it: %j", async (edit, message) => {
  const board = await newBoard(tenant);
  const before = await board.get();
  expect(await board.edit(1, set("meta.description", "fine"), edit)).toMatchObject({
    status: 422,
    body: { message: expect.stringMatching(message) },
  });
  expect(await board.get()).toEqual(before);
});

test.each([
  [YAML.replace("y: n", "y: total"), 10],
  [YAML.replace("target: chart", "target: gone"), 15],
  [YAML.replace("    type: rich-text", "\ttype: rich-text"), 12],
])("a problem in the YAML names its line", async (yaml, line) => {
  const { path } = await newBoard(tenant);
  expect(await tenant.ok("POST", `${path}/validate`, { yaml })).toMatchObject({
    valid: false,
    problems: [{ line }],
  });
});

test("a board saved on Windows imports like a clean one, and its export imports again", async () => {
  const clean = await (await newBoard(tenant)).get();
  const saved = await newBoard(tenant, `\ufeff---\r\n${YAML.replaceAll("\n", "\r\n")}\r\n`);
  expect((await saved.get()).board).toEqual(clean.board);
  const again = await newBoard(tenant, await tenant.ok("GET", `${saved.path}/export`));
  expect((await again.get()).board).toEqual(clean.board);
});

test("an empty file is not a board", async () => {
  expect((await tenant.request("POST", "/boards", { yaml: "" })).body.message).toContain("not a board");
});

test("a board past its limits is refused", async () => {
  const nodes = Array.from({ length: 201 }, (_, n) => ({
    id: `w${n}`,
    type: "rich-text",
    config: { markdown: "" },
  }));
  const aliases = Array.from({ length: 12 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  for (const [yaml, message] of [
    [JSON.stringify({ version: 1, meta: { title: "T" }, nodes }), /200 widgets/],
    [["a0: &a0 x", ...aliases].join("\n"), /alias/],
  ]) {
    expect((await tenant.request("POST", "/boards", { yaml })).body.message).toMatch(message);
  }
});

test("a stale edit is a conflict where it crosses another, and is kept where it does not", async () => {
  const board = await newBoard(tenant);
  await board.edit(1, set(titleOf("chart"), "First"));
  expect((await board.edit(1, set(titleOf("chart"), "Second"))).status).toBe(409);
  expect((await tenant.request("PUT", board.path, { yaml: YAML, revision: 1 })).status).toBe(409);
  expect((await tenant.request("DELETE", `${board.path}/widgets/chart?revision=1`)).status).toBe(409);
  const { body } = await board.edit(1, set(titleOf("note"), "Other"));
  expect(body.board.nodes.map(({ title }) => title)).toEqual(["First", "Other"]);

  const race = await Promise.all(
    ["A", "B", "C"].map((title) =>
      tenant.request("PUT", board.path, { yaml: YAML.replace("Lab", title), revision: 3 }),
    ),
  );
  expect(race.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
});

test("teammates get what the owner shares, and no more", async () => {
  const board = await newBoard(tenant);
  const [mate, viewer] = [await newMember(tenant), await newMember(tenant, "viewer")];
  const tries = async (who) => [
    (await who.request("GET", board.path)).status,
    (await board.as(who).edit(1, set("meta.title", "Ours"))).status,
    (await who.request("DELETE", board.path)).status,
  ];
  expect(await tries(mate)).toEqual([404, 404, 404]);
  await tenant.ok("PATCH", board.path, { sharing: "view" });
  expect(await tries(mate)).toEqual([200, 403, 403]);
  await tenant.ok("PATCH", board.path, { sharing: "edit" });
  expect(await tries(viewer)).toEqual([200, 403, 403]);
  expect(await tries(mate)).toEqual([200, 200, 403]);
  expect(await mate.ok("POST", `${board.path}/copy`)).toMatchObject({
    title: "Ours (copy)",
    sharing: "private",
    user_id: mate.userId,
  });
});

test("no sequence of edits leaves an invalid board", async () => {
  const id = fc.constantFrom("chart", "note", "third");
  const node = fc.oneof(
    id.map((name) => `nodes[?id='${name}']`),
    fc.nat(2).map((at) => `nodes[${at}]`),
  );
  const within = (field, values) =>
    fc.tuple(node, values).map(([path, value]) => set(`${path}.${field}`, value));
  const edit = fc.oneof(
    within("id", id),
    within("title", fc.string({ unit: "binary", maxLength: 8 })),
    within("type", fc.constantFrom("line-chart", "rich-text", "table")),
    within("config.y", fc.constantFrom("n", "gone", ["n"])),
    within("position.x", fc.oneof(fc.integer({ min: -99, max: 99 }), fc.jsonValue({ maxDepth: 1 }))),
    within("data", fc.constantFrom({ rows: [{ platform: "a", n: 1 }] }, { rows: [{ other: 1 }] })),
    fc
      .oneof(node, fc.constantFrom("edges[0]", "edges", "meta", "nodes[0].data"))
      .map((path) => ({ path, action: "delete" })),
    id.map((name) => ({
      path: "nodes",
      action: "append",
      value: { id: name, type: "rich-text", config: { markdown: "" } },
    })),
    fc.record({ id, source: id, target: id }).map((value) => ({ path: "edges", action: "append", value })),
  );
  const statuses = new Set();
  const property = fc.asyncProperty(
    fc.array(fc.array(edit, { minLength: 1, maxLength: 2 }), { minLength: 8, maxLength: 8 }),
    async (steps) => {
      const board = await newBoard(tenant);
      let saved = await board.get();
      for (const edits of steps) {
        const { status, body } = await board.edit(saved.revision, ...edits);
        statuses.add(status);
        if (status === 200) saved = body;
        const { nodes, edges } = saved.board;
        const ids = nodes.map((widget) => widget.id);
        expect(ids).toEqual([...new Set(ids)]);
        expect(
          edges.flatMap(({ source, target }) => [source, target]).filter((end) => !ids.includes(end)),
        ).toEqual([]);
        expect(parse(saved.yaml).nodes).toMatchObject(nodes);
      }
      expect(await board.get()).toEqual(saved);
      expect(await tenant.ok("POST", `${board.path}/validate`, {})).toEqual({ valid: true, problems: [] });
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 20 });
  expect([...statuses].sort()).toEqual([200, 422]);
});
