import * as fc from "fast-check";
import { expect, test } from "vitest";
import { decodeArgs } from "../../../src/core/engine/decode-args.ts";
import { joinDeltas } from "../../../src/core/models/delta.ts";
import { emptyReply, replyBuilder } from "../../../src/core/models/reply.ts";
import { toToolCall } from "../../../src/core/models/stored.ts";
import { sampling } from "../../support/seed.ts";

const CALL = '{"name": "execute_sql", "arguments": {"sql": "SELECT 1"}}';
const RUN = [["execute_sql", { sql: "SELECT 1" }]];

/** Streams text in pieces of these sizes. */
function receive(text, sizes) {
  const reply = emptyReply();
  let shown;
  const builder = replyBuilder(reply, { messages: [], tools: [{ name: "execute_sql" }] }, (delta) => {
    shown = joinDeltas(shown, delta);
  });
  for (let at = 0, n = 0; at < text.length; at += sizes[n++ % sizes.length])
    builder.add({ text: text.slice(at, at + sizes[n % sizes.length]) });
  builder.end();
  const calls = reply.calls.map(({ id, name, args }) => toToolCall(id, name, args));
  return {
    ...reply,
    shown: shown?.text,
    calls: calls.map((each) => [each.name, each.invalid_args ? "invalid" : each.args]),
  };
}

function expectRead(text, expected) {
  const sizes = fc.array(fc.integer({ min: 1, max: 30 }), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(sizes, (each) => {
      expect(receive(text, each)).toMatchObject({
        reasoning: "",
        calls: [],
        shown: expected.text,
        ...expected,
      });
    }),
    sampling(30),
  );
}

test.each([
  ["<think>Maybe R3? No, wait.</think>\n\nR4 is down.", "Maybe R3? No, wait.", "R4 is down."],
  ["\n<think>\n\n</think>\n\nYes", "\n\n", "Yes"],
  ["<think>a < b</think><think>c</think>d", "a < bc", "d"],
  ["<think>It never ends </thi", "It never ends </thi", ""],
])("%j is reasoning, and then an answer", (text, reasoning, answer) =>
  expectRead(text, { reasoning, text: answer }),
);

test.each([
  ["Maybe R3?\n</think>\n\nR4 is down.", "Maybe R3?", "R4 is down.", []],
  ["Hm</think>R4 is down.", "Hm", "R4 is down.", []],
  [`Query.\r\n</think>\r\n${CALL}`, "Query.", "", RUN],
  [
    `<tool_call>${CALL}</tool_call>? No.\n</think>\nDone.`,
    `<tool_call>${CALL}</tool_call>? No.`,
    "Done.",
    [],
  ],
])(
  "in %j the template opened the thinking, which is taken out of the stored answer",
  (sent, reasoning, text, calls) => {
    expect(receive(sent, [3])).toMatchObject({ reasoning, text, calls });
  },
);

test("a tagged call to a tool that the model made up goes to the gate, which names the real ones", () => {
  expectRead('<tool_call>{"name": "list_devices", "arguments": {}}</tool_call>', {
    text: "",
    calls: [["list_devices", {}]],
  });
});

test.each([
  [CALL, ""],
  [`\n[${CALL}]\n`, ""],
  [`\`\`\`json\n${CALL}\n\`\`\``, ""],
  [CALL.replace("arguments", "parameters"), ""],
  [
    '{"type": "function", "function": {"name": "execute_sql", "arguments": "{\\"sql\\": \\"SELECT 1\\"}"}}',
    "",
  ],
  [`Let me look.\n<tool_call>\n${CALL}\n</tool_call>`, "Let me look.\n"],
  [`<tool_call>[${CALL}]`, ""],
  // SmolLM3 went on like this, with a result of its own invention.
  [`<tool_call>\n${CALL}\n</tool_call>\n\n\`\`\`json\n{"rows": [[5]]}`, ""],
  [`[TOOL_CALLS] [${CALL}]`, ""],
  ['[TOOL_CALLS]execute_sql[ARGS]{"sql": "SELECT 1"}', ""],
  [`<|python_tag|>${CALL}`, ""],
  ['<function=execute_sql>{"sql": "SELECT 1"}</function>', ""],
  [
    "<tool_call>\n<function=execute_sql>\n<parameter=sql>\nSELECT 1\n</parameter>\n</function>\n</tool_call>",
    "",
  ],
])("%j is a call", (text, answer) => expectRead(text, { text: answer, calls: RUN }));

test("a call may follow thinking, there may be several, and a broken one is asked for again", () => {
  expectRead(`<think>Query.</think>\n${CALL}\n${CALL}`, {
    reasoning: "Query.",
    text: "",
    calls: [...RUN, ...RUN],
  });
  for (const broken of [`<tool_call>${CALL.slice(0, -9)}`, CALL.slice(0, -1)])
    expectRead(broken, { text: "", calls: [["execute_sql", "invalid"]] });
});

test.each([
  `A call looks like this: ${CALL}`,
  `For example:\n\`\`\`json\n${CALL}\n\`\`\``,
  `${CALL} is what a call looks like.`,
  `\`\`\`json\n${CALL}\n\`\`\`\nThat is a call.`,
  `It writes:\n\`\`\`\n<tool_call>${CALL}</tool_call>\n\`\`\``,
  `It writes \`<tool_call>${CALL}</tool_call>\`.`,
  `The log line was:\n\n> <tool_call>${CALL}</tool_call>`,
  `It writes\n<tool_call>${CALL}</tool_call>\nand the server reads that.`,
  `It writes:\n~~~\n<tool_call>${CALL}</tool_call>`,
  `It writes:\n\n    <tool_call>${CALL}</tool_call>`,
  "It ends with </think> as a rule.",
  CALL.replace("execute_sql", "not_offered"),
  '{"name": "execute_sql", "description": "Runs SQL", "parameters": {}}',
  '{"name": "R1", "site": "lab"}',
  "Qwen wraps its thoughts in <think> and </think>\ntags. [1] <b",
  "The tag is\n```\n</think>\n```",
])("%j is left alone", (text) => expectRead(text, { text }));

test("JSON text is decoded only where the schema takes no text", () => {
  const list = { type: "array", items: { type: "object", properties: { n: { type: "integer" } } } };
  const properties = {
    list,
    text: { type: "string" },
    either: { type: ["string", "object"] },
    any: {},
    wrong: { type: "object" },
    id: { type: "integer" },
  };
  const given = {
    list: '["{\\"n\\": \\"7\\"}"]',
    text: "{}",
    either: "{}",
    any: "{}",
    wrong: "[1]",
    other: "1",
    id: "12345678901234567890",
  };
  expect(decodeArgs(given, { type: "object", properties })).toEqual({ ...given, list: [{ n: 7 }] });
});
