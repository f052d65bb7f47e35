// Keeps what people said word for word. It is done by code, since a model may drop a rule or reword it.
import { sortBy, sumBy, uniq, uniqBy } from "es-toolkit";
import { type Message, textOf } from "../../shared/messages.ts";
import type { UserWords } from "../../shared/summaries.ts";
import { estimateTokens } from "../models/tokens.ts";
import { type Range, unusualPassages } from "./unusual-passages.ts";

export interface Words extends UserWords {
  /** The passages that a model took for rules. */
  quotes?: string[];
}

const GAP = "\n[…]\n";
/** What a message's tags take, and a gap's mark. */
const TOKENS_PER_MESSAGE = 5;
const TOKENS_PER_GAP = 3;

/** How far a passage reaches from the words that it was chosen for, if its sentence does not end sooner. */
const CHARS_BEFORE = 120;
const CHARS_AFTER = 240;
/** Of one kind, from each end of a message. A pasted log can have thousands. */
const PASSAGES_PER_END = 20;
/** These bound the work on a thread that was imported far beyond any window. */
const MESSAGES_PER_END = 1500;
const PASSAGES_PER_KIND = 4000;

/** If one message has more sentences that differ only in their numbers, they are a program's output. */
const MOST_ALIKE = 20;

const CODE_BLOCK = /```.*?```/gs;
const SENTENCE_END = /[.!?](?=\s)|[\n。！？]/g;

const FORBIDS =
  /\b(?:do not|don['’]?t|never|must|shall not|should(?: not|n['’]t)|may not|not (?:to|allowed)|forbid\w*|prohibit\w*|off[- ]limits|hands off|no circumstances|rules?|constraints?)\b|不要|不许|不准|不得|不能|不可|禁止|严禁|勿|别[动碰改删用再去]|千万|必须|务必|规则/gi;
const OPENS_WITH_BAN = new RegExp(`^\\P{L}*(?:${FORBIDS.source})`, "iu");
const QUALIFIES =
  /\b(?:not|no|only|always|avoid|without|unless|until|except|instead|keep|leave|stay|ask|before|remember|important|may|can now|allowed|from now|at most|make sure|frozen|freeze|nicht|nie|kein\w*|jamais|pas|nunca)\b|[不别只仅]|始终|总是|避免|除非|记住|注意|可以|允许|以后|ない|禁|нельзя/gi;

interface Passage {
  /** The index of its message. */
  of: number;
  start: number;
  end: number;
  /** Lower ones are kept first. */
  rank: number;
  /** Orders those of one rank. */
  order: number;
}

const RANK = { system: 0, rule: 1, maybeRule: 2, edge: 3, whole: 4, repeated: 5 };

export function wordsOf(message: Message): Words[] {
  if (message.type === "tool" && message.response_metadata.feedback)
    return [{ role: "user", text: `(On rejecting ${message.name}:) ${message.response_metadata.feedback}` }];
  if (message.type !== "human" && message.type !== "system") return [];
  const text = textOf(message.content);
  return text.trim() ? [{ role: message.type === "human" ? "user" : "system", text }] : [];
}

export const wordTokens = (words: Words[]): number =>
  sumBy(words, ({ text }) => estimateTokens(text) + TOKENS_PER_MESSAGE);

/** Marks the quotes that really are someone's words. Any other is ignored. */
export function withQuotes(words: Words[], quotes: string[]): Words[] {
  const byMessage = Map.groupBy(quotes, (quote) => words.findLastIndex(({ text }) => text.includes(quote)));
  return words.map((each, at) => {
    const found = byMessage.get(at);
    return found
      ? { ...each, quotes: uniq([...(each.quotes ?? []), ...found]).slice(0, 2 * PASSAGES_PER_END) }
      : each;
  });
}

/** Widens a range to its sentence, so that "touch db-1" is never kept without its "do not". */
function sentenceAround(text: string, from: number, to: number): Range {
  const earliest = Math.max(from - CHARS_BEFORE, 0);
  const before = [...text.slice(earliest, from).matchAll(SENTENCE_END)].at(-1);
  const last = Math.max(to - 1, from);
  const following = text.slice(last, to + CHARS_AFTER);
  const after = following.search(SENTENCE_END);
  // "Never touch:" is of no use without the list below it.
  const opensList = after !== -1 && /[:：]\s*$/.test(following.slice(0, after + 1));
  const end = last + (after === -1 || opensList ? following.length : after + 1);
  return [before ? earliest + before.index + 1 : earliest, end];
}

/** What is in a code block was pasted, and out of its block it would pass for the user's own rule. */
const proseOf = ({ text }: Words): string => text.replace(CODE_BLOCK, (block) => "\n".repeat(block.length));

function sentencesWith(prose: string, pattern: RegExp, perEnd: number): Range[] {
  const found = Array.from(prose.matchAll(pattern), ({ index }) => index);
  const ends = uniq([...found.slice(0, perEnd), ...found.slice(-perEnd).reverse()]);
  return ends.map((index) => sentenceAround(prose, index, index + 1));
}

