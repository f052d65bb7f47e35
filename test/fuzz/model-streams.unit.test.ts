import * as fc from "fast-check";
import { expect, test } from "vitest";
import { callModel } from "../../src/core/models/call.ts";
import { platformModel } from "../../src/core/models/config.ts";
import { joinDeltas } from "../../src/core/models/delta.ts";
import { fromReply } from "../../src/core/models/stored.ts";
import { sampling } from "../support/seed.ts";

const config = platformModel({ SIGNALBOX_MODEL_URL: "http://model.invalid/v1" });

/** Cuts text or bytes into pieces, whose sizes cycle through `sizes`. */
function cut(whole, sizes) {
  const pieces = [];
  for (let at = 0; at < whole.length; at += pieces.at(-1).length)
    pieces.push(whole.slice(at, at + sizes[pieces.length % sizes.length]));
  return pieces;
}

/** Makes a call whose reply is these packets. `shown` is what a client would have been streamed. */
async function receive(packets) {
  let shown;
  const onDelta = (delta) => {
    shown = joinDeltas(shown, delta);
  };
  const request = {
    system: "",
    messages: [],
    tools: [],
    inputTokens: 1,
    signal: new AbortController().signal,
    onDelta,
  };
  const call = await callModel(config, async () => new Response(ReadableStream.from(packets)), request);
  return { ...call, shown };
}

const chunkOf = (delta) => ({ choices: [{ delta }] });
const eventOf = (chunk) => `data: ${JSON.stringify(chunk)}\n\n`;

/** Text is streamed first, so that failures are not retried with a backoff. */
const OPENING = chunkOf({ content: ">" });

const text = fc.string({ unit: fc.constantFrom(...'a {}"\\\n\r:好😀', "data: ", "[DONE]"), maxLength: 12 });
const sizes = (max) => fc.array(fc.integer({ min: 1, max }), { minLength: 1, maxLength: 4 });
const reply = fc.record({
  text,
  reasoning: text,
  calls: fc.array(
    fc.record({
      name: fc.constantFrom("f", "g"),
      args: fc.dictionary(text, text, { maxKeys: 2 }).map(JSON.stringify),
    }),
    { maxLength: 3 },
  ),
});

/** How servers mark the pieces of call number `n`: the first one, and the later ones. */
const MARKS = {
  standard: (n) => [{ index: n, id: `c${n}` }, { index: n }],
  "no index": (n) => [{ id: `c${n}` }, {}],
  "no id": (n) => [{ index: n }, { index: n, id: "" }],
  "one index for all": (n) => [{ index: 0, id: `c${n}` }, { index: 0 }],
  "one id for all": (n) => [
    { index: n, id: "c" },
    { index: n, id: "c" },
  ],
};

const dialect = fc.record({
  marks: fc.constantFrom(...Object.keys(MARKS)),
  repeatsName: fc.boolean(),
  reasoningField: fc.constantFrom("reasoning", "reasoning_content"),
  lineEnd: fc.constantFrom("\n", "\r\n"),
  between: fc.constantFrom("", ": keep-alive\n\n"),
  ending: fc.constantFrom("data: [DONE]\n\n", "data: [DONE]", ""),
  pieceSizes: sizes(6),
  packetSizes: sizes(200),
});

function streamOf({ text, reasoning, calls }, how) {
  const pieces = (whole) => cut(whole, how.pieceSizes);
  const callPieces = calls.flatMap(({ name, args }, n) =>
    pieces(args).map((piece, at) => ({
      ...MARKS[how.marks](n)[at === 0 ? 0 : 1],
      function: { arguments: piece, ...((at === 0 || how.repeatsName) && { name }) },
    })),
  );
  const chunks = [
    OPENING,
    ...pieces(reasoning).map((piece) => chunkOf({ [how.reasoningField]: piece })),
    ...pieces(text).map((content) => chunkOf({ content })),
    ...callPieces.map((piece) => chunkOf({ tool_calls: [piece] })),
    { choices: [{ finish_reason: "stop" }], usage: { prompt_tokens: 7, completion_tokens: 9 } },
  ];
  return Buffer.from((chunks.map(eventOf).join(how.between) + how.ending).replaceAll("\n", how.lineEnd));
}

function expectWhole(call, sent) {
  const expected = { ...sent, text: `>${sent.text}`, calls: sent.calls.map((each) => ({ ...each })) };
  expect(call).toMatchObject({ failure: undefined, reply: expected, shown: expected });
  expect(call.usage).toMatchObject({ inputTokens: 7, outputTokens: 9, estimated: false });
  expect(new Set(call.reply.calls.map(({ id }) => id)).size).toBe(sent.calls.length);
}

test("a reply is joined as it was meant, in any dialect and wherever its packets end", async () => {
  const property = fc.asyncProperty(reply, dialect, async (sent, how) =>
    expectWhole(await receive(cut(streamOf(sent, how), how.packetSizes)), sent),
  );
  await fc.assert(property, sampling(300));
});

test("a stream that stops early is whole or is said to be cut off", async () => {
  const property = fc.asyncProperty(reply, dialect, fc.nat(), async (sent, how, choice) => {
    const stream = streamOf(sent, how);
    const opening = eventOf(OPENING).length + 2;
    const call = await receive([stream.subarray(0, opening + (choice % (stream.length - opening)))]);
    if (call.failure) expect(call.failure.message).toContain("cut off");
    else expectWhole(call, sent);
  });
  await fc.assert(property, sampling(300));
});

test("chunks of any shape give a message that can be stored, or a model error", async () => {
  const orJunk = (usual) =>
    fc.oneof({ arbitrary: usual, weight: 4 }, { arbitrary: fc.jsonValue({ maxDepth: 1 }), weight: 1 });
  const object = (fields) => orJunk(fc.record(fields, { requiredKeys: [] }));
  const list = (item) => orJunk(fc.array(item, { minLength: 1, maxLength: 2 }));
  const [word, count] = [orJunk(text), orJunk(fc.nat(3))];
  const delta = object({
    content: fc.oneof(word, list(object({ text: word, thinking: word }))),
    reasoning: word,
    reasoning_details: list(object({ type: fc.constant("reasoning.text"), text: word })),
    tool_calls: list(object({ index: count, id: word, function: object({ name: word, arguments: word }) })),
  });
  const chunk = object({
    choices: list(object({ delta, finish_reason: word })),
    usage: object({ prompt_tokens: count, completion_tokens: count }),
  });
  const property = fc.asyncProperty(fc.array(chunk, { maxLength: 3 }), async (chunks) => {
    const stream = `${[OPENING, ...chunks].map(eventOf).join("")}data: [DONE]\n\n`;
    const { failure, reply, usage } = await receive([Buffer.from(stream)]);
    expect([usage.inputTokens, usage.outputTokens].every(Number.isSafeInteger)).toBe(true);
    if (failure) return void expect(failure.code).toBe("model_error");
    const { content, tool_calls, response_metadata } = fromReply(reply, usage, config);
    expect(content + reply.reasoning).not.toContain("[object");
    for (const word of [
      response_metadata.finish_reason ?? "",
      ...tool_calls.flatMap(({ id, name }) => [id, name]),
    ])
      expect(word).toBeTypeOf("string");
  });
  await fc.assert(property, sampling(500));
});
