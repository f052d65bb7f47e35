import type { JsonObject } from "../../shared/common.ts";
import { type AiMessage, textOf } from "../../shared/messages.ts";
import type { Delta } from "../models/delta.ts";

/** The blocks of one message that have been started, in order: "reasoning", "text" or a call's index. */
export type OpenBlocks = (string | number)[];

export const startOfMessage = (id: string): JsonObject => ({ event: "message-start", role: "ai", id });

function blockAt(
  open: OpenBlocks,
  name: string | number,
  empty: JsonObject,
): [index: number, started: JsonObject[]] {
  if (open.includes(name)) return [open.indexOf(name), []];
  const index = open.push(name) - 1;
  return [index, [{ event: "content-block-start", index, content: empty }]];
}

const EMPTY_REASONING = { type: "reasoning", reasoning: "" };
const EMPTY_TEXT = { type: "text", text: "" };
const emptyCall = (id?: string, name?: string): JsonObject => ({
  type: "tool_call_chunk",
  id,
  name,
  args: "",
});

/** A piece of a message as version 2 events. */
export function blockDeltas(open: OpenBlocks, { text, reasoning, calls }: Delta): JsonObject[] {
  const extend = (name: string | number, empty: JsonObject, delta: JsonObject): JsonObject[] => {
    const [index, started] = blockAt(open, name, empty);
    return [...started, { event: "content-block-delta", index, delta }];
  };
  return [
    ...(reasoning ? extend("reasoning", EMPTY_REASONING, { type: "reasoning-delta", reasoning }) : []),
    ...(text ? extend("text", EMPTY_TEXT, { type: "text-delta", text }) : []),
    ...calls.flatMap(({ index, id, name, args }) =>
      extend(index, emptyCall(id, name), { type: "tool-call-delta", args }),
    ),
  ];
}

/** The events that close a message, with each block in its final form. */
export function endOfMessage(open: OpenBlocks, message: AiMessage): JsonObject[] {
  const finish = (name: string | number, empty: JsonObject, content: JsonObject): JsonObject[] => {
    const [index, started] = blockAt(open, name, empty);
    return [...started, { event: "content-block-finish", index, content }];
  };
  const text = textOf(message.content);
  const reasoning = message.additional_kwargs.reasoning_content;
  const reason =
    message.tool_calls.length > 0 ? "tool_use" : (message.response_metadata.finish_reason ?? "stop");
  return [
    ...(reasoning ? finish("reasoning", EMPTY_REASONING, { type: "reasoning", reasoning }) : []),
    ...(text ? finish("text", EMPTY_TEXT, { type: "text", text }) : []),
    ...message.tool_calls.flatMap((call, index) => finish(index, emptyCall(call.id, call.name), call)),
    { event: "message-finish", reason, usage: message.usage_metadata },
  ];
}