function passagesOf(words: Words[]): Passage[] {
  const proses = words.map(proseOf);
  const unusualIn = unusualPassages(proses);
  const perEnd = Math.min(Math.ceil(PASSAGES_PER_KIND / 2 / words.length), PASSAGES_PER_END);
  return words.flatMap(({ role, text, quotes = [] }, of) => {
    const prose = proses[of] ?? "";
    const ranked = (rank: number, ranges: Range[]): Passage[] =>
      ranges.map(([start, end], order) => ({ of, start, end, rank, order }));
    const quoted = quotes.flatMap((quote) => {
      const at = prose.indexOf(quote);
      return at === -1 ? [] : [sentenceAround(prose, at, at + quote.length)];
    });
    const unusual = (unusualIn[of] ?? []).map(([start, end]) => sentenceAround(prose, start, end));
    // The first message sets the terms of the work, in whatever words.
    const isRule = (range: Range): boolean => of === 0 || prose.slice(...range).search(FORBIDS) !== -1;
    const edges = [0, text.trimEnd().length - 1].map((at) => sentenceAround(text, at, at + 1));
    const rank = role === "system" ? RANK.system : RANK.whole;
    return [
      ...ranked(RANK.rule, sentencesWith(prose, FORBIDS, perEnd)),
      ...ranked(RANK.rule, quoted),
      ...ranked(RANK.rule, unusual.filter(isRule)),
      ...ranked(RANK.maybeRule, unusual),
      ...ranked(RANK.maybeRule, sentencesWith(prose, QUALIFIES, perEnd)),
      ...ranked(RANK.edge, edges),
      { of, start: 0, end: text.length, rank, order: text.length },
    ];
  });
}

/** Output is kept only in a whole message. Out of it, a few lines that say "must" would pass for rules ever after. */
function withoutOutput(passages: Passage[], sentenceOf: (passage: Passage) => string): Passage[] {
  const shapeOf = (passage: Passage): string => sentenceOf(passage).replace(/\d+/g, "0");
  const isPart = ({ rank }: Passage): boolean => rank !== RANK.whole && rank !== RANK.system;
  // A list that forbids, or that is only in the first message, is more likely one of rules.
  const suspects = passages.filter(
    (each) => each.of > 0 && isPart(each) && !OPENS_WITH_BAN.test(sentenceOf(each)),
  );
  const groups = [...Map.groupBy(suspects, (each) => `${each.of} ${shapeOf(each)}`).values()];
  const output = new Set(
    groups
      .filter((group) => uniqBy(group, sentenceOf).length > MOST_ALIKE)
      .flat()
      .map(shapeOf),
  );
  return passages.filter((each) => !isPart(each) || !output.has(shapeOf(each)));
}

/** A sentence that is in many messages counts only in the last, which is the one that nothing has overruled. */
function inOrderOfWorth(words: Words[]): Passage[] {
  const sentenceOf = ({ of, start, end }: Passage): string => words[of]?.text.slice(start, end).trim() ?? "";
  const passages = withoutOutput(passagesOf(words), sentenceOf);
  const lastIn = new Map(passages.map((passage) => [sentenceOf(passage), passage.of]));
  const rankOf = (passage: Passage): number =>
    lastIn.get(sentenceOf(passage)) === passage.of ? passage.rank : RANK.repeated;
  return passages
    .map((passage) => ({ ...passage, rank: rankOf(passage) }))
    .sort((a, b) => a.rank - b.rank || a.order - b.order || a.of - b.of);
}

function excerpt(text: string, passages: Passage[]): string {
  const ranges: { start: number; end: number }[] = [];
  for (const { start, end } of sortBy(passages, ["start"])) {
    const last = ranges.at(-1);
    if (last && text.slice(last.end, start).trim() === "") last.end = Math.max(last.end, end);
    else ranges.push({ start, end });
  }
  const parts = ranges.map(({ start, end }) => text.slice(start, end).trim());
  return parts[0] === text.trim() ? text : parts.join(GAP).toWellFormed();
}

/**
 * All of the messages if they fit. If not, the sentences that read like rules stay first, whether by their wording or
 * because a model quoted them, then those that stand out, each message's first and last, and the shortest messages whole.
 */
export function fitWords(all: Words[], budget: number): Words[] {
  if (wordTokens(all) <= budget) return all;
  if (budget <= TOKENS_PER_MESSAGE) return [];
  const words = all.filter((_, at) => at < MESSAGES_PER_END || at >= all.length - MESSAGES_PER_END);
  const chosen = words.map(() => ({ passages: [] as Passage[], text: "", tokens: 0 }));
  let left = budget;
  for (const passage of inOrderOfWorth(words)) {
    if (left < TOKENS_PER_GAP) break;
    const soFar = chosen[passage.of];
    // Four characters to a token is the least that text can cost.
    if (!soFar || (passage.end - passage.start) / 4 > left + soFar.tokens + TOKENS_PER_GAP) continue;
    const passages = [...soFar.passages, passage];
    const text = excerpt(words[passage.of]?.text ?? "", passages);
    const tokens = estimateTokens(text) + TOKENS_PER_MESSAGE;
    if (tokens - soFar.tokens > left) continue;
    left -= tokens - soFar.tokens;
    chosen[passage.of] = { passages, text, tokens };
  }
  return words.flatMap((each, index) => {
    const text = chosen[index]?.text;
    if (!text) return [];
    const quotes = each.quotes?.filter((quote) => text.includes(quote));
    return text === each.text ? each : { ...each, text, quotes, shortened: true };
  });
}
