import { expect, test } from "vitest";
import { newTenant } from "../support/tenant.ts";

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
  const tenant = await newTenant({ sample_data: false });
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
