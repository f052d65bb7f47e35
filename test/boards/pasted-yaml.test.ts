import { beforeAll, expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";

let tenant;
beforeAll(async () => {
  tenant = await newTenant({ sample_data: false });
});

const BOARD = `version: 1
meta:
  title: Two words
nodes:
  - id: note
    type: rich-text
    config:
      markdown: |
        \`\`\`
        show version
        \`\`\`
`;

const PASTED = [
  (yaml) => `\`\`\`yaml\n${yaml}\`\`\`\n`,
  (yaml) => `\n~~~~ yml \n${yaml}~~~~`.replaceAll("\n", "\r\n"),
  (yaml) => `\`\`\`\n${yaml}\`\`\``.replace(/^/gm, "   "),
  (yaml) => yaml.replaceAll(" ", "\u00a0"),
  (yaml) => `\ufeff${yaml.replaceAll("  ", "\u00a0 ").replaceAll(": ", ":\u00a0").replace("- ", "-\u00a0")}`,
];

test("a board is the same when it is pasted with its fence or with no-break spaces", async () => {
  const read = async (yaml) => {
    const { title, board } = await tenant.ok("POST", "/boards", { yaml });
    return { title, board };
  };
  const clean = await read(BOARD);
  expect(JSON.stringify(clean)).toContain("```\\nshow version\\n```");
  for (const paste of PASTED) expect(await read(paste(BOARD))).toEqual(clean);

  const { body } = await tenant.request("POST", "/boards", { yaml: `Here it is\n${PASTED[0](BOARD)}` });
  expect(body.message).toContain("code fence with other text around it");
});

test.each([
  ["--- \ntitle: Failover \ntags: [ops, bgp] \n--- \n# Steps \n", "Failover", ["ops", "bgp"]],
  ["\ufeff\r\n---\r\nTitle:\u00a0Failover\r\nTags: ops, BGP\r\n---\r\nText", "Failover", ["ops", "bgp"]],
  ["---\ntitle: 17.10\ntags:\n  - 2026\n---\nText", "17.10", ["2026"]],
  ["\n---\ntitle: Pandoc\n...\nText", "Pandoc", []],
  ["---\ntags:\n---\n\n# Steps\n", "Steps", []],
])("front matter %#", async (text, title, tags) => {
  const entry = await tenant.ok("POST", `/knowledge/documents?filename=${text.length}.md`, text);
  expect([entry.title, entry.tags, entry.note]).toEqual([title, tags, undefined]);
});

test("front matter that is not YAML is said to be unread", async () => {
  const entry = await tenant.ok(
    "POST",
    "/knowledge/documents?filename=bad.md",
    "---\ntitle: BGP: flaps\n---\nText",
  );
  expect(entry.note).toMatch(/front matter.*line 2/);
});
