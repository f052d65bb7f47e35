import { type Message, textOf } from "../../shared/messages.ts";
import { clip } from "../../shared/text.ts";
import { estimateTokens } from "../models/tokens.ts";
import { parseJsonObject } from "../platform/json.ts";
import type { Entry } from "./run.ts";

const MAX_TOKENS = 8000;
/** Of the model's context. */
const MAX_SHARE = 0.2;
const MAX_MESSAGES = 200;
const RESULT_CHARS = 600;

/** A result's handle often comes after its rows, and is the part that lets the rest be read. */
function resultInBrief(text: string): object {
  return { result_id: parseJsonObject(text)?.result_id, result: clip(text, RESULT_CHARS) };
}

/** The request may stand above a long paste or below it, so both ends stay. */
function shortened(text: string, maxTokens: number): string {
  const tokens = estimateTokens(text);
  if (tokens <= maxTokens) return text;
  const kept = Math.ceil((text.length * maxTokens) / tokens / 2);
  return `${text.slice(0, kept)}\n(The middle is left out.)\n${text.slice(-kept)}`.toWellFormed();
}

function inBrief(message: Message, maxTokens: number): object {
  const text = textOf(message.content);
  if (message.type === "tool") return { tool: message.name, ...resultInBrief(text) };
  if (message.type === "ai") {
    const calls = message.tool_calls.map(({ name, args }) => `${name} ${JSON.stringify(args)}`);
    return { agent: shortened([text, ...calls].join("\n").trim(), maxTokens) };
  }
  const blocks = typeof message.content === "string" ? [] : message.content;
  const attached = blocks
    .filter(({ type }) => type !== "text")
    .map((block) => (block.type === "file" ? block : "an image, which only the other agent can see"));
  const speaker = message.type === "human" ? "user" : "system";
  return { [speaker]: shortened(text, maxTokens), ...(attached.length > 0 && { attached }) };
}

/**
 * The conversation before the call that is being made, a message to a line. Each line is JSON, so that no result can
 * pass for the user's words. When space runs out, what people said stays longest.
 */
export function recap(newestFirst: Iterable<Entry>, contextTokens: number): string {
  const budget = Math.min(MAX_TOKENS, Math.floor(contextTokens * MAX_SHARE));
  const lines: string[] = [];
  let left = budget;
  for (const { message } of Iterator.from(newestFirst).drop(1).take(MAX_MESSAGES)) {
    const line = JSON.stringify(inBrief(message, budget / 2));
    const tokens = estimateTokens(line);
    const reserve = message.type === "human" || message.type === "system" ? 0 : budget / 3;
    if (left - tokens < reserve && lines.length > 0) continue;
    left -= tokens;
    lines.unshift(line);
  }
  return lines.join("\n");
}
