import { sumBy } from "es-toolkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitContext } from "../../../src/core/engine/context.ts";
import { closeCalls, humanMessage, toolMessage } from "../../../src/core/engine/messages.ts";
import { stubOf } from "../../../src/core/engine/stubs.ts";
import { readUnfolded } from "../../../src/core/engine/unfolded.ts";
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

function entriesOf(messages) {
  let tokensThrough = 0;
  return messages.map((message, at) => {
    const tokens = estimateMessageTokens(message);
    tokensThrough += tokens;
    return { seq: at + 1, message, tokens, tokensThrough };
  });
}

const summaryTo = ({ seq, message }, questionSeq) => ({
  seq,
  questionSeq,
  status: "complete",
  last_message_id: message.id,
  user_messages: [{ role: "user", text: "do NOT touch db-1" }],
  notes: "a note\n".repeat(9000),
  changes: [],
  handles: [],
  skills: [],
  left_out: { user_messages: 0, changes: 0, handles: 0 },
});

/** Fits the entries, after folding them as often as that is asked for. */
function fitted(all, budget) {
  for (let unfolded = { entries: all }; ; ) {
    const fit = fitContext(unfolded, budget);
    if (!fit.last) return { ...fit, ...unfolded };
    const entries = all.slice(fit.last.seq);
    expect(entries.length).toBeLessThan(unfolded.entries.length);
    const asked = all.slice(0, fit.last.seq).findLast(({ message }) => message.type === "human");
    const question = entries[0].message.type === "human" ? undefined : asked;
    unfolded = { summary: summaryTo(fit.last, asked.seq), question, entries };
  }
}

const steps = fc.array(fc.array(fc.nat(16_000), { minLength: 1, maxLength: 3 }), { maxLength: 12 });

test("any conversation fits, with every message either sent or summarised, and the question kept", () => {
  fc.assert(
    fc.property(
      fc.array(steps, { minLength: 1, maxLength: 6 }),
      fc.integer({ min: 500, max: 30_000 }),
      (turns, budget) => {
        const all = turns.flatMap(turn).slice(0, -1);
        const { messages, tokens, summary, entries } = fitted(entriesOf(all), budget);
        expect(sumBy(messages, estimateMessageTokens)).toBe(tokens);
        expect(tokens).toBeLessThanOrEqual(budget);
        expect(messages[0].type).toBe("human");
        if (summary) expect(messages[0].content).toContain("do NOT touch db-1");
        expect(messages.slice(-entries.length).map(({ id }) => id)).toEqual(
          all.slice(summary?.seq).map(({ id }) => id),
        );
        expect(messages).toContain(all.findLast(({ type }) => type === "human"));
      },
    ),
    { seed: 1, numRuns: 100 },
  );
});

test("results shrink in a few jumps, not on every turn", () => {
  const turns = Array.from({ length: 60 }, (_, number) => turn([[1200]], number));
  const shrunk = turns.map((_, last) => {
    const { messages } = fitContext({ entries: entriesOf(turns.slice(0, last + 1).flat()) }, 12_000);
    return messages.filter(({ content }) => content.includes("Left out")).length;
  });
  expect(new Set(shrunk).size).toBeGreaterThan(1);
  expect(new Set(shrunk).size).toBeLessThan(7);
});

test("reading goes no further back than the summary", () => {
  const all = entriesOf(Array.from({ length: 1000 }, (_, number) => turn([], number)).flat());
  all[1899].summaryDue = 1;
  const unread = all.toReversed().values();
  const { entries } = readUnfolded({ newestFirst: () => unread, summaryAt: () => summaryTo(all[1899]) }, 500);
  expect([entries.length, [...unread].length]).toEqual([100, 1899]);
});

test("a stub keeps every handle, or says that the result is gone", () => {
  const stub = (result) =>
    JSON.parse(stubOf(toolMessage(callNamed("1"), { status: "success", ...result })).content);
  const kept = {
    result_id: "r",
    row_count: 3,
    complete: false,
    cut: true,
    change_id: "c",
    change_status: "unverified",
    plan_id: "p",
  };
  expect(stub({ ...kept, rows: [[1]], files: [{ id: "f", name: "a.csv", size: 1 }] })).toEqual({
    status: "success",
    ...kept,
    files: [{ file_id: "f", name: "a.csv" }],
    note: expect.stringContaining("read_result"),
  });
  expect(stub({ text: "long" })).toEqual({ status: "success", note: expect.stringContaining("gone") });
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
  const { messages, tokens } = fitContext({ entries: entriesOf(all) }, 2000);
  expect(messages.map(({ id }) => id)).toEqual(all.map(({ id }) => id));
  expect(tokens).toBeLessThan(200);
});

test("closing a specialist's call warns that its changes stand", () => {
  const [result] = closeCalls(ai("", [{ ...callNamed("1"), name: "ask_agent" }]), { get() {}, put() {} });
  expect(result.content).toContain("still stands");
});
