import { expect, test } from "vitest";
import { changeWidgets } from "../../src/modules/boards/sandbox/change-widgets.ts";
import { editYaml } from "../../src/modules/boards/sandbox/yaml.ts";
import { BUILTIN_KINDS } from "../../src/modules/boards/server/builtin-kinds.ts";
import { parseTime } from "../../src/modules/boards/shared/cells.ts";
import { COLUMN_OPTIONS, whyNotDrawn } from "../../src/modules/boards/shared/drawable.ts";
import { joinRows } from "../../src/modules/boards/shared/points.ts";

const table = (columns, ...rows) => ({ columns: columns.split(" "), rows, complete: true });
const XY = { x: "x", y: "y" };

test("the options that are checked are those that the schemas mark as columns", () => {
  const options = BUILTIN_KINDS.flatMap(({ schema }) => Object.entries(schema.properties));
  expect(options.filter(([name, { column }]) => Boolean(column) !== COLUMN_OPTIONS.includes(name))).toEqual(
    [],
  );
});

test.for(Object.entries({ sum: 12, avg: 4, min: -2, max: 9, count: 4, first: null, last: 5 }))(
  "%s skips blanks, and reads numbers that are text",
  ([aggregate, value]) => {
    const data = table("v", [null], ["9"], ["+Inf"], [-2], [""], [5]);
    const joined = joinRows("stat", { value: "v", aggregate }, data);
    expect(joined).toMatchObject({ rows: [[value]], joined: { fewest: 6, most: 6 } });
    expect(joinRows("stat", { value: "v", aggregate }, joined)).toBe(joined);
  },
);

test("rows are said to be joined only if they are", () => {
  const data = table("x y", ["a", 1], ["b", 2]);
  expect(joinRows("bar-chart", { ...XY, aggregate: "sum" }, data)).toBe(data);
});

test("the sum of nothing is no number, the count of nothing is 0, and a long sum does not drift", () => {
  const stat = (aggregate, ...rows) => joinRows("stat", { value: "v", aggregate }, table("v", ...rows)).rows;
  expect([stat("sum", [null], ["NaN"]), stat("count"), stat("sum", ...Array(1000).fill([0.1]))]).toEqual([
    [[null]],
    [[0]],
    [[100]],
  ]);
});

test.for([
  ["2026-04-01T10:00:00Z", "2026-04-01 18:00+08:00"],
  ["2026-04-01 10:00:00", "2026-04-01T05:00:00.000-0500"],
  [1, "1"],
  [null, ""],
])("%j and %j are one point", ([a, b]) => {
  expect(whyNotDrawn("line-chart", XY, table("x y", [a, 1], [b, 2]))).toMatchObject({
    reason: "same_point",
    count: 2,
  });
});

test("what is not a date is not taken for one", () => {
  expect(
    ["2026-02-30", "2026-13", "2026", "10.0.0.1", "2026-04-01T25:00", 5].map(parseTime).filter(Boolean),
  ).toEqual([]);
});

test("the series that are offered include the one that is set, and none to spare", () => {
  const rows = ["a", "b"].flatMap((host) =>
    ["in", "out"].flatMap((way) => [1, 2].map((port) => [0, 0.5, "lab", host, host, way, port])),
  );
  const data = table("x y site host ip way port", ...rows);
  expect(whyNotDrawn("line-chart", { ...XY, series: "way" }, data).series).toEqual([["way", "host", "port"]]);
  expect(
    whyNotDrawn("line-chart", { ...XY, series: ["way", "port"] }, data).series.map((names) => names[2]),
  ).toEqual(["host", "ip"]);
  expect(whyNotDrawn("line-chart", { ...XY, series: ["way", "port", "ip"] }, data)).toBeUndefined();
});

test("of rows that are cut, only lists and a first row are shown, and unproven rows are all drawn", () => {
  const drawn = (more, config = {}) =>
    BUILTIN_KINDS.filter(({ type, example }) => {
      const [row = {}] = example.data?.rows ?? [];
      const data = { columns: Object.keys(row), rows: [Object.values(row)], complete: false, ...more };
      return !whyNotDrawn(type, { ...example.config, ...config }, data);
    }).map(({ type }) => type);
  expect(drawn({})).toEqual(["table", "rich-text", "infographic", "timeline"]);
  expect(drawn({}, { aggregate: "first" })).toEqual(["stat", "table", "rich-text", "timeline"]);
  expect(drawn({ unproven: true })).toHaveLength(BUILTIN_KINDS.length);
});

test.for([
  "nodes:\n  - config: { x: a } # kept\n  - config: { x: a }\n",
  "nodes:\n  - config: &c { x: a } # kept\n  - config: *c\n",
  "nodes:\n  - config: &c { x: a } # kept\n  - config: { <<: *c }\n",
  "nodes:\n  - &n\n    config: { x: a } # kept\n  - <<: *n\n",
  "nodes:\n  - &n\n    config: { x: a } # kept\n  - *n\n",
  "# kept\n<<: { nodes: [{ config: { x: a } }, { config: { x: a } }] }\n",
])("one widget's config is changed alone in %j", (yaml) => {
  for (const node of [0, 1]) {
    const changed = changeWidgets(yaml, [{ node, part: "config", field: "unit", value: " ms" }]);
    const configs = editYaml(changed, []).value.nodes.map(({ config }) => config);
    expect(configs).toEqual([{ x: "a" }, { x: "a" }].with(node, { x: "a", unit: " ms" }));
    expect(changed).toContain("# kept");
  }
});
