import type { JsonObject } from "../../shared/common.ts";
import { newId } from "../platform/ids.ts";
import { parseJsonObject } from "../platform/json.ts";
import { asText, type CallPiece, type Piece, type Prompt } from "./api.ts";
import type { CallChunk, Delta } from "./delta.ts";
import { callBuffer, findTextCalls } from "./text-calls.ts";
import { thinkingBeforeLoneTag, thinkTagReader } from "./think-tags.ts";
import type { Usage } from "./usage.ts";

interface ReplyCall {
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
  /** What the provider expects to get back, under its own names. */
  echo: JsonObject;
  finishReason?: string;
  usage?: Usage;
  error?: unknown;
}

export const emptyReply = (): Reply => ({ text: "", reasoning: "", calls: [], echo: {} });

export const newCallId = (): string => `call_${newId().replaceAll("-", "").slice(-24)}`;

interface ReplyBuilder {
  add(piece: Piece): void;
  /** Called at the end of the reply. Any buffered text is emitted, as text or as a tool call. */
  end(): void;
}

/** Joins pieces into `reply`, and tells `onDelta` what was new in each. */
export function replyBuilder(
  reply: Reply,
  { messages, tools }: Prompt,
  onDelta: (delta: Delta) => void,
): ReplyBuilder {
  // Some servers reuse one id for every call.
  const takenIds = new Set(
    messages.flatMap((message) => (message.type === "tool" ? [message.tool_call_id] : [])),
  );
  const thinking = thinkTagReader();
  const buffer = callBuffer();

  function show(text: string, reasoning: string, pieces: CallPiece[]): void {
    const calls = pieces.map((piece) => addCall(reply, piece, takenIds));
    reply.text += text;
    reply.reasoning += reasoning;
    if (text || reasoning || calls.length > 0) onDelta({ text, reasoning, calls });
  }

  return {
    add({ text = "", reasoning = "", calls = [], finishReason, usage, error }) {
      reply.usage = usage ?? reply.usage;
      reply.finishReason = finishReason || reply.finishReason;
      reply.error ??= error ?? undefined;
      const parts = thinking.read(text);
      show(buffer.read(parts.text), reasoning + parts.reasoning, calls);
    },
    end() {
      const rest = thinking.end();
      show(buffer.read(rest.text), rest.reasoning, []);
      const whole = reply.text + buffer.held();
      const thought = reply.reasoning ? undefined : thinkingBeforeLoneTag(whole);
      const answer = thought?.text ?? whole;
      const names = tools.map(({ name }) => name);
      const { text, calls } = findTextCalls(answer, names) ?? { text: answer, calls: [] };
      const unshown = whole.slice(reply.text.length, whole.length - (answer.length - text.length));
      // A server that found the calls itself may have left them in the text too.
      show(unshown, "", reply.calls.length > 0 ? [] : calls);
      Object.assign(reply, thought, { text });
    },
  };
}

function addCall(reply: Reply, piece: CallPiece, takenIds: ReadonlySet<string>): CallChunk {
  const name = asText(piece.name);
  const sentArgs = piece.args ?? "";
  const args = typeof sentArgs === "string" ? sentArgs : JSON.stringify(sentArgs);

  const known = continuedCall(reply.calls, piece);
  if (known) {
    const lateName = known.name === "" && name !== "";
    if (lateName) known.name = name;
    known.args += args;
    known.extra = piece.extra ?? known.extra;
    return { index: reply.calls.indexOf(known), args, ...(lateName && { name }) };
  }

  const sentId = asText(piece.id) || undefined;
  const usable = sentId && !takenIds.has(sentId) && !reply.calls.some((call) => call.id === sentId);
  const id = usable ? sentId : newCallId();
  const sent = { id: sentId, index: piece.index ?? undefined };
  const index = reply.calls.push({ id, name, args, sent, extra: piece.extra ?? undefined }) - 1;
  return { index, id, name, args };
}

/**
 * Finds the call that a piece continues. Depending on the server, the index or the id may be missing, empty or reused.
 */
function continuedCall(calls: ReplyCall[], piece: CallPiece): ReplyCall | undefined {
  const { id, index, name, args } = piece;
  const candidates = calls.filter((call) => index == null || call.sent.index === index);
  const call = (id && candidates.findLast(({ sent }) => sent.id === id)) || candidates.at(-1);
  if (!call || !name || call.name === "") return call;

  // A name comes with the start of a call, though some servers repeat it on every piece.
  const otherCall = name !== call.name || (Boolean(id) && id !== call.sent.id);
  const startsAgain = Boolean(args) && parseJsonObject(call.args) !== undefined;
  return otherCall || startsAgain ? undefined : call;
}
