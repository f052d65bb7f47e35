import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { type AiMessage, type Message, type ToolCall, textOf } from "../api/messages.ts";
import { clip } from "../api/text.ts";
import { parseJsonObject } from "../platform/json.ts";
import type { Reply } from "./reply.ts";
import type { Usage } from "./usage.ts";

const INVALID_ARGS_CHARS = 2000;

export function toToolCall(id: string, name: string, argsText: string): ToolCall {
  const args = parseJsonObject(argsText.trim() || "{}");
  if (args) return { type: "tool_call", id, name, args };
  return { type: "tool_call", id, name, args: {}, invalid_args: clip(argsText, INVALID_ARGS_CHARS) };
}

/** The parts of a stored message that come from the model's reply. */
export function fromReply(reply: Reply, usage: Usage, source: string): Omit<AiMessage, "id"> {
  // Reasoning is asked for again only while a tool call is being answered. Signatures always are.
  const { reasoning, reasoning_content, ...signed } = reply.echo;
  const message = reply.calls.length > 0 ? reply.echo : signed;
  const calls = Object.fromEntries(
    reply.calls.flatMap(({ id, extra }) => (extra ? [[id, { extra_content: extra }]] : [])),
  );
  const hasFields = Object.keys({ ...message, ...calls }).length > 0;
  return {
    type: "ai",
    content: reply.text,
    tool_calls: reply.calls.map(({ id, name, args }) => toToolCall(id, name, args)),
    additional_kwargs: {
      ...(reply.reasoning && { reasoning_content: reply.reasoning }),
      ...(hasFields && { provider_fields: { source, message, calls } }),
    },
    response_metadata: { finish_reason: reply.finishReason },
    usage_metadata: {
      input_tokens: usage.inputTokens,
      output_tokens: usage.outputTokens,
      total_tokens: usage.inputTokens + usage.outputTokens,
    },
  };
}

/** Providers refuse a history in which a model once made up a name with other characters. */
const safeName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";

function toAssistant(message: AiMessage, source: string): ChatCompletionMessageParam {
  const stored = message.additional_kwargs.provider_fields;
  const fields = stored?.source === source ? stored : undefined;
  const text = textOf(message.content);
  if (message.tool_calls.length === 0) return { ...fields?.message, role: "assistant", content: text };
  return {
    ...fields?.message,
    role: "assistant",
    content: text || null,
    tool_calls: message.tool_calls.map(({ id, name, args }) => ({
      ...fields?.calls[id],
      id,
      type: "function",
      function: { name: safeName(name), arguments: JSON.stringify(args) },
    })),
  };
}

const textPart = (text: string) => ({ type: "text" as const, text });

/**
 * Puts what was read unasked into the message that held it. Sent as tool calls, it would lack the signed
 * reasoning that some providers demand of a turn's calls.
 */
function withReadingsFolded(messages: Message[]): Message[] {
  const folded: Message[] = [];
  let isReading = false;
  for (const message of messages) {
    if (message.type !== "tool")
      isReading =
        message.type === "ai" &&
        message.response_metadata.unasked === true &&
        folded.at(-1)?.type === "human";
    const asked = folded.at(-1);
    if (!isReading || !asked) folded.push(message);
    else if (message.type === "tool") {
      const reading = textPart(
        `(Tool result of ${message.name}, run for the message below: ${textOf(message.content)})\n`,
      );
      folded[folded.length - 1] = {
        ...asked,
        content: [
          reading,
          ...(typeof asked.content === "string" ? [textPart(asked.content)] : asked.content),
        ],
      };
    }
  }
  return folded;
}

function toParam(message: Exclude<Message, { type: "system" }>, source: string): ChatCompletionMessageParam {
  const { content } = message;
  switch (message.type) {
    case "human": {
      if (typeof content === "string") return { role: "user", content };
      const parts = content.map((block) =>
        block.type === "file" ? textPart(`(Attached: the file with file_id ${block.file_id})`) : block,
      );
      return {
        role: "user",
        content: parts.some(({ type }) => type === "image_url") ? parts : textOf(parts),
      };
    }
    case "ai":
      return toAssistant(message, source);
    case "tool":
      return { role: "tool", tool_call_id: message.tool_call_id, content: textOf(content) };
  }
}

/** Mistral refuses a user message straight after a tool result, as a slash command or a cancel leaves. */
const END_OF_TURN: ChatCompletionMessageParam = { role: "assistant", content: "(The turn ended here.)" };

export function toParams(system: string, messages: Message[], source: string): ChatCompletionMessageParam[] {
  // Many chat templates, Qwen's among them, refuse a system message anywhere but first.
  const added = messages.filter(({ type }) => type === "system").map(({ content }) => textOf(content));
  const params: ChatCompletionMessageParam[] = [{ role: "system", content: [system, ...added].join("\n\n") }];
  for (const message of withReadingsFolded(messages)) {
    if (message.type === "system") continue;
    if (message.type === "human" && params.at(-1)?.role === "tool") params.push(END_OF_TURN);
    params.push(toParam(message, source));
  }
  return params;
}
