import { cutByReason, STOPPED } from "../../shared/cut-answers.ts";
import type { AiMessage, ToolCall } from "../../shared/messages.ts";
import { clip } from "../../shared/text.ts";
import { parseJson, parseJsonObject } from "../platform/json.ts";
import { type ModelConfig, sourceOf } from "./config.ts";
import type { Reply } from "./reply.ts";
import type { Usage } from "./usage.ts";

const INVALID_ARGS_CHARS = 2000;
const CUT_ARGS = "(the reply was cut short here)";

export function toToolCall(id: string, name: string, argsText: string): ToolCall {
  // Some models encode the object twice.
  const inner = argsText.trimStart().startsWith('"') ? parseJson(argsText) : undefined;
  const args = parseJsonObject(typeof inner === "string" ? inner : argsText.trim() || "{}");
  if (args) return { type: "tool_call", id, name, args };
  return { type: "tool_call", id, name, args: {}, invalid_args: clip(argsText, INVALID_ARGS_CHARS) };
}

/** The parts of a stored message that come from the model's reply. */
export function fromReply(reply: Reply, usage: Usage, config: ModelConfig): Omit<AiMessage, "id"> {
  // Providers want reasoning sent back only for a reply with tool calls, but signatures always.
  const { reasoning, reasoning_content, ...signed } = reply.echo;
  const message = reply.calls.length > 0 ? reply.echo : signed;
  const calls = Object.fromEntries(reply.calls.flatMap(({ id, extra }) => (extra ? [[id, extra]] : [])));
  const hasFields = Object.keys({ ...message, ...calls }).length > 0;
  // If the reply was cut, empty arguments mean that they never arrived, not that the call has none.
  const isCut = cutByReason(reply.finishReason) !== undefined;
  return {
    type: "ai",
    content: reply.text,
    tool_calls: reply.calls.map(({ id, name, args }) =>
      toToolCall(id, name, args || (isCut ? CUT_ARGS : "")),
    ),
    additional_kwargs: {
      ...(reply.reasoning && { reasoning_content: reply.reasoning }),
      ...(hasFields && { provider_fields: { source: sourceOf(config), message, calls } }),
    },
    response_metadata: { finish_reason: reply.finishReason, model_name: config.model },
    usage_metadata: {
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}

/** What was shown of a reply that was stopped. Its calls and signed blocks are unfinished, so no provider would take them back. */
export const fromStoppedReply = (reply: Reply, usage: Usage, config: ModelConfig): Omit<AiMessage, "id"> =>
  fromReply({ ...reply, calls: [], echo: {}, finishReason: STOPPED }, usage, config);
