// Chat Completions, with what each of the providers that speak it needs.
import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import type { ModelApi, Prompt } from "../api.ts";
import { openAiClient } from "../client.ts";
import { type ModelConfig, vendorOf } from "../config.ts";
import { type AssistantTurn, historyOf, type Turn } from "../history.ts";
import { readChunk } from "./chat-chunks.ts";

/** Kimi's own ids look like `functions.name:0`, and it wants them back. */
const CALL_ID = /^.{1,40}$/;
const MISTRAL_CALL_ID = /^[a-zA-Z0-9]{9}$/;

const isMistral = ({ model, baseUrl }: ModelConfig): boolean =>
  /(mis|mix|minis|magis|devs|codes)tral/i.test(model) || new URL(baseUrl).hostname.endsWith(".mistral.ai");

/** Excludes distilled models, which are based on other vendors', and OpenRouter, which has its own reasoning field. */
const isDeepSeek = (config: ModelConfig): boolean =>
  /deepseek(?!.*distill)/i.test(config.baseUrl + config.model) && vendorOf(config) !== "openrouter";

function toAssistant(config: ModelConfig, { text, calls, echo, reasoning }: AssistantTurn): object {
  const tool_calls = calls.map(({ id, name, args, extra }) => ({
    ...extra,
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(args) },
  }));
  return {
    ...echo,
    // DeepSeek rejects an assistant turn without `reasoning_content`, even one that another model wrote.
    ...(isDeepSeek(config) && { reasoning_content: reasoning || " " }),
    role: "assistant",
    ...(calls.length > 0 ? { content: text || null, tool_calls } : { content: text }),
  };
}

function toParam(config: ModelConfig, turn: Turn): object {
  if (turn.role === "assistant") return toAssistant(config, turn);
  return turn.role === "user" ? turn : { role: "tool", tool_call_id: turn.id, content: turn.text };
}

function cachedThrough(message: ChatCompletionMessageParam): ChatCompletionMessageParam {
  const { content } = message;
  const parts = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
  const marked = [...parts.slice(0, -1), { ...parts.at(-1), cache_control: { type: "ephemeral" } }];
  return { ...message, content: marked } as ChatCompletionMessageParam;
}

function chatMessages(config: ModelConfig, prompt: Prompt): ChatCompletionMessageParam[] {
  const { system, turns } = historyOf(config, prompt, isMistral(config) ? MISTRAL_CALL_ID : CALL_ID);
  const messages = [
    { role: "system", content: system },
    ...turns.map((turn) => toParam(config, turn)),
  ] as ChatCompletionMessageParam[];
  // OpenRouter caches Claude's prompts only up to explicit cache breakpoints.
  if (vendorOf(config) !== "openrouter" || !/claude|anthropic/i.test(config.model)) return messages;
  return messages.map((message, at) => (at === 0 || at === turns.length ? cachedThrough(message) : message));
}

export const chatApi: ModelApi = async (config, send, prompt, signal) => {
  const vendor = vendorOf(config);
  const tools = prompt.tools.map(({ name, description, parameters }) => ({
    type: "function" as const,
    function: { name, description, parameters },
  }));
  // OpenAI's reasoning models reject `max_tokens`, and Qwen's do not apply it to thinking. Many other servers know only
  // that name.
  const outputCap = vendor === "openai" || vendor === "qwen" ? "max_completion_tokens" : "max_tokens";
  const params = {
    model: config.model,
    messages: chatMessages(config, prompt),
    ...(tools.length > 0 && { tools }),
    // Qwen makes one call a step unless it is told otherwise.
    ...(tools.length > 0 && vendor === "qwen" && { parallel_tool_calls: true }),
    ...(prompt.maxOutputTokens && { [outputCap]: prompt.maxOutputTokens }),
    stream: true as const,
    stream_options: { include_usage: true },
  };
  const response = await openAiClient(config, send, signal)
    .chat.completions.create(params, { signal })
    .asResponse();
  return { response, read: (chunk, echo) => readChunk(config, chunk, echo) };
};
