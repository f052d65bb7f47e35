import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { BoardDocument } from "../../src/modules/boards/contract/boards.ts";
import { set } from "../boards/support.ts";
import { scratchFolder, startServer } from "../support/server.ts";
import { connect, shared, stranger } from "../support/tenant.ts";
import { FIXTURES, unpackFixture } from "./fixture.ts";
import { modelSettings } from "./stored-things.ts";

const PLACE = "position: { x: 0, y: 0 }, size: { width: 240, height: 160 }";

const oldYaml = (title) => `# Kept by the network team
version: 1
meta: { title: ${title} }
nodes:
  - id: bars
    type: bar-chart # the main one
    position: { x: 0, y: 0 }
    size: { width: 480, height: 320 }
    data: &rows { rows: [{ d: r1, v: 60, odd: "\\0" }, { d: r1, v: 70 }, { d: r2, v: 90 }] }
    config: &axes { x: v, y: v }
  - { id: dots, type: scatter-chart, ${PLACE}, data: *rows, config: *axes }
  - { id: line, type: line-chart, ${PLACE}, data: *rows, config: { x: d, y: v, unit: "%" } }
  - { id: stat, type: stat, ${PLACE}, data: *rows, config: { value: v, unit: bps } }
  - { id: pie, type: pie-chart, ${PLACE}, data: { rows: [{ d: a, v: -1 }] }, config: { label: d, value: v } }
  - { id: api, type: table, ${PLACE}, data: { service: gone, params: &sent { as: "{{time_to}} {{job}}", n: 1 } } }
  - { id: same, type: table, ${PLACE}, data: { service: gone, params: *sent } }
`;

const CONFIGS = [
  { x: "v", y: "v", aggregate: "sum" },
  { x: "v", y: "v" },
  { x: "d", y: "v", unit: "%", aggregate: "sum" },
  { value: "v", unit: " bps", aggregate: "first" },
  { label: "d", value: "v", aggregate: "sum" },
  {},
  {},
];

/** Gives the fixture's linked board three revisions, as 0.1.0 would have stored them. Its link shows the last. */
async function storeOldBoard(data) {
  const db = await PGlite.create(join(data, "postgres"));
  const [{ board_id }] = (await db.query("SELECT board_id FROM board_links")).rows;
  const documentOf = (title) => JSON.stringify(BoardDocument.parse(parse(oldYaml(title))));
  for (const [revision, title] of [
    [2, "Second"],
    [3, "Third"],
    [4, "Fourth"],
  ])
    await db.query(
      `INSERT INTO board_revisions SELECT tenant_id, board_id, $2::int, $3, $4::text::json, '["meta/title"]', $2::int - 1, user_id, NULL, now()
      FROM board_revisions WHERE board_id = $1 AND revision = 1`,
      [board_id, revision, oldYaml(title), documentOf(title)],
    );
  await db.query("UPDATE boards SET revision = 4 WHERE id = $1", [board_id]);
  await db.query("UPDATE board_links SET revision = 4, document = $1::text::json", [documentOf("Fourth")]);
  await db.close();
  return `/boards/${board_id}`;
}

test("boards of 0.1.0 show the same numbers, and name how they join rows, in every revision and link", async () => {
  const data = scratchFolder();
  const { reads } = await unpackFixture(join(FIXTURES, "0.1.0.tar.gz"), data);
  const path = await storeOldBoard(data);
  const server = await startServer({ data, env: modelSettings(shared().modelUrl) });
  onTestFinished(() => server.dispose());
  const owner = connect(server.url, server.ownerKey);
  const [, , { token }] = reads.find(({ request }) => request[1] === "/shared/board").request;
  async function linked() {
    const { widgets, sources } = await stranger(server.url).ok("POST", "/shared/board/data", { token });
    return ["line", "stat", "pie"].map(
      (id) => sources[widgets[id]].rows?.join(" ") ?? sources[widgets[id]].problem.reason,
    );
  }
  function expectUpgraded({ yaml, board }, title) {
    expect([board.meta.title, board.nodes.map(({ config }) => config)]).toEqual([title, CONFIGS]);
    expect(BoardDocument.parse(parse(yaml))).toEqual(board);
    expect(board.nodes.at(-1).data.params).toEqual({ as: "\\{{time_to}} \\{{job}}", n: 1 });
    expect(yaml).toMatch(/^# Kept by the network team\n.*# the main one\n/s);
  }

  expect(await linked()).toEqual(["r1,130 r2,90", "60", "negative_slice"]);
  const zip = await fetch(`${server.url}/tenant/export`, { headers: { "x-api-key": server.ownerKey } });
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()));
  const recordsIn = (table) =>
    strFromU8(files[`records/${table}.jsonl`])
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  const exported = recordsIn("board_revisions");
  const configsIn = ({ nodes }) => nodes.map(({ config = {} }) => config);
  expect([
    ...exported
      .filter(({ yaml }) => yaml.includes("# the main one"))
      .map(({ yaml }) => configsIn(parse(yaml))),
    configsIn(recordsIn("board_links")[0].document),
  ]).toEqual(Array(4).fill(CONFIGS));
  for (const { yaml } of exported.filter(({ revision }) => revision === 1))
    await owner.ok("POST", "/boards", { yaml, title: "Imported" });

  const [opened, again] = await Promise.all([owner.ok("GET", path), owner.ok("GET", path)]);
  expectUpgraded(opened, "Fourth");
  expect([opened.revision, again, await owner.ok("GET", path)]).toEqual([4, opened, opened]);
  const [link] = (await owner.ok("GET", `${path}/links`)).items;
  expect(link.is_behind).toBe(false);

  expectUpgraded(await owner.ok("POST", `${path}/undo`, { revision: 4 }), "Third");
  expectUpgraded(await owner.ok("POST", `${path}/undo`, { revision: 5, to: 2 }), "Second");
  expectUpgraded(
    await owner.ok("POST", `${path}/edits`, { revision: 6, edits: [set("meta.title", "New")] }),
    "New",
  );

  // What is written from now on is left as it is.
  await owner.ok("POST", `${path}/edits`, { revision: 7, edits: [set("nodes[3].config.unit", "bps")] });
  await owner.ok("PUT", `${path}/links/${link.id}`, {});
  const { board } = await stranger(server.url).ok("POST", "/shared/board", { token });
  expect([board.nodes[3].config.unit, board]).toMatchObject(["bps", { meta: { title: "New" } }]);

  const sample = (await owner.ok("GET", "/boards")).items.find(({ title }) => title === "Sample lab");
  expect((await owner.ok("GET", `/boards/${sample.id}`)).yaml).toContain("aggregate: first");
  expect((await owner.ok("DELETE", "/sample")).boards).toEqual(["Sample lab"]);
});
