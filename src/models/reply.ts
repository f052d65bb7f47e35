import type { JsonObject } from "../api/common.ts";
import { newId } from "../platform/ids.ts";
import { parseJsonObject } from "../platform/json.ts";
import type { CallDelta, Chunk, ContentPart, MessageDelta } from "./chunks.ts";
import type { CallChunk, Delta } from "./delta.ts";
import { readUsage, type Usage } from "./usage.ts";

export interface ReplyCall {
  id: string;
  name: string;
  /** JSON text, as the model wrote it. */
  args: string;
  /** How the provider refers to the call in later chunks. */
  sent: { id: string | undefined; index: number | undefined };
  extra?: JsonObject;
}

/** A model's reply so far. */
export interface Reply {
  text: string;
  reasoning: string;
  calls: ReplyCall[];
  /** Message fields that the provider expects to get back, under its own names. */
  echo: { reasoning_content?: string; reasoning?: string; reasoning_details?: JsonObject[] } & JsonObject;
  finishReason?: string;
  usage?: Usage;
  error?: unknown;
}

export const emptyReply = (): Reply => ({ text: "", reasoning: "", calls: [], echo: {} });

export const newCallId = (): string => `call_${newId().replaceAll("-", "").slice(-24)}`;

/**
 * Adds a chunk to the reply, and returns what was new in it, if anything was.
 * `takenIds` are the call ids already in the conversation; some servers reuse one id for every call.
 */
export function addChunk(reply: Reply, chunk: Chunk, takenIds: ReadonlySet<string>): Delta | undefined {
  const choice = chunk.choices?.[0];
  reply.usage = readUsage(chunk.usage ?? chunk.x_groq?.usage) ?? reply.usage;
  reply.finishReason = asText(choice?.finish_reason) || reply.finishReason;
  reply.error ??= chunk.error ?? choice?.error ?? undefined;

  const message = choice?.delta ?? choice?.message;
  if (!message) return undefined;
  const parts: ContentPart[] = Array.isArray(message.content)
    ? message.content
    : [{ text: message.content ?? "" }];
  const delta: Delta = {
    text: textOfParts(parts) + asText(message.refusal),
    reasoning: asText(message.reasoning_content) || asText(message.reasoning) || thinkingOfParts(parts),
    calls: (message.tool_calls ?? []).map((call) => addCall(reply, call, takenIds)),
  };
  reply.text += delta.text;
  reply.reasoning += delta.reasoning;
  keepEcho(reply.echo, message);
  return delta.text || delta.reasoning || delta.calls.length > 0 ? delta : undefined;
}

/** A tenant's own server can send anything, in any field. */
const asText = (value: unknown): string => (typeof value === "string" ? value : "");

const textOfParts = (parts: ContentPart[]): string => parts.map((part) => asText(part.text)).join("");

const thinkingOfParts = (parts: ContentPart[]): string =>
  parts.map(({ thinking }) => (Array.isArray(thinking) ? textOfParts(thinking) : asText(thinking))).join("");

function addCall(reply: Reply, delta: CallDelta, takenIds: ReadonlySet<string>): CallChunk {
  const name = asText(delta.function?.name);
  const sentArgs = delta.function?.arguments ?? "";
  const args = typeof sentArgs === "string" ? sentArgs : JSON.stringify(sentArgs);

  const known = continuedCall(reply.calls, delta);
  if (known) {
    const lateName = known.name === "" && name !== "";
    if (lateName) known.name = name;
    known.args += args;
    known.extra = delta.extra_content ?? known.extra;
    return { index: reply.calls.indexOf(known), args, ...(lateName && { name }) };
  }

  const sentId = asText(delta.id) || undefined;
  const usable = sentId && !takenIds.has(sentId) && !reply.calls.some((call) => call.id === sentId);
  const id = usable ? sentId : newCallId();
  const sent = { id: sentId, index: delta.index ?? undefined };
  const index = reply.calls.push({ id, name, args, sent, extra: delta.extra_content ?? undefined }) - 1;
  return { index, id, name, args };
}

/** Finds the call that a delta continues. Index and id are each missing, empty or reused somewhere. */
function continuedCall(calls: ReplyCall[], delta: CallDelta): ReplyCall | undefined {
  const { id, index } = delta;
  const { name, arguments: args } = delta.function ?? {};
  const candidates = calls.filter((call) => index == null || call.sent.index === index);
  const call = (id && candidates.findLast(({ sent }) => sent.id === id)) || candidates.at(-1);
  if (!call || !name || call.name === "") return call;

  // A name comes with the start of a call, though some servers repeat it on every piece.
  const otherCall = name !== call.name || (Boolean(id) && id !== call.sent.id);
  const startsAgain = Boolean(args) && parseJsonObject(call.args) !== undefined;
  return otherCall || startsAgain ? undefined : call;
}

function keepEcho(echo: Reply["echo"], message: MessageDelta): void {
  for (const field of ["reasoning_content", "reasoning"] as const) {
    if (typeof message[field] === "string") echo[field] = (echo[field] ?? "") + message[field];
  }
  if (message.extra_content) echo.extra_content = message.extra_content;
  for (const piece of message.reasoning_details ?? []) {
    echo.reasoning_details ??= [];
    addReasoningDetail(echo.reasoning_details, piece);
  }
}

/** OpenRouter streams each signed block in pieces, and checks the signature against the whole. */
function addReasoningDetail(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const field = ["text", "summary"].find((name) => piece.type === `reasoning.${name}`);
  if (!field || !last || last.type !== piece.type || last.index !== piece.index) {
    details.push({ ...piece });
    return;
  }
  const joined = `${last[field] ?? ""}${piece[field] ?? ""}`;
  const filled = Object.entries(piece).filter(([, value]) => value != null && value !== "");
  Object.assign(last, Object.fromEntries(filled), { [field]: joined });
}
