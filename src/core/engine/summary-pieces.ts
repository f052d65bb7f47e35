// What the summarising model is given to read: the messages as lines of JSON, in pieces that fit its window.
import { sumBy } from "es-toolkit";
import { type Message, modelTextOf } from "../../shared/messages.ts";
import { estimateTokens } from "../models/tokens.ts";
import type { Entry } from "./run.ts";

/** Bounds what one summary can cost, however far a thread is beyond the window. */
const MAX_PIECES = 12;
/** Results were read once already, and the answers hold most of what they showed. So they get this much in all. */
const PIECES_OF_RESULTS = 2;
const MIN_RESULT_TOKENS = 150;
const MIN_LINE_TOKENS = 60;
/** Pieces are seldom full, since a step is not split. */
const FILL = 0.7;

export interface Piece {
  entries: Entry[];
  /** Absent for messages that there is no room to read. */
  text?: string;
}

interface Line {
  entry: Entry;
  speaker: string;
  text: string;
  tokens: number;
}

/** What matters may stand above a long paste or below it, so both ends stay. */
export function shortened(text: string, maxTokens: number): string {
  const tokens = estimateTokens(text);
  if (tokens <= maxTokens) return text;
  const kept = Math.max(Math.floor((text.length * maxTokens) / tokens / 2), 1);
  return `${text.slice(0, kept)}\n(The middle is left out.)\n${text.slice(-kept)}`.toWellFormed();
}

/** A sub-agent's task looks like a person's message, but a model wrote it. */
export function speakerOf({ type }: Message, isSubAgent: boolean): string {
  return { human: isSubAgent ? "task" : "user", system: "system", ai: "agent", tool: "tool_result" }[type];
}

export function textWithCalls(message: Message): string {
  const calls = message.type === "ai" ? message.tool_calls : [];
  const written = calls.map(({ name, args }) => `${name} ${JSON.stringify(args)}`);
  return [modelTextOf(message), ...written].join("\n").trim();
}

const written = (speaker: string, text: string): string => JSON.stringify({ [speaker]: text });

function lineOf(entry: Entry, speaker: string, text: string): Line {
  return { entry, speaker, text, tokens: estimateTokens(written(speaker, text)) + 1 };
}

function within(line: Line, maxTokens: number): Line {
  let fitted = line;
  // Escapes and Chinese make the size of a part hard to tell in advance.
  for (let target = maxTokens; fitted.tokens > maxTokens && target >= 1; target *= 0.8)
    fitted = lineOf(line.entry, line.speaker, shortened(line.text, target));
  return fitted;
}

/** The largest size to which the longest lines can be cut for all to fit in `total`. */
function levelFor(lines: Line[], total: number): number {
  let left = total;
  for (const [at, tokens] of lines
    .map((line) => line.tokens)
    .sort((a, b) => a - b)
    .entries()) {
    const level = left / (lines.length - at);
    if (tokens > level) return Math.floor(level);
    left -= tokens;
  }
  return total;
}

const isResult = ({ entry }: Line): boolean => entry.message.type === "tool";
const tokensOf = (lines: Line[]): number => sumBy(lines, ({ tokens }) => tokens);

function levelled(lines: Line[], total: number, least: number): Line[] {
  const level = Math.max(levelFor(lines, total), least);
  return lines.map((line) => within(line, level));
}

/** Each piece takes `room` tokens at most, and ends between two steps. */
export function piecesOf(entries: Entry[], room: number, isSubAgent: boolean): Piece[] {
  const whole = entries.map((entry) =>
    lineOf(entry, speakerOf(entry.message, isSubAgent), textWithCalls(entry.message)),
  );
  const resultLevel = Math.max(
    levelFor(whole.filter(isResult), PIECES_OF_RESULTS * room * FILL),
    MIN_RESULT_TOKENS,
  );
  const lines = levelled(
    whole.map((line) => (isResult(line) ? within(line, resultLevel) : line)),
    MAX_PIECES * room * FILL,
    MIN_LINE_TOKENS,
  );

  const steps: Line[][] = [];
  for (const line of lines) {
    if (isResult(line) && steps.length > 0) steps.at(-1)?.push(line);
    else steps.push([line]);
  }
  const groups: Line[][] = [];
  let left = 0;
  for (const step of steps.map((each) => levelled(each, room, 0))) {
    if (tokensOf(step) > left || groups.length === 0) {
      groups.push([]);
      left = room;
    }
    groups.at(-1)?.push(...step);
    left -= tokensOf(step);
  }

  const unread = groups.slice(0, -MAX_PIECES).flat();
  return [
    ...(unread.length > 0 ? [{ entries: unread.map(({ entry }) => entry) }] : []),
    ...groups.slice(-MAX_PIECES).map((group) => ({
      entries: group.map(({ entry }) => entry),
      text: group.map(({ speaker, text }) => written(speaker, text)).join("\n"),
    })),
  ];
}
