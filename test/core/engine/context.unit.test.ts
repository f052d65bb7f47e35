import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitContext } from "../../../src/core/engine/context.ts";
import { closeCalls, humanMessage, toolMessage } from "../../../src/core/engine/messages.ts";
import { estimateMessageTokens } from "../../../src/core/models/tokens.ts";

const ai = (content, tool_calls = []) => ({ ...humanMessage(content), type: "ai", tool_calls });
const callNamed = (id) => ({ type: "tool_call", id, name: "tool", args: {} });

/** A turn whose steps each make calls with results of the given lengths. */
function turn(steps, number) {
  return [
    humanMessage(`question ${number}`),
    ...steps.flatMap((lengths, step) => {
      const calls = lengths.map((_, index) => callNamed(`${number}.${step}.${index}`));
      return [
        ai("", calls),
        ...calls.map((call, i) => toolMessage(call, { status: "success", text: "x".repeat(lengths[i]) })),
      ];
    }),
    ai("answer"),
  ];
}

function newestFirst(messages) {
  let tokensThrough = 0;
  return messages
    .map((message) => {
      const tokens = estimateMessageTokens(message);
      tokensThrough += tokens;
      return { message, tokens, tokensThrough };
    })
    .reverse();
}

const steps = fc.array(fc.array(fc.nat(16_000), { minLength: 1, maxLength: 3 }), { maxLength: 3 });

test("any conversation is cut to whole turns, within the budget, with the question kept", () => {
  fc.assert(
    fc.property(
      fc.array(steps, { minLength: 1, maxLength: 12 }),
      fc.integer({ min: 800, max: 60_000 }),
      (turns, budget) => {
        const all = turns.flatMap(turn);
        const { messages, tokens } = fitContext(newestFirst(all), budget);
        expect(tokens).toBeLessThanOrEqual(budget);
        expect(messages[0].type).toBe("human");
        expect(messages.map(({ id }) => id)).toEqual(all.slice(-messages.length).map(({ id }) => id));
        expect(messages).toContain(all.findLast(({ type }) => type === "human"));
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test("the start of a long conversation moves in a few jumps, not on every turn", () => {
  const turns = Array.from({ length: 200 }, (_, number) => turn([[200]], number));
  const starts = turns.map(
    (_, last) => fitContext(newestFirst(turns.slice(0, last + 1).flat()), 8000).messages[0].content,
  );
  expect(new Set(starts).size).toBeGreaterThan(1);
  expect(new Set(starts).size).toBeLessThan(12);
});

test("fitting reads no further back than the budget", () => {
  const entries = newestFirst(Array.from({ length: 1000 }, (_, number) => turn([], number)).flat()).values();
  const { messages } = fitContext(entries, 500);
  expect([...entries].length).toBeGreaterThanOrEqual(2000 - messages.length - 2);
});

test("closing calls keeps finished results, and calls a started write unknown", () => {
  const message = ai("", ["done", "started", "approved", "new"].map(callNamed));
  const journal = new Map([
    [`${message.id}/done`, { state: "done", result: { status: "success" } }],
    [`${message.id}/started`, { state: "started" }],
    [`${message.id}/approved`, { state: "approved", args: {} }],
  ]);
  const results = closeCalls(message, {
    get: (key) => journal.get(key),
    put: (key, record) => journal.set(key, record),
  });
  expect(results.map(({ content }) => JSON.parse(content).reason?.split(":")[0])).toEqual([
    undefined,
    "Outcome unknown",
    "Cancelled",
    "Cancelled",
  ]);
  expect([...journal.values()].map(({ state }) => state)).toEqual(["done", "done", "done", "done"]);
});

test("an earlier message that could never fit does not hide the turns before it", () => {
  const all = [...turn([], 1), humanMessage("x".repeat(100_000)), humanMessage("and now?")];
  const { messages, tokens } = fitContext(newestFirst(all), 2000);
  expect(messages.map(({ id }) => id)).toEqual(all.map(({ id }) => id));
  expect(tokens).toBeLessThan(200);
});

test("closing a specialist's call warns that its changes stand", () => {
  const [result] = closeCalls(ai("", [{ ...callNamed("1"), name: "ask_agent" }]), { get() {}, put() {} });
  expect(result.content).toContain("still stands");
});
