import { expect, test } from "vitest";
import { newTenant } from "../../support/tenant.ts";
import { GAUGE, newWidget } from "./support.ts";

const owner = await newTenant({ sample_data: false });
const widget = await newWidget(owner);

const component = (body, before = "") => `${before}\nexport default function W(props) {\n${body}\n}`;

test.each([
  ["a syntax error", component("return <p>;"), 3, "Unexpected token"],
  ["another import", component("return x;", 'import x from "lodash";'), 1, "only preact"],
  ["a dynamic import", component('import("x");'), 3, "import()"],
  ["fetch", component('fetch("/");'), 3, "cannot use fetch"],
  ["eval", component('eval("1");'), 3, "cannot use eval"],
  ["location", component('location.href = "/";'), 3, "cannot use location"],
  ["parent", component("return parent.name;"), 3, "cannot use parent"],
  ["markup", component("return <p dangerouslySetInnerHTML={props} />;"), 3, "dangerouslySetInnerHTML"],
  ["a throw on no rows", component("return <p>{props.rows[0].team}</p>;"), 3, "with no rows"],
  ["a throw", component("return props.rows[9].x;"), 3, "TypeError"],
  [
    "a throw in an effect",
    component(
      'useEffect(() => { throw new Error("late"); }); return <p />;',
      'import { useEffect } from "preact/hooks";',
    ),
    3,
    "late",
  ],
  ["a tag that loads", component("return <img />;"), undefined, "<img>"],
  ["no component", "export const a = 1;", undefined, "default export"],
  ["an empty drawing", component("return null;"), undefined, "drew nothing"],
  ["a loop", component("for (;;) {}"), undefined, "endless loop"],
])("code with %s fails, and makes no version", async (_name, source, line, words) => {
  const { problems, build, is_checked } = await widget.save({ "widget.tsx": source });
  expect(problems.map((found) => [found.file, found.line, found.message])).toEqual([
    ["widget.tsx", line, expect.stringContaining(words)],
  ]);
  expect([build.type, is_checked]).toEqual([widget.type, false]);
});

test.each([
  ["broken JSON", '"size"', "size", "JSON"],
  ["an unknown type", '"string"', '"text"', "schema.properties.label.type"],
  ["a pattern", '"column": "label"', '"pattern": "(a+)+$"', "pattern"],
  ["an example against its schema", '"label": "team"', '"label": "team", "extra": 1', "extra"],
  ["an example without its column", '"label": "team"', '"label": "crew"', 'no column "crew"'],
])("a manifest with %s fails", async (_name, from, to, words) => {
  const { problems } = await widget.save({
    "manifest.json": widget.files["manifest.json"].replace(from, to),
  });
  expect(problems).toEqual([
    { file: "manifest.json", line: expect.any(Number), message: expect.stringContaining(words) },
  ]);
});

test("each change that passes is a new version, and a preview is none", async () => {
  const { id, path, files, save } = await newWidget(owner);
  const preview = await owner.ok("POST", `${path}/preview`, { files });
  expect(preview).toMatchObject({ problems: [], build: { code: expect.stringContaining("most") } });
  expect((await save({ "widget.tsx": GAUGE })).build.type).toBe(`${id}@1`);
  expect((await save({})).build.type).toBe(`${id}@2`);
});

test("an animated widget passes", async () => {
  const source = component(
    "const [n, set] = useState(0); useEffect(() => void setTimeout(() => set(n + 1), 50)); return <p>{n}</p>;",
    'import { useEffect, useState } from "preact/hooks";',
  );
  expect((await (await newWidget(owner)).save({ "widget.tsx": source })).problems).toEqual([]);
});

test("a stale save is a conflict, and a huge file is refused", async () => {
  const { path, files, save } = await newWidget(owner);
  const { updated_at } = await owner.ok("GET", path);
  await save({ "widget.tsx": `${GAUGE}// newer` });
  expect((await owner.request("PUT", `${path}/files`, { files, updated_at })).status).toBe(409);
  const huge = { ...files, "widget.tsx": " ".repeat(50_001) };
  expect((await owner.request("PUT", `${path}/files`, { files: huge })).status).toBe(422);
});
