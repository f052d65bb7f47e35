import { sumBy } from "es-toolkit";
import { ApiError } from "../../shared/errors.ts";
import { type Message, textOf } from "../../shared/messages.ts";
import { clip } from "../../shared/text.ts";
import { estimateMessageTokens } from "../models/tokens.ts";
import { parseJsonObject } from "../platform/json.ts";
import { pairCallsWithResults } from "./messages.ts";
import type { Entry } from "./run.ts";

/**
 * Old turns leave a quarter of the budget at a time, so that the start of the prompt stays the same, and cached, in
 * between.
 */
const CUTS_PER_BUDGET = 4;

const CLIPPED_CHARS = 200;

export interface Context {
  messages: Message[];
  tokens: number;
}

const startOf = (entry: Entry): number => entry.tokensThrough - entry.tokens;

/**
 * Fits a conversation to a budget of tokens. It drops whole turns, oldest first, so a call is never
 * split from its result. The current question always stays.
 */
export function fitContext(newestFirst: Iterable<Entry>, budget: number): Context {
  const kept: Entry[] = [];
  /** How many entries make up the whole turns read so far. */
  let wholeTurns = 0;
  let cut: number | undefined;
  for (const stored of newestFirst) {
    const entry = wholeTurns > 0 && stored.tokens > budget ? clipped(stored) : stored;
    const step = Math.max(Math.floor(budget / CUTS_PER_BUDGET), 1);
    cut ??= Math.ceil((entry.tokensThrough - budget) / step) * step;
    cut -= stored.tokens - entry.tokens;
    if (wholeTurns > 0 && startOf(stored) < cut) break;
    kept.push(entry);
    if (entry.message.type === "human" || startOf(stored) === 0) wholeTurns = kept.length;
  }
  const entries = shrinkResults(kept.slice(0, wholeTurns).reverse(), budget);
  return {
    messages: pairCallsWithResults(entries.map(({ message }) => message)),
    tokens: sumBy(entries, ({ tokens }) => tokens),
  };
}

/** An earlier message that could never fit would otherwise hide everything before it. */
function clipped(entry: Entry): Entry {
  if (entry.message.type !== "human") return entry;
  const content = `${clip(textOf(entry.message.content), CLIPPED_CHARS)} (The rest was too long to read.)`;
  const message = { ...entry.message, content };
  return { ...entry, message, tokens: estimateMessageTokens(message) };
}

/** When the current turn alone is too long, its tool results are dropped, oldest first. */
function shrinkResults(entries: Entry[], budget: number): Entry[] {
  let total = sumBy(entries, ({ tokens }) => tokens);
  const shrunk = entries.map((entry) => {
    if (total <= budget || entry.message.type !== "tool") return entry;
    const message = { ...entry.message, content: stubOf(textOf(entry.message.content)) };
    const tokens = estimateMessageTokens(message);
    if (tokens >= entry.tokens) return entry;
    total -= entry.tokens - tokens;
    return { ...entry, message, tokens };
  });
  if (total <= budget) return shrunk;
  throw new ApiError(
    "context_overflow",
    `This turn does not fit in the model's context: it is about ${total} tokens, and there is room for ${Math.max(budget, 0)}.`,
  );
}

function stubOf(content: string): string {
  const { status, result_id, row_count } = parseJsonObject(content) ?? {};
  const note = "Left out to fit the context. Ask for less if you need it again.";
  return JSON.stringify({ status, result_id, row_count, note });
}
