// Fits a conversation to a budget of tokens: first by shrinking old results, and then by asking for a summary.
import { sumBy, uniqBy } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import type { Message } from "../../shared/messages.ts";
import { estimateMessageTokens } from "../models/tokens.ts";
import { loadSkill } from "./builtin-tools.ts";
import { pairCallsWithResults } from "./messages.ts";
import type { Entry, StoredSummary } from "./run.ts";
import { stubOf } from "./stubs.ts";
import { fitSummary, summaryMessages, summaryTokens } from "./summary-text.ts";
import { fitWords, wordsOf } from "./user-words.ts";

/**
 * Results shrink a quarter of the budget at a time, and a summary leaves a quarter as it was. So the start of the
 * prompt stays the same, and cached, in between.
 */
const STEPS_PER_BUDGET = 4;

const SUMMARY_SHARE = 0.4;
/** Leaves room for a summary in the row of the largest message. */
const MAX_SUMMARY_TOKENS = 32_000;
/** A summary gives way to a long turn, but not below this, where it still holds a few rules. */
const MIN_SUMMARY_TOKENS = 200;

/** The part of a conversation that no summary stands for. */
export interface Unfolded {
  summary?: StoredSummary;
  /** The question that `entries` go on answering, if the summary ends within its turn. */
  question?: Entry;
  /** Oldest first. */
  entries: Entry[];
}

export interface Context {
  messages: Message[];
  tokens: number;
}

/** The conversation fits only once it is summarised up to and including `last`. */
export interface Fold {
  last: Entry;
  /** See `Entry.summaryDue`. */
  due: number;
  /** About what the context will take then, at most. */
  tokens: number;
}

export const summaryBudget = (budget: number): number =>
  Math.min(Math.max(Math.floor(budget * SUMMARY_SHARE), MIN_SUMMARY_TOKENS), MAX_SUMMARY_TOKENS);

interface Item {
  entry: Entry;
  message: Message;
  tokens: number;
}

const startOf = (entry: Entry): number => entry.tokensThrough - entry.tokens;
const tokensOf = (items: Item[]): number => sumBy(items, ({ tokens }) => tokens);
const isQuestion = ({ message }: Item): boolean => message.type === "human";

function replace(item: Item, message: Message): number {
  const saved = Math.max(item.tokens - estimateMessageTokens(message), 0);
  if (saved > 0) Object.assign(item, { message, tokens: item.tokens - saved });
  return saved;
}

/** Shrinks results in order until `excess` tokens are saved, and returns how many were. */
function shrink(items: Item[], excess = Number.POSITIVE_INFINITY): number {
  let saved = 0;
  for (const item of items) {
    if (saved >= excess) break;
    const isWhole = item.message === item.entry.message && !item.entry.isStub;
    if (isWhole && item.message.type === "tool") saved += replace(item, stubOf(item.message));
  }
  return saved;
}

/** An earlier message that could never fit would otherwise have everything before it summarised. */
function shorten(item: Item, budget: number): void {
  const [kept] = fitWords(wordsOf(item.message), budget / (2 * STEPS_PER_BUDGET));
  replace(item, { ...item.message, content: `${kept?.text ?? ""} (The rest was too long to read.)` });
}

/** The newest instructions of each skill, as far as they fit in `budget`. They are not data, so age is no reason to drop them. */
function instructionsIn(items: Item[], budget: number): Set<Item> {
  const loads = items.filter(
    ({ message }) =>
      message.type === "tool" && message.name === loadSkill.name && message.status === "success",
  );
  let left = budget;
  return new Set(
    uniqBy(loads.reverse(), ({ message }) => message.content).filter(({ tokens }) => {
      left -= tokens;
      return left >= 0;
    }),
  );
}

/** Shrinks results a step at a time until `excess` tokens are saved. Those within a step of `end` are not old. */
function shrinkOld(items: Item[], excess: number, step: number, end: number): void {
  const stepOf = ({ entry }: Item): number => Math.floor(startOf(entry) / step);
  const old = items.filter((item) => stepOf(item) < Math.floor(end / step) - 1);
  let left = excess;
  for (const group of Map.groupBy(old, stepOf).values()) {
    if (left <= 0) return;
    left -= shrink(group);
  }
}

