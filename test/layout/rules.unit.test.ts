import { expect, test } from "vitest";
import { folderCycles } from "../../scripts/check/folder-cycles.ts";
import { moduleNamesIn, toolsIn } from "../../scripts/check/module-names.ts";
import { toolkitOf } from "../../src/core/engine/toolkit.ts";

test("sibling folders that reach each other are a cycle, however deep the files lie", () => {
  const ring = [
    ["src/a/deep/one.ts", "src/b/two.ts"],
    ["src/b/other.ts", "src/c/deep/three.ts"],
    ["src/c/four.ts", "src/a/five.ts"],
  ];
  expect(folderCycles([...ring, ["src/c/four.ts", "src/d/six.ts"]])).toEqual(ring);
  expect(folderCycles(ring.slice(1))).toEqual([]);
});

test("a folder and its own subfolder may use each other", () => {
  const imports = [
    ["src/a/index.ts", "src/a/part/one.ts"],
    ["src/a/part/one.ts", "src/a/store.ts"],
  ];
  expect(folderCycles(imports)).toEqual([]);
});

test.each([
  ['call("execute_sql")', ["execute_sql"]],
  ["// Ask viz for it.", ["viz"]],
  ['{ agent: "admin" }', ["admin"]],
  ['assistant_id === "admin"', ["admin"]],
  ['requireRole(actor, "admin"); visualise()', []],
])("the core may not say %s", (source, names) => {
  const tools = toolsIn('defineTool({\n  name: "execute_sql",');
  expect(moduleNamesIn(source, tools, ["viz", "admin"])).toEqual(names);
});

test("two modules cannot register one tool or slash command", () => {
  const twice = (part) => () => toolkitOf([{ [part]: [{ name: "a" }] }, { [part]: [{ name: "a" }] }]);
  expect(twice("tools")).toThrow('The tool "a" is registered twice.');
  expect(twice("slashCommands")).toThrow('The slash command "a" is registered twice.');
});
