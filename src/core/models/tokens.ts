import { type Message, modelTextOf } from "../../shared/messages.ts";
import { byteLength } from "../../shared/text.ts";
import { describeNotes, describeServices } from "./turn-context.ts";

const TOKENS_PER_MESSAGE = 4;
const TOKENS_PER_IMAGE = 1500;
/** The part of a `<context>` block that every turn has. */
const TOKENS_FOR_TIME = 40;

/** Four ASCII characters to a token, and one token for each Chinese character. */
export function estimateTokens(text: string): number {
  const wideChars = (byteLength(text) - text.length) / 2;
  return Math.ceil(Math.max(text.length - wideChars, 0) / 4 + wideChars);
}

export function estimateMessageTokens(message: Message): number {
  const { content } = message;
  const images = typeof content === "string" ? 0 : content.filter(({ type }) => type === "image_url").length;
  const calls =
    message.type === "ai" && message.tool_calls.length > 0
      ? JSON.stringify(message.tool_calls) + (message.additional_kwargs.reasoning_content ?? "")
      : "";
  const context = message.type === "human" ? message.response_metadata.context : undefined;
  const added = [...describeServices(context), ...describeNotes(context?.notes)];
  const block = context ? TOKENS_FOR_TIME + estimateTokens(added.join("\n")) : 0;
  return (
    TOKENS_PER_MESSAGE + block + images * TOKENS_PER_IMAGE + estimateTokens(modelTextOf(message) + calls)
  );
}