/** The index of the first item that stays. A turn is split only if it is the current one, and too long to stay whole. */
function cutIn(items: Item[], keep: number, turnRoom: number): number {
  const turnStart = items.findLastIndex(isQuestion);
  const isTurnKept = turnStart > 0 && tokensOf(items.slice(turnStart)) <= turnRoom;
  let cut = 0;
  let tail = 0;
  for (const [at, item] of [...items.entries()].reverse()) {
    tail += item.tokens;
    if (at === 0 || (cut > 0 && tail > keep)) break;
    if (isTurnKept ? isQuestion(item) : item.message.type !== "tool") cut = at;
  }
  return cut;
}

function tooLong(tokens: number, budget: number): ApiError {
  return new ApiError(
    "context_overflow",
    `This turn does not fit in the model's context: it is about ${tokens} tokens, and there is room for ${Math.max(budget, 0)}.`,
  );
}

function contextOf(summary: StoredSummary | undefined, items: Item[]): Context {
  const opening = summary ? summaryMessages(summary) : [];
  return {
    messages: [...opening, ...pairCallsWithResults(items.map(({ message }) => message))],
    tokens: sumBy(opening, estimateMessageTokens) + tokensOf(items),
  };
}

/**
 * The messages to send, or else what must be summarised first. A call is never split from its result, and the current
 * question and the last step always stay. Throws if those alone are too long.
 */
export function fitContext({ summary: stored, question, entries }: Unfolded, budget: number): Context | Fold {
  const itemOf = (entry: Entry): Item => ({
    entry,
    message: entry.message,
    tokens: entry.isStub ? estimateMessageTokens(entry.message) : entry.tokens,
  });
  const items = entries.map(itemOf);
  const all = question ? [itemOf(question), ...items] : items;
  const summary = stored && fitSummary(stored, summaryBudget(budget));
  const opening = summary ? summaryTokens(summary) : 0;
  const excess = (): number => opening + tokensOf(all) - budget;
  if (excess() <= 0) return contextOf(summary, all);

  const asked = all.findLast(isQuestion);
  const lastStep = items.slice(
    Math.max(
      items.findLastIndex(({ message }) => message.type !== "tool"),
      0,
    ),
  );
  const needed = new Set([...(asked ? [asked] : []), ...lastStep]);
  const earlier = all.filter((item) => !needed.has(item));
  for (const item of earlier) if (isQuestion(item) && item.tokens > budget) shorten(item, budget);

  // No summary can make room for these, so none is paid for.
  const leastSummary = Math.max(MIN_SUMMARY_TOKENS, Math.floor(summaryBudget(budget) / 3));
  const least = (): number => tokensOf([...needed]) + Math.min(opening + tokensOf(earlier), leastSummary);
  shrink(lastStep, least() - budget);
  if (least() > budget) throw tooLong(least(), budget);

  const step = Math.max(Math.floor(budget / STEPS_PER_BUDGET), 1);
  const instructions = instructionsIn(earlier, 2 * step);
  const results = earlier.filter((item) => !instructions.has(item));
  shrinkOld(results, excess(), step, entries.at(-1)?.tokensThrough ?? 0);
  if (excess() <= 0) return contextOf(summary, all);

  const foldBefore = (cut: number): Fold | undefined => {
    const [last, kept] = [items[cut - 1], items.slice(cut)];
    const dueAt = kept.findLast(isQuestion) ?? lastStep[0];
    const tokens = Math.min(tokensOf([...new Set([...kept, ...needed])]) + summaryBudget(budget), budget);
    return last && dueAt && { last: last.entry, due: startOf(dueAt.entry) + 1, tokens };
  };
  const cut = cutIn(items, step, budget - Math.max(opening, leastSummary));
  const fold = foldBefore(cut);
  const gain = tokensOf(items.slice(0, cut).filter((item) => item !== asked));
  if (fold && gain >= step) return fold;

  // Too little would be gained for the price of a call, if there is another way.
  shrink(results, excess());
  const room = budget - tokensOf(all);
  if (room >= Math.min(opening, leastSummary)) {
    const smaller = summary && fitSummary(summary, room);
    if (!smaller || summaryTokens(smaller) <= room) return contextOf(smaller, all);
  }
  if (fold) return fold;
  shrink(all, excess());
  if (excess() > 0) throw tooLong(budget + excess(), budget);
  return contextOf(summary, all);
}
